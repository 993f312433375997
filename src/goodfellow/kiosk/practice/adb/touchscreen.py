"""Android's focus, soft keyboard and drop-down lists, laid over a kiosk that has none of its own."""

import asyncio
import math
from dataclasses import dataclass, replace

from PIL import Image, ImageDraw

from goodfellow.kiosk.devices.port import Device
from goodfellow.kiosk.geometry import Box, Point
from goodfellow.kiosk.practice.adb.drop_down import DropDown
from goodfellow.kiosk.tree import Node

_TOUCH_SLOP_PX = 8
_LONG_PRESS_MS = 400
_KEYBOARD_SHARE = 0.25
_IDLE_LOOKS = 20
_LONGEST_VALUE = 500


@dataclass
class _Focus:
    box: Box
    text: str
    cursor: int
    is_sent: bool = True


class Touchscreen:
    def __init__(self, kiosk: Device) -> None:
        self._kiosk = kiosk
        self._focus: _Focus | None = None
        self._drop_down: DropDown | None = None
        self.shows_keyboard = False

    @property
    def focus(self) -> Box | None:
        return self._focus.box if self._focus else None

    async def picture(self) -> Image.Image:
        picture = await self._kiosk.screenshot()
        if self._drop_down:
            return self._drop_down.drawn_over(picture)
        if self.shows_keyboard:
            picture = picture.copy()
            ImageDraw.Draw(picture).rectangle(_keyboard(Box(0, 0, *picture.size)), "#d5d8de")
        return picture

    async def window(self) -> Node | None:
        """As a dump does, this waits for the screen to fall idle, and knows nothing of the keyboard."""
        if self._drop_down:
            return self._drop_down.window
        for _ in range(_IDLE_LOOKS):
            if not (tree := await self._kiosk.tree()) or not tree.busy:
                break
            await asyncio.sleep(0.1)
        if tree and self._focus and not self._focus.is_sent:
            return _with_value(tree, self._focus)
        return tree

    async def touch(self, start: Point, end: Point, duration_ms: int) -> None:
        is_tap = math.dist(start, end) < _TOUCH_SLOP_PX
        if self._drop_down:
            await self._pick(self._drop_down, start if is_tap else None)
            return
        tree = await self._kiosk.tree()
        if tree and self.shows_keyboard and _keyboard(tree.box).holds(start):
            return
        await self.blur()
        touched = [node for node in tree.walk() if node.clickable and node.box.holds(start)] if tree else []
        if not is_tap:
            await self._kiosk.swipe(start, end)
        elif touched and touched[-1].enabled and touched[-1].role == "field":
            self._focus, self.shows_keyboard = _Focus(touched[-1].box, touched[-1].text, len(touched[-1].text)), True
        elif tree and touched and touched[-1].enabled and touched[-1].choices:
            self._drop_down = DropDown(touched[-1], tree.box)
        else:
            self.shows_keyboard = False
            await (self._kiosk.long_press if duration_ms >= _LONG_PRESS_MS else self._kiosk.tap)(start)

    async def back(self) -> None:
        if self.shows_keyboard or self._drop_down:
            self.shows_keyboard, self._drop_down = False, None
        else:
            await self.blur()
            await self._kiosk.back()

    async def home(self) -> None:
        self.shows_keyboard, self._drop_down, self._focus = False, None, None
        await self._kiosk.home()

    def move_cursor(self, *, to_end: bool) -> None:
        if self._focus:
            self._focus.cursor = len(self._focus.text) if to_end else 0

    def edit(self, text: str = "", *, before: int = 0, after: int = 0) -> None:
        """Put this text in place of so many letters on each side of the cursor."""
        if focus := self._focus:
            head = (focus.text[: max(0, focus.cursor - before)] + text)[:_LONGEST_VALUE]
            focus.text, focus.cursor, focus.is_sent = head + focus.text[focus.cursor + after :], len(head), False

    async def show_edits(self) -> None:
        """A kiosk takes a whole value at a time, and an emptied quantity is not yet meant as one."""
        if (focus := self._focus) and focus.text and not focus.is_sent:
            await self._kiosk.enter(focus.box.centre, focus.text)
            tree = await self._kiosk.tree()
            fields = [node for node in tree.walk() if node.role == "field"] if tree else []
            field = min(fields, key=lambda node: math.dist(node.box.centre, focus.box.centre), default=None)
            self._focus = _Focus(field.box, field.text, min(focus.cursor, len(field.text))) if field else None

    async def blur(self) -> None:
        focus, self._focus = self._focus, None
        if focus and not focus.is_sent:
            await self._kiosk.enter(focus.box.centre, focus.text)

    async def _pick(self, drop_down: DropDown, point: Point | None) -> None:
        if point:
            self._drop_down = None
            if row := next((row for row in drop_down.window.children if row.box.holds(point)), None):
                await self._kiosk.enter(drop_down.select.box.centre, row.text)


def _keyboard(screen: Box) -> Box:
    return screen._replace(top=screen.bottom - screen.height * _KEYBOARD_SHARE)


def _with_value(node: Node, focus: _Focus) -> Node:
    if node.role == "field" and node.box == focus.box:
        return replace(node, text=focus.text)
    return replace(node, children=tuple(_with_value(child, focus) for child in node.children))
