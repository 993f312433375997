"""Limits that hold for every route. Each server counts for itself."""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from goodfellow.core.token_bucket import TokenBucket
from goodfellow.server.refusal import Refusal

MAX_URL_BYTES = 8 * 1024
# Browsers send us the cookies of every other program on localhost too.
MAX_HEADER_BYTES = 32 * 1024
BODY_PATIENCE_S = 30
SLOWEST_BODY_BYTES_PER_S = 4 * 1024

_MOST_COUNTED = 10_000
# Counted apart, so that an order can be stopped whatever else its caller has asked for.
_STOP_PATH = "/agent/interrupt"


class RateLimiter:
    """Each asker has a minute's worth of requests, which fills up again evenly."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._allowances: OrderedDict[Hashable, TokenBucket] = OrderedDict()

    def has_room(self, asker: Hashable) -> bool:
        return asker not in self._allowances or self._allowances[asker].left() >= 1

    def count(self, asker: Hashable) -> None:
        self._allowances.setdefault(asker, TokenBucket(self._per_minute, self._per_minute / 60, self._clock)).spend()
        self._allowances.move_to_end(asker)
        if len(self._allowances) > _MOST_COUNTED:
            self._allowances.popitem(last=False)


def too_many_requests() -> Refusal:
    return Refusal(429, "That was too many requests: wait a moment.", {"Retry-After": "1"})


class CallerLimits:
    def __init__(self, app: ASGIApp, per_minute: int, most_open: int) -> None:
        self._app = app
        self._rates = RateLimiter(per_minute)
        self._most_open = most_open
        self._open: Counter[Hashable] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (caller := scope.get("state", {}).get("caller")):
            return await self._app(scope, receive, send)
        asker = (caller, scope["path"] == _STOP_PATH)
        if not self._rates.has_room(asker):
            return await too_many_requests()(scope, receive, send)
        if self._open[asker] >= self._most_open:
            return await Refusal(429, "Too many requests and sockets are open: close some.")(scope, receive, send)
        self._rates.count(asker)
        self._open[asker] += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._open[asker] -= 1
            if not self._open[asker]:
                del self._open[asker]


class RequestLimits:
    def __init__(self, app: ASGIApp, patience_s: float = BODY_PATIENCE_S) -> None:
        self._app = app
        self._patience_s = patience_s

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if len(scope.get("raw_path") or scope["path"]) + len(scope["query_string"]) > MAX_URL_BYTES:
            app = Refusal(414, f"An address may hold at most {MAX_URL_BYTES} bytes.")
        elif sum(len(name) + len(value) for name, value in scope["headers"]) > MAX_HEADER_BYTES:
            app = Refusal(431, f"The headers may hold at most {MAX_HEADER_BYTES} bytes: clear this site's cookies.")
        await app(scope, self._hurried(receive) if scope["type"] == "http" else receive, send)

    def _hurried(self, receive: Receive) -> Receive:
        """Waiting uses patience up, and each byte earns some back."""
        left_s: float | None = self._patience_s

        async def receive_in_time() -> Message:
            nonlocal left_s
            if left_s is None:
                return await receive()
            began = time.monotonic()
            try:
                async with asyncio.timeout(left_s):
                    message = await receive()
            except TimeoutError:
                detail = "The body came too slowly: check the connection and try again."
                raise HTTPException(408, detail, {"Connection": "close"}) from None
            earned_s = len(message.get("body", b"")) / SLOWEST_BODY_BYTES_PER_S - (time.monotonic() - began)
            left_s = min(left_s + earned_s, self._patience_s) if message.get("more_body") else None
            return message

        return receive_in_time
