"""The command with stand-in models, which waits on a stalled kiosk for as long as a test on a slow machine may need."""

import runpy
from datetime import timedelta
from functools import partial
from unittest.mock import patch

from goodfellow.core.privacy import keep_libraries_offline

if __name__ == "__main__":
    keep_libraries_offline()
    from goodfellow.kiosk.devices.android.link import Deadlines

    patch("goodfellow.kiosk.devices.android.device.Deadlines", partial(Deadlines, command_s=600, capture_s=600)).start()
    patch("goodfellow.kiosk.hosting.registry.RESUME_WITHIN", timedelta(minutes=10)).start()
    patch("goodfellow.kiosk.hosting.upkeep.ROUND_S", 1).start()
    runpy.run_module("benchmarks.server.stand_ins", run_name="__main__")
