"""The application: both apps' routes and the page, behind one guard."""

from collections.abc import Iterable
from importlib.metadata import version

from fastapi import APIRouter, FastAPI

from goodfellow.core.assets import asset
from goodfellow.server.page import serve_page
from goodfellow.server.refusals import explain_refusals
from goodfellow.server.same_origin import SameOriginOnly

MAX_BODY_BYTES = 64 * 1024


def create_app(routers: Iterable[APIRouter]) -> FastAPI:
    # The interactive docs would load their scripts from a CDN.
    app = FastAPI(
        title="Goodfellow", version=version("goodfellow"), docs_url=None, redoc_url=None, max_body_size=MAX_BODY_BYTES
    )
    app.add_middleware(SameOriginOnly)
    explain_refusals(app)

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    for router in routers:
        app.include_router(router)
    serve_page(app, asset("page/index.html").parent)
    return app
