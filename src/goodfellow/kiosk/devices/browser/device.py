"""The device port on a browser's tab."""

import asyncio
import base64
import contextlib
import io
import json
from collections.abc import Callable
from importlib.resources import files
from urllib.parse import urlsplit

from PIL import Image
from pydantic import TypeAdapter

from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.devices.browser import inputs
from goodfellow.kiosk.devices.browser.native_dialog import ACCEPT, dialog_tree, draw_dialog
from goodfellow.kiosk.devices.browser.tab import Tab
from goodfellow.kiosk.geometry import Box, Point
from goodfellow.kiosk.tree import Node

_LONG_PRESS_S = 0.8
_NAVIGATION_RETRIES = 60
_RETRY_AFTER_S = 0.05
_TREE = TypeAdapter(Node)
_CHOOSE_IN_SELECT = """((x, y, label) => {
  const select = document.elementFromPoint(x, y)?.closest("select");
  if (!select) return false;
  const at = [...select.options].findIndex((option) => option.label.replace(/\\s+/g, " ").trim() === label);
  if (at >= 0) select.selectedIndex = at;
  for (const name of ["input", "change"]) select.dispatchEvent(new Event(name, { bubbles: true }));
  return true;
})"""
_TWO_FRAMES = """document.hidden || new Promise((drawn) => {
  requestAnimationFrame(() => requestAnimationFrame(drawn));
  setTimeout(drawn, 1000);
})"""


class BrowserDevice:
    def __init__(self, tab: Tab, url: str, *, as_webview: bool) -> None:
        self._site = urlsplit(url)[:2]
        self._tab = tab
        visible, is_busy = _function("visible_dom.js"), _function("is_busy.js")
        self._read_dom = f"JSON.stringify({{...\n{visible}({json.dumps(as_webview)}), busy:\n{is_busy}()}})"
        self._screen = Box(0, 0, 800, 600)
        self._is_scrolled = False

    async def tree(self) -> Node:
        for _ in range(_NAVIGATION_RETRIES):
            reply = await self._tab.ask(
                "Runtime.evaluate", {"expression": self._read_dom, "includeCommandLineAPI": True}
            )
            if dialog := self._dialog_tree():
                return dialog
            if reply and "exceptionDetails" not in reply:
                tree = _TREE.validate_json(reply["result"]["value"])
                self._screen = tree.box
                self._is_scrolled = any(node.scrolls & {"up", "left"} for node in tree.walk())
                return tree
            await asyncio.sleep(_RETRY_AFTER_S)
        raise DeviceError("The kiosk's page could not be read: check that it has loaded.")

    async def screenshot(self) -> Image.Image:
        for _ in range(_NAVIGATION_RETRIES):
            size, shot = await self._tab.ask_all(
                ("Runtime.evaluate", {"expression": "[innerWidth, innerHeight]", "returnByValue": True}),
                ("Page.captureScreenshot", {"format": "png", "optimizeForSpeed": True}),
            )
            if dialog := self._dialog_tree():
                return draw_dialog(dialog)
            if size and shot:
                width, height = size["result"]["value"]
                self._screen = Box(0, 0, width, height)
                # A dense display has several pixels to each unit of a touch's position.
                return Image.open(io.BytesIO(base64.b64decode(shot["data"]))).convert("RGB").resize((width, height))
            await asyncio.sleep(_RETRY_AFTER_S)
        raise DeviceError("The kiosk's page gave no screenshot: check that its window is open.")

    async def tap(self, point: Point) -> None:
        if self._tab.dialog:
            await self._answer_dialog(point)
        else:
            await self._tab.ask_all(*inputs.finger_down(point), *inputs.finger_up(point))

    async def long_press(self, point: Point) -> None:
        if self._tab.dialog:
            await self._answer_dialog(point)
        else:
            await self._tab.ask_all(*inputs.finger_down(point))
            await asyncio.sleep(_LONG_PRESS_S)
            await self._tab.ask_all(*inputs.finger_up(point))

    async def swipe(self, start: Point, end: Point) -> None:
        await self._tab.ask(*inputs.scroll(start, end))

    async def enter(self, point: Point, text: str) -> None:
        # A select's list is a window of the browser's own, which takes no touches from here.
        choosing = f"{_CHOOSE_IN_SELECT}(...{json.dumps([*point, text])})"
        reply = await self._tab.ask("Runtime.evaluate", {"expression": choosing})
        if reply and reply["result"].get("value") is False:
            await self._tab.ask_all(*inputs.finger_down(point), *inputs.finger_up(point))
            await self._tab.ask_all(*inputs.retyping(text))

    async def back(self) -> None:
        if self._tab.dialog:
            await self._tab.close_dialog(accept=False)
        else:
            await self._go_to_entry(lambda _, here: here - 1)

    async def home(self) -> None:
        if self._tab.dialog:
            await self._tab.close_dialog(accept=False)
        await self._go_to_entry(lambda first, _: first)

    async def wait(self, seconds: float) -> None:
        clock = asyncio.get_running_loop().time
        until_s = clock() + seconds
        if self._is_scrolled:
            # A list glides back to its start only as frames are drawn, and on a heavy one would pass for still.
            with contextlib.suppress(DeviceError):  # The next look or touch tells of it.
                await self._tab.ask("Runtime.evaluate", {"expression": _TWO_FRAMES, "awaitPromise": True})
        await asyncio.sleep(until_s - clock())

    async def _answer_dialog(self, point: Point) -> None:
        tree = self._dialog_tree()
        if tree and (pressed := [node.text for node in tree.walk() if node.clickable and node.box.holds(point)]):
            await self._tab.close_dialog(accept=pressed == [ACCEPT])

    async def _go_to_entry(self, pick: Callable[[int, int], int]) -> None:
        """Picks from the kiosk's first page and the present one. What the tab showed before that is out of bounds."""
        if not (history := await self._tab.ask("Page.getNavigationHistory", {})):
            return
        entries, here = history["entries"], history["currentIndex"]
        sites = [urlsplit(entry["url"])[:2] for entry in entries]
        first = sites.index(self._site) if self._site in sites else sites.index(sites[here])
        if first <= (wanted := pick(first, here)) < here:
            await self._tab.ask("Page.navigateToHistoryEntry", {"entryId": entries[wanted]["id"]})

    def _dialog_tree(self) -> Node | None:
        dialog = self._tab.dialog
        return dialog_tree(dialog.message, can_cancel=dialog.can_cancel, screen=self._screen) if dialog else None


def _function(file_name: str) -> str:
    return files(__package__).joinpath(file_name).read_text(encoding="utf-8").rstrip().removesuffix(";")
