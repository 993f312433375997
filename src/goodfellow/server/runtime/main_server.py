"""The main server, from the moment that it listens until it has stopped."""

import asyncio
import socket
import ssl
from collections.abc import Awaitable, Callable
from functools import partial
from types import FrameType
from typing import NamedTuple

import uvicorn
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from goodfellow.access.reach import Reach
from goodfellow.server.health import HEALTH_PATH, health
from goodfellow.server.middleware.limits import MAX_HEADER_BYTES
from goodfellow.server.middleware.same_origin import SameOriginOnly
from goodfellow.server.refusal import Refusal
from goodfellow.server.runtime.connections import HEADERS_DEADLINE_S, limited_protocol

MAX_SOCKET_MESSAGE_BYTES = 1024 * 1024
GRACE_S = 5

_WIND_DOWN_S = 5


class Loaded(NamedTuple):
    app: ASGIApp
    stop_work: Callable[[], Awaitable[None]]


class SecureListener(NamedTuple):
    listener: socket.socket
    context: ssl.SSLContext


class Server(uvicorn.Server):
    """Answers /health as soon as it listens. Any other request waits the moment that `load` takes."""

    def __init__(
        self,
        load: Callable[[], Awaitable[Loaded]],
        reach: Reach,
        max_connections: int,
        secure: SecureListener | None = None,
        grace_s: float = GRACE_S,
    ) -> None:
        super().__init__(
            uvicorn.Config(
                self._answer,
                interface="asgi3",
                http=limited_protocol(max_connections),
                h11_max_incomplete_event_size=2 * MAX_HEADER_BYTES,
                lifespan="off",
                log_config=None,
                log_level="warning",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=int(grace_s) + _WIND_DOWN_S,
                ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
                # Compressing audio costs the event loop dearly, and saves little.
                ws_per_message_deflate=False,
            )
        )
        self._load = load
        self._reach = reach
        self._secure = secure
        self._grace_s = grace_s
        self._loaded: Loaded | None = None
        self._load_ended = asyncio.Event()
        self._has_hung_up = False

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        try:
            if self._secure:
                await self._listen_securely(self._secure)
            self._loaded = await self._load()
        finally:
            self._load_ended.set()
            if not self._loaded:
                await super().shutdown(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for open streams, so the work behind them has to be told first.
        if self._loaded:
            await self._loaded.stop_work()
        closing = asyncio.create_task(super().shutdown(sockets))
        await asyncio.wait([closing], timeout=self._grace_s)
        await self._hang_up()
        await closing

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Uvicorn's own handler raises the signal again afterwards, which would cut the caller's clean-up short.
        self.force_exit = self.should_exit
        self.should_exit = True

    async def _listen_securely(self, secure: SecureListener) -> None:
        """Uvicorn would speak TLS on all of its sockets or on none."""
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        server = await asyncio.get_running_loop().create_server(
            partial(protocol, config=self.config, server_state=self.server_state, app_state={}),
            sock=secure.listener,
            ssl=secure.context,
            ssl_handshake_timeout=HEADERS_DEADLINE_S,
            ssl_shutdown_timeout=1,
        )
        self.servers.append(server)

    async def _hang_up(self) -> None:
        """Left to uvicorn, each request that is still open would be logged as a failure, with a traceback."""
        self._has_hung_up = True
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        if self.server_state.tasks:
            await asyncio.wait(self.server_state.tasks, timeout=0.1)
        for task in self.server_state.tasks:
            task.cancel()

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await (await self._app_for(scope))(scope, receive, send)
        except asyncio.CancelledError:
            if not self._has_hung_up:
                raise

    async def _app_for(self, scope: Scope) -> ASGIApp:
        if not self._loaded and scope["type"] == "http" and scope["path"] == HEALTH_PATH:
            return SameOriginOnly(JSONResponse(await health()), self._reach)
        await self._load_ended.wait()
        return self._loaded.app if self._loaded else Refusal(503, "Goodfellow could not start.")
