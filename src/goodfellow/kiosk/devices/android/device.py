"""The device port for Android, put together from screenshots, UI dumps and `input` commands."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from PIL.Image import Image

from goodfellow.kiosk.devices.android.adb_client import AdbClient
from goodfellow.kiosk.devices.android.input_sender import BACK, HOME, InputSender
from goodfellow.kiosk.devices.android.keyboard import Keyboard
from goodfellow.kiosk.devices.android.link import Deadlines, Link, only_serial
from goodfellow.kiosk.devices.android.screenshots import Screenshots
from goodfellow.kiosk.devices.android.text_entry import TextEntry
from goodfellow.kiosk.devices.android.ui_dumper import UiDumper
from goodfellow.kiosk.devices.hold import held
from goodfellow.kiosk.geometry import Box, Point
from goodfellow.kiosk.tree import Node


class AndroidDevice:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.screenshots = Screenshots(link)
        self.dumper = UiDumper(link, self.screenshots)
        self.sender = InputSender(link, self.screenshots)
        self.keyboard = Keyboard(link, self.sender)
        self._text_entry = TextEntry(self.screenshots, self.dumper, self.sender, self.keyboard)
        self._picture: Image | None = None

    async def screenshot(self) -> Image:
        self._picture = await self.screenshots.capture()
        return self._picture

    async def tree(self) -> Node | None:
        return await self.tree_of(await self.screenshot())

    async def tree_of(self, picture: Image) -> Node | None:
        return await self.dumper.tree_of(picture)

    async def tap(self, point: Point) -> None:
        if await self._can_reach(point):
            await self.sender.tap(point, await self._screen())

    async def long_press(self, point: Point) -> None:
        if await self._can_reach(point):
            await self.sender.long_press(point, await self._screen())

    async def swipe(self, start: Point, end: Point) -> None:
        if await self._can_reach(start):
            await self.sender.swipe(start, end, await self._screen())

    async def enter(self, point: Point, text: str) -> None:
        if await self._can_reach(point):
            await self._text_entry.enter(point, text, await self._screen())

    async def back(self) -> None:
        await self.sender.press(BACK)

    async def home(self) -> None:
        await self.sender.press(HOME)

    async def wait(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def _screen(self) -> Image:
        """The picture on which the touch was aimed."""
        return self._picture or await self.screenshot()

    async def _can_reach(self, point: Point) -> bool:
        """A dump lists what lies under the keyboard, and putting that away may move things."""
        before = self.dumper.last
        if not before or not any(field.is_focused for field in before.fields) or not await self.keyboard.put_away():
            return True
        after = await self.dumper.dump(Box(0, 0, *(await self._screen()).size))
        return after is not None and _controls_at(after.window, point) == _controls_at(before.window, point)


@contextlib.asynccontextmanager
async def attach(client: AdbClient, serial: str, deadlines: Deadlines | None = None) -> AsyncIterator[AndroidDevice]:
    """With no serial, the only device that is connected."""
    deadlines = deadlines or Deadlines()
    link = Link(client, serial or await only_serial(client, deadlines), deadlines)
    with held(f"adb:{link.serial}"):
        await link.connect()
        yield AndroidDevice(link)


def _controls_at(window: Node, point: Point) -> list[tuple[Box, str]]:
    return [(node.box, node.text) for node in window.walk() if node.clickable and node.box.holds(point)]
