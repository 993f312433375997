"""The server's side of sign-in: which bearer tokens an agent accepts."""

import asyncio
import hmac
import logging
import math
import time
from collections.abc import Collection, Sequence
from typing import Protocol

import httpx
from google.auth import exceptions, jwt
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_GOOGLE_CERTS_URL = "https://www.googleapis.com/oauth2/v1/certs"
_GOOGLE_ISSUERS = ("accounts.google.com", "https://accounts.google.com")
# gcloud cannot choose the audience of a person's token: it is always gcloud's own client id.
_GCLOUD_AUDIENCE = "32555940559.apps.googleusercontent.com"
_CERTS_KEPT_S, _CERTS_RETRY_S, _CERTS_TIMEOUT_S = 3600, 10, 10
_CLOCK_SKEW_S = 30

logger = logging.getLogger(__name__)


class Callers(Protocol):
    async def admit(self, token: str) -> bool: ...


class SecretHolders:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    async def admit(self, token: str) -> bool:
        return hmac.compare_digest(token.encode(), self._secret)


class GoogleAccounts:
    """Anyone can get a token from Google for any audience, so only the accounts that are listed are let in."""

    def __init__(self, emails: Collection[str], audience: str, certs_url: str = _GOOGLE_CERTS_URL) -> None:
        self._emails = emails
        self._audiences = [audience, _GCLOUD_AUDIENCE]
        self._certs_url = certs_url
        self._certs: dict[str, str] = {}
        self._fetch_at = -math.inf
        self._fetching = asyncio.Lock()

    async def admit(self, token: str) -> bool:
        try:
            jwt.decode_header(token)  # type: ignore[no-untyped-call]
            claims = jwt.decode(  # type: ignore[no-untyped-call]
                token, await self._current_certs(), audience=self._audiences, clock_skew_in_seconds=_CLOCK_SKEW_S
            )
        except (ValueError, TypeError, exceptions.GoogleAuthError):
            return False
        return (
            claims.get("iss") in _GOOGLE_ISSUERS
            and claims.get("email_verified") is True
            and str(claims.get("email")).lower() in self._emails
        )

    async def _current_certs(self) -> dict[str, str]:
        async with self._fetching:
            if time.monotonic() >= self._fetch_at:
                try:
                    async with httpx.AsyncClient(timeout=_CERTS_TIMEOUT_S) as client:
                        self._certs = dict((await client.get(self._certs_url)).raise_for_status().json())
                    self._fetch_at = time.monotonic() + _CERTS_KEPT_S
                except (httpx.HTTPError, ValueError, TypeError) as error:
                    logger.warning("Google's keys could not be fetched, so identity tokens may be refused (%r).", error)
                    self._fetch_at = time.monotonic() + _CERTS_RETRY_S
            return self._certs


class BearerOnly:
    """Refuses every request without a token that one of `callers` admits, but for reading the `public` paths."""

    def __init__(self, app: ASGIApp, callers: Sequence[Callers], public: Collection[str] = ()) -> None:
        self._app = app
        self._callers = callers
        self._public = public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or await self._admits(scope):
            await self._app(scope, receive, send)
        else:
            refusal = {"detail": "A bearer token that this agent accepts is needed."}
            await JSONResponse(refusal, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)

    async def _admits(self, scope: Scope) -> bool:
        if scope.get("method") == "GET" and scope["path"] in self._public:
            return True
        scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            for callers in self._callers:
                if await callers.admit(token.strip()):
                    return True
        return False
