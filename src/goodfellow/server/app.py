"""The application: the given routes and the pages, behind sign-in and the limits."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib.metadata import version

from fastapi import APIRouter, FastAPI

from goodfellow.access.device_routes import device_router, session_router
from goodfellow.access.keyring import Keyring
from goodfellow.access.pin_routes import pin_router
from goodfellow.access.reach import Reach
from goodfellow.core.assets import asset
from goodfellow.core.settings import Settings
from goodfellow.server.error_handlers import add_error_handlers
from goodfellow.server.health import HEALTH_PATH, health
from goodfellow.server.middleware.authentication import Authentication
from goodfellow.server.middleware.caller_cache import TRUSTED_FOR_S, CallerCache
from goodfellow.server.middleware.limits import CallerLimits, RequestLimits
from goodfellow.server.middleware.same_origin import SameOriginOnly
from goodfellow.server.openapi import complete_description
from goodfellow.server.pages.pairing import pairing_router
from goodfellow.server.pages.static import serve_page
from goodfellow.store.database import Database

MAX_BODY_BYTES = 64 * 1024


@dataclass(frozen=True)
class AccessConfig:
    """What decides who gets in."""

    settings: Settings = field(default_factory=Settings)
    reach: Reach = field(default_factory=Reach)
    authority: bytes | None = None
    """The certificate that a device on the local network may choose to trust."""
    trusted_for_s: float = TRUSTED_FOR_S


def create_app(routers: Iterable[APIRouter], database: Database, access_config: AccessConfig | None = None) -> FastAPI:
    # The interactive docs would load their scripts from a CDN.
    app = FastAPI(
        title="Goodfellow", version=version("goodfellow"), docs_url=None, redoc_url=None, max_body_size=MAX_BODY_BYTES
    )
    add_error_handlers(app)
    complete_description(app)
    app.add_api_route(HEALTH_PATH, health)
    _add_access_control(app, database, access_config or AccessConfig())
    for router in routers:
        app.include_router(router)
    serve_page(app, asset("page/index.html").parent)
    return app


def _add_access_control(app: FastAPI, database: Database, access_config: AccessConfig) -> None:
    settings, reach = access_config.settings, access_config.reach
    keyring = Keyring(database.engine, settings.operator_token.get_secret_value() if settings.operator_token else None)
    callers = CallerCache(keyring, access_config.trusted_for_s)
    app.state.engine = database.engine
    app.include_router(pin_router())
    app.include_router(pairing_router(access_config.authority))
    app.include_router(session_router(database.engine, keyring, reach, settings))
    app.include_router(device_router(keyring, reach, settings, callers.forget))
    # A request meets the last of these first.
    app.add_middleware(CallerLimits, settings.requests_per_minute, settings.open_per_caller)
    app.add_middleware(Authentication, callers)
    app.add_middleware(RequestLimits)
    app.add_middleware(SameOriginOnly, reach)
