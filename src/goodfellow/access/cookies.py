"""The two cookies. No script can read either."""

from datetime import timedelta

from starlette.requests import HTTPConnection
from starlette.responses import Response

SESSION = "goodfellow_session"
UNLOCK = "goodfellow_unlock"

# Browsers keep no cookie for longer.
_SESSION_LIFE = timedelta(days=400)


def keep_session(connection: HTTPConnection, response: Response, secret: str) -> None:
    # Under Strict, a link from a camera or a chat app would find a paired device signed out.
    life_s = int(_SESSION_LIFE.total_seconds())
    response.set_cookie(SESSION, secret, life_s, httponly=True, samesite="lax", secure=_is_secure(connection))


def keep_unlock(connection: HTTPConnection, response: Response, secret: str) -> None:
    response.set_cookie(UNLOCK, secret, httponly=True, samesite="strict", secure=_is_secure(connection))


def _is_secure(connection: HTTPConnection) -> bool:
    """Safari drops a Secure cookie that comes from http://localhost, where nothing crosses a network anyway."""
    return not connection.state.source.is_plain_loopback
