"""Raw Live messages between a grown-up's own client and Vertex AI. Nothing here passes the safety gate."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.connection import Connection
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.frames import EXTERNAL_CLOSE_CODES

from goodfellow.access.pin import IsKnownGrownUp
from goodfellow.core.errors import GoodfellowError, InputError, ModelError
from goodfellow.core.settings.values import is_loopback
from goodfellow.tales.live.events import PageGoneError
from goodfellow.tales.live.tasks import deadline
from goodfellow.tales.routes.mirror.seats import NoSeatError
from goodfellow.tales.routes.sockets import receive_message, size_in_bytes, until_one_ends

MAX_PIPES = 4
MAX_MESSAGE_BYTES = 512 * 1024

_MAX_REPLY_BYTES = 4 * 1024 * 1024
_MAX_REASON_BYTES = 123


@dataclass(frozen=True)
class Vertex:
    url: str
    access_token: Callable[[], Awaitable[str]]
    opening_s: float = 10
    send_s: float = 30
    life_s: float = 900
    """Google ends a connection after about ten minutes."""


def proxy_router(find_vertex: Callable[[], Vertex]) -> APIRouter:
    """`find_vertex` raises InputError while the proxy is off."""
    router = APIRouter()
    pipes = asyncio.Semaphore(MAX_PIPES)

    @router.websocket("/ws/proxy")
    async def proxy(client: WebSocket, is_grown_up: IsKnownGrownUp) -> None:
        # A browser cannot read why a handshake was refused.
        await client.accept()
        try:
            if not is_grown_up:
                raise InputError("The proxy is for grown-ups: send a bearer token, or enter the PIN first.")
            vertex = find_vertex()
            if pipes.locked():
                raise NoSeatError("The proxy has too many connections: close another one.")
            too_old = ModelError("The connection has been open too long: resume it.")
            async with pipes, await _connect(vertex) as google, deadline(vertex.life_s, too_old):
                await until_one_ends(_to_google(client, google, vertex), _to_client(google, client, vertex))
        except PageGoneError:
            return
        except (GoodfellowError, ConnectionClosed) as ending:
            code, reason = _close_reason(ending)
            with suppress(WebSocketDisconnect, RuntimeError):
                await client.close(code, reason.encode()[:_MAX_REASON_BYTES].decode(errors="ignore"))

    return router


async def _connect(vertex: Vertex) -> ClientConnection:
    async with deadline(vertex.opening_s, ModelError("Vertex AI did not answer in time.")):
        headers = {"Authorization": f"Bearer {await vertex.access_token()}"}
        try:
            return await connect(
                vertex.url,
                additional_headers=headers,
                max_size=_MAX_REPLY_BYTES,
                open_timeout=None,
                proxy=None if is_loopback(urlsplit(vertex.url).hostname or "") else True,
            )
        except InvalidStatus as error:
            raise ModelError(f"Vertex AI refused the server's credentials ({error.response.status_code}).") from error
        except (OSError, WebSocketException) as error:
            raise ModelError("Vertex AI cannot be reached: check the connection.") from error


async def _to_google(client: WebSocket, google: Connection, vertex: Vertex) -> None:
    """Each message is passed on before the next is read, so nothing piles up here."""
    while True:
        if size_in_bytes(message := await receive_message(client)) > MAX_MESSAGE_BYTES:
            raise InputError(f"A message may hold at most {MAX_MESSAGE_BYTES} bytes.")
        async with deadline(vertex.send_s, ModelError("Vertex AI has stopped reading.")):
            await google.send(message)


async def _to_client(google: Connection, client: WebSocket, vertex: Vertex) -> None:
    while True:
        message = await google.recv()
        try:
            async with asyncio.timeout(vertex.send_s):
                await (client.send_text(message) if isinstance(message, str) else client.send_bytes(message))
        except (TimeoutError, WebSocketDisconnect, RuntimeError) as error:
            raise PageGoneError from error


def _close_reason(ending: GoodfellowError | ConnectionClosed) -> tuple[int, str]:
    match ending:
        case ConnectionClosed(rcvd=close) if close and close.code in EXTERNAL_CLOSE_CODES:
            return close.code, close.reason
        case ConnectionClosed():
            return status.WS_1011_INTERNAL_ERROR, "The connection to Vertex AI was lost."
        case InputError():
            return status.WS_1008_POLICY_VIOLATION, str(ending)
        case NoSeatError():
            return status.WS_1013_TRY_AGAIN_LATER, str(ending)
        case _:
            return status.WS_1011_INTERNAL_ERROR, str(ending)
