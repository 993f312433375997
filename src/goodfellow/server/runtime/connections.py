"""Limits on a connection before it has made a request. Uvicorn itself would wait for one for ever."""

import asyncio
from typing import ClassVar

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

HEADERS_DEADLINE_S = 20

_BUSY = b'{"detail":"Goodfellow has too many connections: try again in a moment."}'
_BUSY_RESPONSE = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\nRetry-After: 1\r\n"
    b"Connection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(_BUSY), _BUSY)
)


def limited_protocol(max_connections: int, deadline_s: float = HEADERS_DEADLINE_S) -> type[H11Protocol]:
    class Limited(_LimitedProtocol):
        limits = (max_connections, deadline_s)

    return Limited


class _LimitedProtocol(H11Protocol):
    limits: ClassVar[tuple[int, float]]
    _waiting: asyncio.TimerHandle | None = None
    _is_one_too_many = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._is_one_too_many = len(self.connections) > self.limits[0]
        self._await_request()

    def data_received(self, data: bytes) -> None:
        if self._is_one_too_many:
            # Closing before the request has come would reset the connection, and lose these words.
            self.transport.write(_BUSY_RESPONSE)
            self.transport.close()
        else:
            super().data_received(data)

    def on_response_complete(self) -> None:
        self._await_request()
        super().on_response_complete()  # type: ignore[no-untyped-call, unused-ignore]

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._stop_waiting()
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _await_request(self) -> None:
        self._stop_waiting()
        self._waiting = self.loop.call_later(1 if self._is_one_too_many else self.limits[1], self._hang_up_if_idle)

    def _stop_waiting(self) -> None:
        if self._waiting:
            self._waiting.cancel()

    def _hang_up_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()
