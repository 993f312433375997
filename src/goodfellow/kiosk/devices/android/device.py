"""An Android device as the agent meets it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from PIL.Image import Image

from goodfellow.kiosk.devices.android.camera import Camera
from goodfellow.kiosk.devices.android.fingers import BACK, HOME, Fingers
from goodfellow.kiosk.devices.android.inspector import Inspector
from goodfellow.kiosk.devices.android.keyboard import Keyboard
from goodfellow.kiosk.devices.android.link import Deadlines, Link, only_serial
from goodfellow.kiosk.devices.android.server import AdbServer
from goodfellow.kiosk.devices.android.typist import Typist
from goodfellow.kiosk.devices.hold import held
from goodfellow.kiosk.geometry import Box, Point
from goodfellow.kiosk.tree import Node


class AndroidDevice:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.camera = Camera(link)
        self.inspector = Inspector(link, self.camera)
        self.fingers = Fingers(link, self.camera)
        self.keyboard = Keyboard(link, self.fingers)
        self._typist = Typist(self.camera, self.inspector, self.fingers, self.keyboard)
        self._picture: Image | None = None

    async def screenshot(self) -> Image:
        self._picture = await self.camera.capture()
        return self._picture

    async def tree(self) -> Node | None:
        return await self.tree_of(await self.screenshot())

    async def tree_of(self, picture: Image) -> Node | None:
        return await self.inspector.tree_of(picture)

    async def tap(self, point: Point) -> None:
        if await self._can_reach(point):
            await self.fingers.tap(point, await self._screen())

    async def long_press(self, point: Point) -> None:
        if await self._can_reach(point):
            await self.fingers.long_press(point, await self._screen())

    async def swipe(self, start: Point, end: Point) -> None:
        if await self._can_reach(start):
            await self.fingers.swipe(start, end, await self._screen())

    async def enter(self, point: Point, text: str) -> None:
        if await self._can_reach(point):
            await self._typist.enter(point, text, await self._screen())

    async def back(self) -> None:
        await self.fingers.press(BACK)

    async def home(self) -> None:
        await self.fingers.press(HOME)

    async def wait(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def _screen(self) -> Image:
        """The picture on which the touch was aimed."""
        return self._picture or await self.screenshot()

    async def _can_reach(self, point: Point) -> bool:
        """A dump lists what lies under the keyboard, and putting that away may move things."""
        before = self.inspector.last
        if not before or not any(field.is_focused for field in before.fields) or not await self.keyboard.put_away():
            return True
        after = await self.inspector.dump(Box(0, 0, *(await self._screen()).size))
        return after is not None and _controls_at(after.window, point) == _controls_at(before.window, point)


@contextlib.asynccontextmanager
async def attach(server: AdbServer, serial: str, deadlines: Deadlines | None = None) -> AsyncIterator[AndroidDevice]:
    """With no serial, the only device that is connected."""
    deadlines = deadlines or Deadlines()
    link = Link(server, serial or await only_serial(server, deadlines), deadlines)
    with held(f"adb:{link.serial}"):
        await link.connect()
        yield AndroidDevice(link)


def _controls_at(window: Node, point: Point) -> list[tuple[Box, str]]:
    return [(node.box, node.text) for node in window.walk() if node.clickable and node.box.holds(point)]
