"""The application: both apps' routes and the page."""

from collections.abc import Iterable
from importlib.metadata import version

from fastapi import APIRouter, FastAPI

from goodfellow.core.assets import asset
from goodfellow.server.page import serve_page
from goodfellow.server.refusals import explain_refusals

MAX_BODY_BYTES = 64 * 1024


def create_app(routers: Iterable[APIRouter]) -> FastAPI:
    # The interactive docs would load their scripts from a CDN.
    app = FastAPI(
        title="Goodfellow", version=version("goodfellow"), docs_url=None, redoc_url=None, max_body_size=MAX_BODY_BYTES
    )
    explain_refusals(app)
    for router in routers:
        app.include_router(router)
    serve_page(app, asset("page/index.html").parent)
    return app
