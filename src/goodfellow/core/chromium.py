"""Finding Chromium, and the flags that keep it from calling home."""

import shutil
from pathlib import Path

from goodfellow.core.errors import SetupError

QUIET_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)
_USUAL_PLACES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_chromium(chosen: Path | None = None) -> Path:
    if chosen:
        if not (found := shutil.which(chosen)):
            raise SetupError(f"GOODFELLOW_CHROMIUM names {chosen}, which is not a program.")
        return Path(found)
    for place in _USUAL_PLACES:
        if found := shutil.which(place):
            return Path(found)
    raise SetupError("No Chromium, Chrome or Edge was found: install one, or set GOODFELLOW_CHROMIUM to its path.")
