"""A small server that runs as a task beside other work, as each agent's does."""

import asyncio
import socket
from collections.abc import AsyncIterator, Generator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from starlette.types import ASGIApp

_GRACE_S = 5
_MAX_BACKGROUND_CONNECTIONS = 64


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
