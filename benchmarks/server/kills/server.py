"""The real command with stand-in models, whose kiosks are in the process that will kill it.

It loads its code and then waits for a line on standard input, so that it can be made ready while the last one lives.
"""

import asyncio
import json
import runpy
import sys
from contextlib import asynccontextmanager, closing
from unittest.mock import patch

from PIL import Image
from pydantic import TypeAdapter

from goodfellow.core.privacy import keep_libraries_offline
from goodfellow.kiosk.tree import Node

COMMAND = (sys.executable, "-m", "benchmarks.server.kills.server")
NODE = TypeAdapter(Node | None)
HOLD_S = 1.0
"""In place of ten seconds, for which every order would stand still after every kill."""

_IDLING_S = 4


class FarKiosk:
    """Each call is a line of JSON, and so is its reply."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer, self._turn = reader, writer, asyncio.Lock()

    async def screenshot(self) -> Image.Image:
        return Image.linear_gradient("L")

    async def wait(self, seconds: float) -> None:
        # The kiosk's time is simulated, so an unanswered question would be given up at once.
        if seconds >= _IDLING_S:
            await asyncio.sleep(seconds)
        await self._call("wait", seconds)

    def __getattr__(self, call: str):
        if call not in ("tree", "tap", "long_press", "swipe", "enter", "back", "home"):
            raise AttributeError(call)
        return lambda *given: self._call(call, *given)

    async def _call(self, *call) -> Node | None:
        return await asyncio.shield(self._exchange(call))

    async def _exchange(self, call: tuple) -> Node | None:
        async with self._turn:
            self._writer.write(json.dumps(call).encode() + b"\n")
            return NODE.validate_json(await self._reader.readline())


@asynccontextmanager
async def open_far_kiosk(name, _viewport, settings, **_options):
    """Its address is adb:PORT, so that it is leased like any real one."""
    port = int(settings.devices[name].removeprefix("adb:"))
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
    with closing(writer):
        yield FarKiosk(reader, writer)


if __name__ == "__main__":
    keep_libraries_offline()
    import goodfellow.wiring.server  # noqa: F401
    from goodfellow.core.settings import Settings
    from goodfellow.wiring.kiosk.runners import load_runner

    load_runner(Settings().runner)
    patch("goodfellow.wiring.kiosk.agent.open_device", open_far_kiosk).start()
    patch("goodfellow.kiosk.hosting.holds.HOLD_S", HOLD_S).start()
    if sys.stdin.readline():
        runpy.run_module("benchmarks.server.stand_ins", run_name="__main__")
