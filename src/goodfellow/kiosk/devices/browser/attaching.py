"""The open page of a running Chromium.

Playwright takes a second to attach, and then follows every request that the page makes. A plain socket does neither.
"""

import asyncio
import contextlib
import itertools
import json
import urllib.request
from collections.abc import AsyncIterator, Callable
from http.client import HTTPException
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.devices.browser.device import BrowserDevice
from goodfellow.kiosk.devices.browser.devtools import DEADLINE_S, Fields
from goodfellow.kiosk.devices.browser.tab import Tab
from goodfellow.kiosk.devices.hold import held

_LARGEST_MESSAGE_BYTES = 256 * 2**20
_BROWSERS_OWN_PAGES = ("about:blank", "chrome", "devtools:", "edge:")


@contextlib.asynccontextmanager
async def attach(address: str, *, as_webview: bool = False) -> AsyncIterator[BrowserDevice]:
    """Leaves the page open and at its size."""
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(held(f"cdp:{address.rstrip('/')}"))
        try:
            async with asyncio.timeout(DEADLINE_S):
                devtools = _Socket(await stack.enter_async_context(await _connect(address)))
                stack.push_async_callback(devtools.aclose)
                url = await devtools.choose_page()
        except (OSError, HTTPException, WebSocketException, ValueError, LookupError, TypeError) as error:
            cause = str(getattr(error, "reason", error)) or "it took too long"
            raise DeviceError(f"No Chromium with remote debugging answers at {address} ({cause}).") from error
        if url is None:
            raise DeviceError(f"The Chromium at {address} has no page open: open the kiosk in it first.")
        yield BrowserDevice(await Tab.open(devtools), url, as_webview=as_webview)


async def _connect(address: str) -> connect:
    socket_url = address if address.startswith("ws") else await asyncio.to_thread(_socket_url, address)
    return connect(
        socket_url, proxy=None, compression=None, max_size=_LARGEST_MESSAGE_BYTES, ping_interval=None, close_timeout=1
    )


def _socket_url(address: str) -> str:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"{address.rstrip('/')}/json/version", timeout=DEADLINE_S) as response:
        return str(json.load(response)["webSocketDebuggerUrl"])


class _Socket:
    """Speaks to the browser until a page is chosen, and from then on to that page."""

    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection
        self._session: Fields = {}
        self._ids = itertools.count(1)
        self._replies: dict[int, asyncio.Future[Fields | None]] = {}
        self._handlers: dict[str, Callable[[Fields], None]] = {}
        self._receiving = asyncio.create_task(self._receive())

    async def choose_page(self) -> str | None:
        """Its URL, or None if there is none."""
        for target in (await self.send("Target.getTargets", {}) or {})["targetInfos"]:
            if target["type"] == "page" and not target["url"].startswith(_BROWSERS_OWN_PAGES):
                joining = {"targetId": target["targetId"], "flatten": True}
                if session := await self.send("Target.attachToTarget", joining):
                    self._session = session
                    return str(target["url"])
        return None

    async def send(self, method: str, parameters: Fields) -> Fields | None:
        call_id = next(self._ids)
        reply: asyncio.Future[Fields | None] = asyncio.get_running_loop().create_future()
        self._replies[call_id] = reply
        call = json.dumps({"id": call_id, "method": method, "params": parameters, **self._session})
        either: list[asyncio.Future[Any]] = [reply, self._receiving]
        try:
            with contextlib.suppress(WebSocketException):  # The receiving ends too.
                await self._connection.send(call)
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            del self._replies[call_id]
        if not reply.done():
            raise DeviceError("The browser stopped answering (the kiosk's page has closed or crashed).")
        return reply.result()

    def on(self, event: str, handle: Callable[[Fields], None]) -> None:
        self._handlers[event] = handle

    async def aclose(self) -> None:
        self._receiving.cancel()
        await asyncio.gather(self._receiving, return_exceptions=True)

    async def _receive(self) -> None:
        with contextlib.suppress(WebSocketException):
            async for text in self._connection:
                message = json.loads(text)
                event = message.get("method")
                if event in ("Target.detachedFromTarget", "Inspector.targetCrashed"):
                    return
                if reply := self._replies.get(message.get("id")):
                    reply.set_result(message.get("result"))
                elif handle := self._handlers.get(event):
                    handle(message["params"])
