"""Deciding who a request is from. Everything is closed to a stranger unless it is named here."""

import asyncio

from starlette import status
from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from goodfellow.access import cookies, customers
from goodfellow.access.caller import Caller
from goodfellow.access.device_routes import SESSION_PATH
from goodfellow.access.digests import digest_of
from goodfellow.access.invitations import PAIRING_PATH
from goodfellow.access.reach import RequestSource
from goodfellow.core.errors import StorageError
from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.server.health import HEALTH_PATH
from goodfellow.server.middleware.caller_cache import CallerCache
from goodfellow.server.middleware.limits import RateLimiter, too_many_requests
from goodfellow.server.pages.pairing import CERTIFICATE_PATH, pairing_page
from goodfellow.server.pages.paths import is_page
from goodfellow.server.refusal import Refusal

STRANGERS_REQUESTS_PER_MINUTE = 600

_FOR_SIGNING_IN = {("GET", PAIRING_PATH), ("GET", CERTIFICATE_PATH), ("POST", SESSION_PATH)}
_CHALLENGE = {"WWW-Authenticate": "Bearer"}
_REVOKED = "This token or device has been revoked."


class Authentication:
    def __init__(self, app: ASGIApp, callers: CallerCache) -> None:
        self._app = app
        self._callers = callers
        self._strangers = RateLimiter(STRANGERS_REQUESTS_PER_MINUTE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app if scope["path"] == HEALTH_PATH else await self._choose(scope)
        await app(scope, receive, send)

    async def _choose(self, scope: Scope) -> ASGIApp:
        source: RequestSource = scope["state"]["source"]
        digest = _shown_digest(HTTPConnection(scope), source)
        if source.is_local and not digest:
            scope["state"]["caller"] = Caller(LOCAL_OWNER)
            return self._app
        if not (self._strangers.has_room(source.address) or self._callers.has_met(digest)):
            return too_many_requests()
        is_signing_in = (scope.get("method"), scope["path"]) in _FOR_SIGNING_IN
        try:
            caller = await self._callers.find(digest) if digest and not is_signing_in else None
        except StorageError:
            # The store's own sentence names its path, which is not for strangers.
            return Refusal(503, "Goodfellow cannot reach its store to sign you in: try again in a moment.")
        if not caller:
            self._strangers.count(source.address)
            return self._app if is_signing_in else _ask_to_sign_in(scope)
        if caller.kiosk and not customers.customer_may(scope.get("method", ""), scope["path"]):
            refusal = Refusal(403, "This tablet is paired only for placing orders.")
            return RedirectResponse(customers.customers_page(caller.kiosk), 303) if is_page(scope) else refusal
        scope["state"]["caller"] = caller
        return _UntilRevoked(self._app, self._callers, digest)


def _shown_digest(connection: HTTPConnection, source: RequestSource) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return digest_of(token.strip())
    # Cookies ignore ports, so at this machine one may be another server's.
    secret = None if source.is_local else connection.cookies.get(cookies.SESSION)
    return digest_of(secret) if secret else ""


def _ask_to_sign_in(scope: Scope) -> ASGIApp:
    if is_page(scope) and "text/html" in Headers(scope=scope).get("accept", ""):
        return pairing_page(401, _CHALLENGE)
    return Refusal(401, f"Sign in first: send a bearer token, or pair this device at {PAIRING_PATH}.", _CHALLENGE)


class _UntilRevoked:
    """One request, stream or socket, which is ended if its caller's key is revoked meanwhile."""

    def __init__(self, app: ASGIApp, callers: CallerCache, digest: str) -> None:
        self._app = app
        self._callers = callers
        self._digest = digest
        self._has_begun = False
        self._can_end = True

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_and_note(message: Message) -> None:
            await send(message)
            self._note(message)

        cutoff = asyncio.timeout(None)
        watching = asyncio.create_task(self._watch(cutoff))
        try:
            async with cutoff:
                await self._app(scope, receive, send_and_note)
        except TimeoutError:
            if not cutoff.expired():
                raise
            await self._end(scope, receive, send)
        finally:
            watching.cancel()

    async def _watch(self, cutoff: asyncio.Timeout) -> None:
        await self._callers.until_revoked(self._digest)
        cutoff.reschedule(0)

    def _note(self, message: Message) -> None:
        self._has_begun = True
        match message["type"]:
            case "http.response.start":
                # A body whose length was promised can only be broken off.
                self._can_end = "content-length" not in Headers(raw=message.get("headers", []))
            case "http.response.body" if not message.get("more_body"):
                self._can_end = False
            case "websocket.close":
                self._can_end = False

    async def _end(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._has_begun:
            await Refusal(401, _REVOKED, _CHALLENGE)(scope, receive, send)
        elif self._can_end and scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": status.WS_1008_POLICY_VIOLATION, "reason": _REVOKED})
        elif self._can_end:
            await send({"type": "http.response.body"})
