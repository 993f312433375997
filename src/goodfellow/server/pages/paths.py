"""The addresses that a person opens in a browser."""

from starlette.types import Scope

from goodfellow.access.invitations import PAIRING_PATH

PAGES = (
    "/",
    "/devices",
    "/tales",
    "/tales/books",
    "/tales/grown-ups",
    "/tales/workshop",
    "/kiosk",
    "/kiosk/simple",
    "/docs",
)


def is_page(scope: Scope) -> bool:
    return scope.get("method") in ("GET", "HEAD") and (scope["path"].rstrip("/") or "/") in (*PAGES, PAIRING_PATH)
