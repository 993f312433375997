"""An error response that middleware can give to a request or a socket, before any route runs."""

from collections.abc import Mapping

from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send


class Refusal:
    def __init__(self, status: int, detail: str, headers: Mapping[str, str] | None = None) -> None:
        self._response = JSONResponse({"detail": detail}, status, headers)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            # This answers the handshake with 403. A browser could not read any other reason.
            await send({"type": "websocket.close"})
        else:
            await self._response(scope, receive, send)
