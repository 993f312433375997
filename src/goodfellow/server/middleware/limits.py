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
    """A token bucket for each key, which holds a minute's worth of requests."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._buckets: OrderedDict[Hashable, TokenBucket] = OrderedDict()

    def has_room(self, key: Hashable) -> bool:
        return key not in self._buckets or self._buckets[key].left() >= 1

    def count(self, key: Hashable) -> None:
        self._buckets.setdefault(key, TokenBucket(self._per_minute, self._per_minute / 60, self._clock)).spend()
        self._buckets.move_to_end(key)
        if len(self._buckets) > _MOST_COUNTED:
            self._buckets.popitem(last=False)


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
        key = (caller, scope["path"] == _STOP_PATH)
        if not self._rates.has_room(key):
            return await too_many_requests()(scope, receive, send)
        if self._open[key] >= self._most_open:
            return await Refusal(429, "Too many requests and sockets are open: close some.")(scope, receive, send)
        self._rates.count(key)
        self._open[key] += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._open[key] -= 1
            if not self._open[key]:
                del self._open[key]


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
        await app(scope, self._with_deadline(receive) if scope["type"] == "http" else receive, send)

    def _with_deadline(self, receive: Receive) -> Receive:
        """Waiting uses the time up, and each byte that arrives earns some back."""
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
