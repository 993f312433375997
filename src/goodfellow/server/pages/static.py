"""Serving the built page."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from goodfellow.server.pages.paths import PAGES

# Windows takes these from its registry, where .js is often text/plain, and browsers will not run that.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
}


def serve_page(app: FastAPI, folder: Path) -> None:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    async def index() -> FileResponse:
        # It names this build's scripts, so a copy kept from before an upgrade would load nothing.
        return FileResponse(folder / "index.html", media_type="text/html", headers={"Cache-Control": "no-cache"})

    for path in PAGES:
        app.add_api_route(path, index, methods=["GET", "HEAD"], include_in_schema=False)
    for child in folder.iterdir():
        if child.is_dir():
            app.mount(f"/{child.name}", StaticFiles(directory=child))
