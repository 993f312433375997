"""Taking a port, and answering on it until told to stop."""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator, Generator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from starlette.types import ASGIApp

from goodfellow.core.errors import SetupError

_GRACE_S = 5
_MAX_BACKGROUND_CONNECTIONS = 64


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


def address_of(listener: socket.socket, scheme: str = "http") -> str:
    host, port = listener.getsockname()[:2]
    return f"{scheme}://[{host}]:{port}" if listener.family == socket.AF_INET6 else f"{scheme}://{host}:{port}"


@asynccontextmanager
async def in_background(app: ASGIApp, listener: socket.socket, *, lifespan: bool) -> AsyncIterator[None]:
    """Answer on the listener for the length of the block. Signals are left to the caller."""
    server = _BackgroundServer(
        uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="on" if lifespan else "off",
            ws="none",
            log_config=None,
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
