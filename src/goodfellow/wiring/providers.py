"""The cloud services that Tales can use. Credentials only make one available: a grown-up must still choose it."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import cache, partial
from pathlib import Path

from fastapi import APIRouter

from goodfellow.core.errors import InputError, ModelError, StorageError
from goodfellow.core.settings import Settings
from goodfellow.core.settings.values import agent_address
from goodfellow.store.database import Store
from goodfellow.tales.family.providers import Providers
from goodfellow.tales.live.gemini.port import Dial, Gemini
from goodfellow.tales.live.gemini.take import Waits
from goodfellow.tales.routes.providers import providers_router
from goodfellow.tales.routes.proxy import Vertex, proxy_router
from goodfellow.wiring.language import check_story_models, gemini_access

_VERTEX_LIVE_PATH = "/ws/google.cloud.aiplatform.v1beta1.LlmBidiService/BidiGenerateContent"


def open_providers(settings: Settings, store: Store) -> Providers:
    try:
        gemini_access(settings.model_id, settings)
    except InputError as error:
        return Providers(store.preferences, {"narrator": str(error)})
    return Providers(store.preferences, {"narrator": None})


def cloud_router(settings: Settings, providers: Providers) -> APIRouter:
    try:
        story_engine = check_story_models(settings)
    except InputError:
        story_engine = None
    router = APIRouter()
    router.include_router(providers_router(providers, story_engine))
    router.include_router(proxy_router(cache(partial(_vertex, settings))))
    return router


def gemini_narrator(settings: Settings, providers: Providers, waits: Waits | None = None) -> Gemini:
    @cache
    def load() -> Dial:
        try:
            address, key = gemini_access(settings.model_id, settings)
        except InputError as error:
            raise ModelError(str(error)) from error
        from goodfellow.tales.live.gemini.line import AdkLine, live_client

        return partial(AdkLine, live_client(address, key), settings.model_id, waits or Waits())

    async def is_chosen() -> bool:
        try:
            return await providers.chosen("narrator") == "google"
        except StorageError:
            return False

    # ADK takes seconds to import.
    return Gemini(partial(asyncio.to_thread, load), is_chosen)


def _vertex(settings: Settings) -> Vertex:
    if not (settings.live_proxy and settings.live_proxy_secret):
        raise InputError("The proxy is off: it needs GOODFELLOW_LIVE_PROXY=true and GOODFELLOW_LIVE_PROXY_SECRET.")
    location = settings.google_cloud_location.lower()
    if not re.fullmatch(r"[a-z0-9-]+", location):
        raise InputError("The setting GOOGLE_CLOUD_LOCATION is wrong: it must be a region, such as us-central1.")
    host = "aiplatform.googleapis.com" if location == "global" else f"{location}-aiplatform.googleapis.com"
    try:
        address = agent_address(settings.google_vertex_base_url or f"https://{host}")
    except ValueError as error:
        raise InputError("The setting GOOGLE_VERTEX_BASE_URL is wrong: it must start with https://.") from error
    url = re.sub("^http", "ws", address, flags=re.IGNORECASE) + _VERTEX_LIVE_PATH
    return Vertex(url, _access_token(settings), settings.live_proxy_secret.get_secret_value())


def _access_token(settings: Settings) -> Callable[[], Awaitable[str]]:
    from goodfellow.llm.vertex_tokens import ServiceAccount, token_on_cloud_run

    if settings.google_application_credentials:
        return ServiceAccount(Path(settings.google_application_credentials)).access_token
    if settings.k_service:
        return partial(token_on_cloud_run, settings.gce_metadata_host)
    raise InputError("The proxy has no credentials: set GOOGLE_APPLICATION_CREDENTIALS.")
