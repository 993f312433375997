"""Typing in a field or choosing from a list, and reading it back. Errors never quote what may be a phone number."""

import asyncio
import re
import unicodedata
from collections.abc import Awaitable, Callable

from PIL.Image import Image

from goodfellow.kiosk.devices.android import input_sender
from goodfellow.kiosk.devices.android.hierarchy import Field, words_in
from goodfellow.kiosk.devices.android.keyboard import Keyboard, missing_helper
from goodfellow.kiosk.devices.android.screencap import difference
from goodfellow.kiosk.devices.android.screenshots import Screenshots
from goodfellow.kiosk.devices.android.ui_dumper import UiDumper
from goodfellow.kiosk.devices.port import TypingError
from goodfellow.kiosk.geometry import Box, Point
from goodfellow.kiosk.tree import Node

_LONGEST_TEXT = 200
_UNSEEN_LETTERS = 40
_SETTLING_S = 0.3
_WIDEST_CARET_PX = 5
_MOST_LIST_PAGES = 4


class TextEntry:
    def __init__(
        self, screenshots: Screenshots, dumper: UiDumper, sender: input_sender.InputSender, keyboard: Keyboard
    ) -> None:
        self._screenshots = screenshots
        self._dumper = dumper
        self._sender = sender
        self._keyboard = keyboard

    async def enter(self, point: Point, text: str, screen: Image) -> None:
        text = unicodedata.normalize("NFC", text)
        # A line break is the Enter key, which may send a form.
        if len(text) > _LONGEST_TEXT or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
            raise TypingError(f"Only one line of up to {_LONGEST_TEXT} characters can be typed on a kiosk.")
        whole = Box(0, 0, *screen.size)
        before = await self._dumper.dump(whole)
        lists = [node for node in before.window.walk() if node.role == "select"] if before else []
        await self._sender.tap(point, screen)
        if before and (select := next((node for node in lists if node.box.holds(point)), None)):
            await self._choose(select, " ".join(text.split()), before.window, screen)
            return
        await asyncio.sleep(_SETTLING_S)
        try:
            await self._fill(_Target(point, whole, self._dumper if before else None), text)
            # A web page hears of the change only when the field loses the focus.
            await self._sender.press(input_sender.TAB)
            await asyncio.sleep(_SETTLING_S)
        except TypingError:
            await self._keyboard.put_away()
            raise
        await self._keyboard.put_away()

    async def _fill(self, target: "_Target", text: str) -> None:
        if text.isascii():
            if await self._replace(target, text, self._keyboard.type_ascii):
                return
            # A keyboard in Korean mode turns Latin keys into Hangul; the helper does not.
            if not await self._keyboard.has_helper():
                raise _not_taken()
        async with self._keyboard.helper_in_use():
            if await self._replace(target, text, self._keyboard.type_with_helper):
                return
        raise _not_taken() if await self._keyboard.has_helper() else missing_helper()

    async def _replace(self, target: "_Target", text: str, write: Callable[[str], Awaitable[None]]) -> bool:
        """Whether the field holds the text afterwards."""
        field = await target.read()
        if letters := len(field.text) if field and not field.is_secret else _UNSEEN_LETTERS:
            await self._sender.press(input_sender.MOVE_END, *[input_sender.DELETE] * letters)
        emptied = None if field else await self._screenshots.capture()
        if text:
            await write(text)
        await asyncio.sleep(_SETTLING_S)
        if emptied:
            # With no tree, pixels can show that something arrived, but not what.
            change = difference(emptied, await self._screenshots.capture()).getbbox()
            return not text or (change is not None and change[2] - change[0] > _WIDEST_CARET_PX)
        field = await target.read()
        if field and text and field.text != text and field.text.endswith(text):
            # A quantity that refuses to be empty has put a digit back.
            extra = len(field.text) - len(text)
            await self._sender.press(input_sender.MOVE_HOME, *[input_sender.FORWARD_DELETE] * extra)
            field = await target.read()
        return field is not None and (_holds(field, text) if text else not field.value)

    async def _choose(self, select: Node, label: str, closed: Node, screen: Image) -> None:
        """Choosing what is chosen already only reads it through."""
        seen: dict[str, None] = {}
        for _ in range(_MOST_LIST_PAGES):
            await asyncio.sleep(_SETTLING_S)
            dump = await self._dumper.dump(Box(0, 0, *screen.size))
            if not dump or not (rows := _new_rows(dump.window, closed)):
                break
            if label != select.text and label in rows:
                await self._sender.tap(rows[label].box.centre, screen)
                return
            panel = next((node for node in dump.window.walk() if "down" in node.scrolls), None)
            is_the_end, seen = rows.keys() <= seen.keys(), seen | dict.fromkeys(rows)
            if not panel or is_the_end:
                break
            x, y = panel.box.centre
            await self._sender.swipe(Point(x, y + panel.box.height / 3), Point(x, y - panel.box.height / 3), screen)
        if seen:
            await self._sender.press(input_sender.BACK)
        self._dumper.note_list(tuple(seen if select.text in seen else [select.text, *seen]))
        if label != select.text:
            raise TypingError("The kiosk's list does not offer that choice." if seen else "A list did not open.")


class _Target:
    """The field that was touched. The keyboard may push it elsewhere, so it is followed by its focus."""

    def __init__(self, point: Point, screen: Box, dumper: UiDumper | None) -> None:
        self._point = point
        self._screen = screen
        self._dumper = dumper

    async def read(self) -> Field | None:
        """None when the device has no tree to read it from."""
        dump = await self._dumper.dump(self._screen) if self._dumper else None
        if not dump:
            return None
        fields = [field for field in dump.fields if field.is_focused]
        fields += [field for field in dump.fields if field.box.holds(self._point)]
        if not fields:
            # Keys would go to whatever has the focus, and a space presses a button.
            raise TypingError("The touch opened no field to type in.")
        return fields[0]


def _holds(field: Field, text: str) -> bool:
    if field.is_secret:
        return len(field.text) in (0, len(text))
    # A phone field adds or drops its own hyphens.
    is_a_number = re.fullmatch(r"\+?\d[\d -]{6,}", text)
    return field.text == text or bool(is_a_number and re.sub(r"[ ()-]", "", field.text) == re.sub(r"[ -]", "", text))


def _new_rows(window: Node, closed: Node) -> dict[str, Node]:
    """By their words. A list mostly opens as a window of its own, but may unfold in place."""
    earlier = {node.box for node in closed.walk()}
    new = [node for node in window.walk() if node.box not in earlier and words_in([node])]
    rows = [node for node in new if node.clickable and sum(part.clickable for part in node.walk()) == 1]
    return {words_in([row]): row for row in rows}


def _not_taken() -> TypingError:
    return TypingError("The text was typed, but the kiosk's field does not hold it.")
