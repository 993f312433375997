"""A web kiosk in Chromium, worked with the mouse and keyboard."""

import asyncio
import base64
import contextlib
import io
import json
from collections.abc import AsyncIterator, Callable, Coroutine
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from PIL import Image
from playwright.async_api import CDPSession, Dialog, Page, Playwright, async_playwright
from playwright.async_api import Error as BrowserError
from pydantic import TypeAdapter

from goodfellow.core.chromium import QUIET_FLAGS
from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.devices.hold import held
from goodfellow.kiosk.devices.native_dialog import ACCEPT, dialog_tree, draw_dialog
from goodfellow.kiosk.geometry import Box, Point
from goodfellow.kiosk.tree import Node

_DEADLINE_S = 20
_LONG_PRESS_MS = 800
_SCROLL_PX_PER_S = 20_000
_NAVIGATION_RETRIES = 30
_TREE = TypeAdapter(Node)
_CHOOSE_IN_SELECT = """([x, y, label]) => {
  const select = document.elementFromPoint(x, y)?.closest("select");
  if (!select) return false;
  const at = [...select.options].findIndex((option) => option.label.replace(/\\s+/g, " ").trim() === label);
  if (at >= 0) select.selectedIndex = at;
  for (const name of ["input", "change"]) select.dispatchEvent(new Event(name, { bubbles: true }));
  return true;
}"""
_Result = TypeVar("_Result")


class BrowserDevice:
    def __init__(self, page: Page, devtools: CDPSession, url: str, *, as_webview: bool) -> None:
        self._site = urlsplit(url)[:2]
        self._page = page
        self._devtools = devtools
        reader = files(__package__).joinpath("visible_dom.js").read_text(encoding="utf-8")
        self._read_dom = f"{reader.rstrip().removesuffix(';')}({json.dumps(as_webview)})"
        self._screen = Box(0, 0, 800, 600)
        self._dialog: asyncio.Future[Dialog] = asyncio.get_running_loop().create_future()
        self._held_up: set[asyncio.Task[Any]] = set()
        page.on("dialog", self._note_dialog)

    async def tree(self) -> Node:
        for _ in range(_NAVIGATION_RETRIES):
            script = {"expression": self._read_dom, "includeCommandLineAPI": True}
            reply = await self._unless_dialog(self._ask("Runtime.evaluate", script))
            if dialog := self._dialog_tree():
                return dialog
            if reply and "exceptionDetails" not in reply:
                tree = _TREE.validate_json(reply["result"]["value"])
                self._screen = tree.box
                return tree
            await self.wait(0.1)
        raise DeviceError("The kiosk's page could not be read: check that it has loaded.")

    async def screenshot(self) -> Image.Image:
        for _ in range(_NAVIGATION_RETRIES):
            shot = await self._unless_dialog(self._capture())
            if dialog := self._dialog_tree():
                return draw_dialog(dialog)
            if shot:
                return shot
            await self.wait(0.1)
        raise DeviceError("The kiosk's page gave no screenshot: check that its window is open.")

    async def tap(self, point: Point) -> None:
        await self._press(point, hold_ms=0)

    async def long_press(self, point: Point) -> None:
        await self._press(point, hold_ms=_LONG_PRESS_MS)

    async def swipe(self, start: Point, end: Point) -> None:
        # Dragging a mouse selects text, or presses what it started on; the wheel scrolls as a finger would.
        distances = {"xDistance": end.x - start.x, "yDistance": end.y - start.y, "speed": _SCROLL_PX_PER_S}
        gesture = {"x": start.x, "y": start.y, "gestureSourceType": "mouse", **distances}
        await self._unless_dialog(self._ask("Input.synthesizeScrollGesture", gesture))

    async def enter(self, point: Point, text: str) -> None:
        await self._unless_dialog(self._fill(point, text))

    async def back(self) -> None:
        if self._dialog.done():
            await self._close_dialog(accept=False)
        else:
            await self._unless_dialog(self._go_to_entry(lambda _, here: here - 1))

    async def home(self) -> None:
        if self._dialog.done():
            await self._close_dialog(accept=False)
        await self._unless_dialog(self._go_to_entry(lambda first, _: first))

    async def wait(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def aclose(self) -> None:
        for task in self._held_up:
            task.cancel()
        await asyncio.gather(*self._held_up, return_exceptions=True)

    async def _press(self, point: Point, hold_ms: int) -> None:
        if not (tree := self._dialog_tree()):
            await self._unless_dialog(self._click(point, hold_ms))
        elif pressed := [node.text for node in tree.walk() if node.clickable and node.box.holds(point)]:
            await self._close_dialog(accept=pressed == [ACCEPT])

    async def _close_dialog(self, *, accept: bool) -> None:
        dialog, self._dialog = self._dialog.result(), asyncio.get_running_loop().create_future()
        # A person at the kiosk, or the page itself, may have closed it already.
        with contextlib.suppress(DeviceError):
            await self._unless_dialog(dialog.accept() if accept else dialog.dismiss())

    async def _go_to_entry(self, pick: Callable[[int, int], int]) -> None:
        """Picks from the kiosk's first page and the present one. What the tab showed before that is out of bounds."""
        if not (history := await self._ask("Page.getNavigationHistory", {})):
            return
        entries, here = history["entries"], history["currentIndex"]
        sites = [urlsplit(entry["url"])[:2] for entry in entries]
        first = sites.index(self._site) if self._site in sites else sites.index(sites[here])
        if first <= (wanted := pick(first, here)) < here:
            await self._ask("Page.navigateToHistoryEntry", {"entryId": entries[wanted]["id"]})

    async def _click(self, point: Point, hold_ms: int) -> None:
        await self._page.mouse.click(*point, delay=hold_ms)
        # A finger leaves no hover behind, which would look like a selection.
        await self._page.mouse.move(-1, -1)

    async def _fill(self, point: Point, text: str) -> None:
        # A select's list is a window of the browser's own, which takes no touches from here.
        if not await self._page.evaluate(_CHOOSE_IN_SELECT, [*point, text]):
            await self._page.mouse.click(*point)
            await self._page.keyboard.press("ControlOrMeta+A")
            await (self._page.keyboard.type(text) if text else self._page.keyboard.press("Delete"))
            await self._page.keyboard.press("Tab")

    async def _capture(self) -> Image.Image | None:
        size = await self._ask("Runtime.evaluate", {"expression": "[innerWidth, innerHeight]", "returnByValue": True})
        shot = await self._ask("Page.captureScreenshot", {"format": "png", "optimizeForSpeed": True})
        if not size or not shot:
            return None
        width, height = size["result"]["value"]
        self._screen = Box(0, 0, width, height)
        # A dense display has several pixels to each unit of a touch's position.
        return Image.open(io.BytesIO(base64.b64decode(shot["data"]))).convert("RGB").resize((width, height))

    async def _ask(self, method: str, parameters: dict[str, Any]) -> dict[str, Any] | None:
        """None when the page went away under the call, as it does at each navigation."""
        try:
            return await self._devtools.send(method, parameters)
        except BrowserError:
            if self._page.is_closed():
                raise
            return None

    async def _unless_dialog(self, call: Coroutine[Any, Any, _Result]) -> _Result | None:
        """A page answers nothing while a dialog is open, not even the click that opened it."""
        if self._dialog.done():
            call.close()
            return None
        task = asyncio.create_task(call)
        self._held_up.add(task)
        task.add_done_callback(self._release)
        either: list[asyncio.Future[Any]] = [task, self._dialog]
        if not (await asyncio.wait(either, timeout=_DEADLINE_S, return_when=asyncio.FIRST_COMPLETED))[0]:
            raise DeviceError(f"The kiosk's page did not answer within {_DEADLINE_S} seconds.")
        try:
            return task.result() if task.done() else None
        except BrowserError as error:
            raise DeviceError(f"The browser stopped answering ({_cause(error)}).") from error

    def _release(self, task: asyncio.Task[Any]) -> None:
        self._held_up.discard(task)
        if not task.cancelled():
            task.exception()  # Marks it as seen: a call that a dialog held up has nobody waiting for it.

    def _note_dialog(self, dialog: Dialog) -> None:
        if self._dialog.done():
            self._dialog = asyncio.get_running_loop().create_future()
        self._dialog.set_result(dialog)

    def _dialog_tree(self) -> Node | None:
        if not self._dialog.done():
            return None
        dialog = self._dialog.result()
        return dialog_tree(dialog.message, can_cancel=dialog.type != "alert", screen=self._screen)


@contextlib.asynccontextmanager
async def launch(
    url: str, viewport: tuple[int, int], chromium: Path, *, as_webview: bool = False
) -> AsyncIterator[BrowserDevice]:
    """Show a kiosk in a browser of its own."""
    async with _playwright(f"The kiosk at {url} could not be opened") as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET_FLAGS)
        page = await browser.new_page(viewport={"width": viewport[0], "height": viewport[1]})
        device = BrowserDevice(page, await page.context.new_cdp_session(page), url, as_webview=as_webview)
        async with contextlib.aclosing(device):
            response = await page.goto(url, wait_until="commit", timeout=_DEADLINE_S * 1000)
            if response and not response.ok:
                raise DeviceError(f"The kiosk at {url} answered with status {response.status}.")
            yield device


@contextlib.asynccontextmanager
async def attach(url: str, *, as_webview: bool = False) -> AsyncIterator[BrowserDevice]:
    """Work the open page of a running Chromium, and leave it open and at its size."""
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(held(f"cdp:{url.rstrip('/')}"))
        playwright = await stack.enter_async_context(_playwright(f"No Chromium with remote debugging answers at {url}"))
        browser = await playwright.chromium.connect_over_cdp(url, timeout=_DEADLINE_S * 1000)
        pages = [page for context in browser.contexts for page in context.pages if page.url != "about:blank"]
        if not pages:
            raise DeviceError(f"The Chromium at {url} has no page open: open the kiosk in it first.")
        device = BrowserDevice(
            pages[0], await pages[0].context.new_cdp_session(pages[0]), pages[0].url, as_webview=as_webview
        )
        async with contextlib.aclosing(device):
            yield device


@contextlib.asynccontextmanager
async def _playwright(failure: str) -> AsyncIterator[Playwright]:
    async with async_playwright() as playwright:
        try:
            yield playwright
        except BrowserError as error:
            raise DeviceError(f"{failure} ({_cause(error)}).") from error


def _cause(error: BrowserError) -> str:
    return error.message.splitlines()[0].split(": ", 1)[-1]
