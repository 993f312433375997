"""Stands in for `goodfellow` before the judge: gives the judge's page an adb face, and orders through that."""

import asyncio
import sys
import threading
from concurrent.futures import Future

from goodfellow import cli
from goodfellow.kiosk.devices.browser.attaching import attach
from goodfellow.kiosk.practice.adb.android import Android
from goodfellow.kiosk.practice.adb.daemon import AdbFace

_PAGE = "--device=cdp:"


async def _show(address: str, serial: Future, done: Future) -> None:
    async with attach(address, as_webview=True) as page, AdbFace(Android(page)).listening() as face:
        serial.set_result(face.serial)
        await asyncio.wrap_future(done)


def main() -> None:
    place = next(place for place, word in enumerate(sys.argv) if word.startswith(_PAGE))
    serial, done = Future(), Future()
    showing = threading.Thread(target=asyncio.run, args=[_show(sys.argv[place].removeprefix(_PAGE), serial, done)])
    showing.start()
    try:
        sys.argv[place] = f"--device=adb:{serial.result(timeout=60)}"
        cli.main()
    finally:
        done.set_result(None)
        showing.join()


if __name__ == "__main__":
    main()
