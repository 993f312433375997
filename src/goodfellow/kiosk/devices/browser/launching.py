"""A kiosk in a hidden Chromium of its own, which Playwright starts and sees out."""

import contextlib
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from playwright.async_api import CDPSession, Page, async_playwright
from playwright.async_api import Error as BrowserError

from goodfellow.core.chromium import QUIET_FLAGS
from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.devices.browser.device import BrowserDevice
from goodfellow.kiosk.devices.browser.devtools import DEADLINE_S, Fields
from goodfellow.kiosk.devices.browser.tab import Tab


@contextlib.asynccontextmanager
async def launch(
    url: str, viewport: tuple[int, int], chromium: Path, *, as_webview: bool = False
) -> AsyncIterator[BrowserDevice]:
    async with async_playwright() as playwright:
        try:
            browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET_FLAGS)
            page = await browser.new_page(viewport={"width": viewport[0], "height": viewport[1]})
            device = BrowserDevice(await tab_of(page), url, as_webview=as_webview)
            response = await page.goto(url, wait_until="commit", timeout=DEADLINE_S * 1000)
        except BrowserError as error:
            raise DeviceError(f"The kiosk at {url} could not be opened ({_cause(error)}).") from error
        if response and not response.ok:
            raise DeviceError(f"The kiosk at {url} answered with status {response.status}.")
        yield device


async def tab_of(page: Page) -> Tab:
    page.on("dialog", lambda _: None)  # With no listener, Playwright would dismiss them.
    return await Tab.open(_Session(page, await page.context.new_cdp_session(page)))


class _Session:
    def __init__(self, page: Page, session: CDPSession) -> None:
        self._page = page
        self._session = session

    async def send(self, method: str, parameters: Fields) -> Fields | None:
        try:
            return await self._session.send(method, parameters)
        except BrowserError as error:
            if self._page.is_closed():
                raise DeviceError(f"The browser stopped answering ({_cause(error)}).") from error
            return None

    def on(self, event: str, handle: Callable[[Fields], None]) -> None:
        self._session.on(event, handle)


def _cause(error: BrowserError) -> str:
    return error.message.splitlines()[0].split(": ", 1)[-1]
