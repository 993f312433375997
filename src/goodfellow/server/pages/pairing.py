"""The pairing page. It is self-contained, because it is the only one served before signing in."""

import base64
import hashlib
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse

from goodfellow.access.invitations import PAIRING_PATH

CERTIFICATE_PATH = f"{PAIRING_PATH}/goodfellow.crt"


def pairing_router(authority: bytes | None) -> APIRouter:
    """`authority` is the certificate that signed the server's own, if the server made that itself."""
    router = APIRouter(include_in_schema=False)

    @router.get(PAIRING_PATH)
    async def page() -> Response:
        return pairing_page()

    @router.get(CERTIFICATE_PATH)
    async def certificate() -> Response:
        if not authority:
            raise HTTPException(404, "This server has made no certificate of its own.")
        return Response(authority, media_type="application/x-x509-ca-cert")

    return router


def pairing_page(status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    html, policy = _page_and_policy()
    return HTMLResponse(html, status, {"Content-Security-Policy": policy, **(headers or {})})


@cache
def _page_and_policy() -> tuple[str, str]:
    html = files(__package__).joinpath("pairing.html").read_text(encoding="utf-8")
    inline = [
        f"{tag}-src 'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
        for tag, text in re.findall(r"<(script|style)>(.*?)</\1>", html, re.DOTALL)
    ]
    closed = [f"{directive} 'none'" for directive in ("default-src", "base-uri", "form-action", "frame-ancestors")]
    return html, "; ".join([*closed, *inline, "connect-src 'self'", "img-src data:"])
