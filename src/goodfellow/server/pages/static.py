"""Serving the built page."""

import mimetypes
import os
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.types import Scope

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
_FOR_GOOD = "private, max-age=31536000, immutable"


class _BuiltFiles(StaticFiles):
    """Sends the gzipped copy that the build has put beside a file, if the browser takes one."""

    def file_response(
        self, full_path: str | os.PathLike[str], stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        path = Path(full_path)
        gzipped = path.with_name(f"{path.name}.gz")
        if "gzip" in Headers(scope=scope).get("accept-encoding", "") and gzipped.is_file():
            # The media type is guessed from the name without its .gz.
            response = super().file_response(gzipped, gzipped.stat(), scope, status_code)
            response.headers["Content-Encoding"] = "gzip"
        else:
            response = super().file_response(path, stat_result, scope, status_code)
        response.headers["Vary"] = "Accept-Encoding"
        # The build names these for their content. Those in folders below keep their names from release to release.
        if os.sep not in self.get_path(scope):
            response.headers["Cache-Control"] = _FOR_GOOD
        return response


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
            app.mount(f"/{child.name}", _BuiltFiles(directory=child))
