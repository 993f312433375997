"""Taking a port, and answering on it until told to stop."""

import errno
import socket
from collections.abc import Awaitable, Callable
from types import FrameType

import uvicorn
from starlette.types import ASGIApp

from goodfellow.core.errors import InputError, SetupError
from goodfellow.server.same_origin import is_loopback

MAX_SOCKET_MESSAGE_BYTES = 1024 * 1024
_GRACE_S = 5


def listen(host: str, port: int) -> socket.socket:
    if not is_loopback(host):
        raise InputError(
            f"Goodfellow has no sign-in, so it listens only on this machine: use --host 127.0.0.1, not {host!r}."
        )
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


class Server(uvicorn.Server):
    def __init__(
        self, app: ASGIApp, *, on_ready: Callable[[], None], on_stopping: Callable[[], Awaitable[None]]
    ) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                log_level="warning",
                proxy_headers=False,
                timeout_graceful_shutdown=_GRACE_S,
                ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
            )
        )
        self._on_ready = on_ready
        self._on_stopping = on_stopping

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for open streams, so the work behind them has to be told first.
        await self._on_stopping()
        await super().shutdown(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Uvicorn's own handler raises the signal again afterwards, which would cut the caller's clean-up short.
        self.force_exit = self.should_exit
        self.should_exit = True
