"""Keeping other sites out. A browser would send their requests with its user's cookie, or from this machine."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from goodfellow.access.reach import Reach, WrongHostError
from goodfellow.server.health import HEALTH_PATH
from goodfellow.server.pages.paths import is_page
from goodfellow.server.refusal import Refusal

_RESPONSE_HEADERS = {
    # Nothing of one owner's may be kept by a cache that others share.
    "Cache-Control": "private, no-cache",
    # A worker obeys the policy that came with its own script, not the page's.
    "Content-Security-Policy": "; ".join(
        (
            "default-src 'self'",
            "connect-src 'self'",
            "script-src 'self' 'wasm-unsafe-eval'",
            "img-src 'self' blob: data:",
            "media-src 'self' blob:",
            "object-src 'none'",
            "base-uri 'none'",
            "form-action 'self'",
            "frame-ancestors 'none'",
        )
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class SameOriginOnly:
    def __init__(self, app: ASGIApp, reach: Reach) -> None:
        self._app = app
        self._reach = reach

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _RESPONSE_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await (self._refusal(scope) or self._app)(scope, receive, send_with_policy)

    def _refusal(self, scope: Scope) -> Refusal | None:
        if scope["path"] == HEALTH_PATH and self._reach.needs_sign_in:
            # A platform's probe names whichever address it dialled.
            return None
        try:
            source = self._reach.source_of(scope)
        except WrongHostError as error:
            return Refusal(403, str(error))
        if _is_from_another_site(scope, source.origins):
            return Refusal(403, "Goodfellow answers only its own page, and this request came from another.")
        scope.setdefault("state", {})["source"] = source
        if self._reach.public_url and not source.is_plain_loopback:
            # The proxy has taken TLS off, and a redirect must not lead the browser away from it.
            scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
        return None


def _is_from_another_site(scope: Scope, ours: tuple[str, ...]) -> bool:
    headers = Headers(scope=scope)
    if any(origin.lower() not in ours for origin in headers.getlist("origin")):
        return True
    if is_page(scope) and headers.get("sec-fetch-dest", "document") == "document":
        # Somebody followed a link. The site that held it can neither read the page nor frame it.
        return False
    # A picture or a script is fetched with no Origin.
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    referrer = headers.get("referer")
    return referrer is not None and not f"{referrer.lower()}/".startswith(tuple(f"{origin}/" for origin in ours))
