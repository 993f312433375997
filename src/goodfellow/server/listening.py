"""Taking a port, and answering on it until told to stop."""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Generator
from contextlib import asynccontextmanager, contextmanager
from types import FrameType
from typing import NamedTuple

import uvicorn
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from goodfellow.core.errors import InputError, SetupError
from goodfellow.core.settings.values import is_loopback
from goodfellow.server.same_origin import SameOriginOnly

MAX_SOCKET_MESSAGE_BYTES = 1024 * 1024
_GRACE_S = 5
_MAX_BACKGROUND_CONNECTIONS = 64


def listen(host: str, port: int) -> socket.socket:
    if not is_loopback(host):
        raise InputError(
            f"Goodfellow has no sign-in, so it listens only on this machine: use --host 127.0.0.1, not {host!r}."
        )
    return take_port(host, port)


def take_port(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is already in use: stop the program that has it, or choose another with --port."
            ) from error
        raise SetupError(
            f"This machine does not let Goodfellow listen on {host} port {port}: choose another --host or --port."
        ) from error


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if listener.family == socket.AF_INET6 else f"http://{host}:{port}"


@asynccontextmanager
async def in_background(app: ASGIApp, listener: socket.socket, *, lifespan: bool) -> AsyncIterator[None]:
    """Answer on the listener for the length of the block. Signals are left to the caller."""
    server = _BackgroundServer(
        uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="on" if lifespan else "off",
            ws="none",
            log_level="warning",
            proxy_headers=False,
            limit_concurrency=_MAX_BACKGROUND_CONNECTIONS,
            timeout_graceful_shutdown=_GRACE_S,
        )
    )
    running = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await running


class _BackgroundServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Generator[None, None, None]:
        yield

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Hanging up makes each caller fall back at once, and stops the work that was being done for it.
        for connection in list(self.server_state.connections):
            connection.transport.close()
        await super().shutdown(sockets)


class Loaded(NamedTuple):
    app: ASGIApp
    stop_work: Callable[[], Awaitable[None]]


class Server(uvicorn.Server):
    """Answers /health as soon as it listens. Any other request waits the moment that `load` takes."""

    def __init__(self, load: Callable[[], Awaitable[Loaded]]) -> None:
        super().__init__(
            uvicorn.Config(
                SameOriginOnly(self._answer),
                lifespan="off",
                log_level="warning",
                proxy_headers=False,
                timeout_graceful_shutdown=_GRACE_S,
                ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
            )
        )
        self._load = load
        self._loaded: Loaded | None = None
        self._load_ended = asyncio.Event()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        try:
            self._loaded = await self._load()
        finally:
            self._load_ended.set()
            if not self._loaded:
                await super().shutdown(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for open streams, so the work behind them has to be told first.
        if self._loaded:
            await self._loaded.stop_work()
        await super().shutdown(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Uvicorn's own handler raises the signal again afterwards, which would cut the caller's clean-up short.
        self.force_exit = self.should_exit
        self.should_exit = True

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        app: ASGIApp = JSONResponse({"status": "ok"})
        if scope["path"] != "/health":
            await self._load_ended.wait()
            app = self._loaded.app if self._loaded else JSONResponse({"detail": "Goodfellow could not start."}, 503)
        await app(scope, receive, send)
