"""The real command, which as it ends writes each practice kiosk's own record to `records.pickle`, by seed."""

import pickle
from pathlib import Path
from unittest.mock import patch

from goodfellow.cli import main
from goodfellow.kiosk.practice.generate import build_kiosk

if __name__ == "__main__":
    kiosks = {}

    def build_and_keep(seed):
        kiosks[seed] = build_kiosk(seed)
        return kiosks[seed]

    try:
        with patch("goodfellow.kiosk.practice.generate.build_kiosk", build_and_keep):
            main()
    finally:
        Path("records.pickle").write_bytes(pickle.dumps({seed: kiosk.record for seed, kiosk in kiosks.items()}))
