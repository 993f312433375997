"""Takes up stored orders, each under the runner that its thread is named for, and writes down what happened.

Usage: RESULTS_FILE RUNNER...
"""

import asyncio
import json
import os
import sys
from contextlib import nullcontext
from pathlib import Path

from goodfellow.core.privacy import keep_libraries_offline

_REACHING_OUT = {"socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"}


def refuse_the_network(event, arguments):
    if event in _REACHING_OUT:
        # A library may swallow the error, or be in its exit handler by now.
        os.write(2, f"{event} {arguments}\n".encode())
        raise OSError("This process has no network.")


async def resume(runner):
    from goodfellow.core.settings import Settings
    from goodfellow.kiosk.practice.device import PracticeDevice
    from goodfellow.wiring.kiosk import agent as wiring
    from goodfellow.wiring.store import local_store
    from tests.support.kiosk.interrupting import plain_kiosk

    kiosk, settings = plain_kiosk(), Settings(runner=runner)
    wiring.open_device = lambda *_name, **_options: nullcontext(PracticeDevice(kiosk))
    with local_store(settings) as store:
        async with wiring.open_agent(store, settings, runner) as agent:
            async for _ in agent.resume("to go", agent.report.question_id):
                pass
    return {
        "agent": type(agent).__module__,
        "cart": [(line.item, line.quantity) for line in kiosk.record.cart],
        "dine": kiosk.record.dine,
    }


if __name__ == "__main__":
    sys.addaudithook(refuse_the_network)
    keep_libraries_offline()
    results = {runner: asyncio.run(resume(runner)) for runner in sys.argv[2:]}
    Path(sys.argv[1]).write_text(json.dumps(results), encoding="utf-8")
