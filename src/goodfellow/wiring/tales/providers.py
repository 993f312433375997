"""The cloud services that Tales can use. Credentials only make one available: a grown-up must still choose it."""

import asyncio
import re
from functools import cache, partial
from typing import get_args

from fastapi import APIRouter

from goodfellow.core.errors import InputError, ModelError
from goodfellow.core.settings import Settings
from goodfellow.core.settings.values import secure_address
from goodfellow.store.database import Store
from goodfellow.tales.family.privacy.providers import Job, Providers
from goodfellow.tales.live.gemini.port import GeminiAccess, OpenSession
from goodfellow.tales.live.gemini.turn import LiveTimeouts
from goodfellow.tales.routes.grown_ups.providers import providers_router
from goodfellow.tales.routes.household import Households
from goodfellow.tales.routes.proxy import Vertex, proxy_router
from goodfellow.tales.studio.cloud.access import Access, VertexAccount
from goodfellow.wiring.google_cloud import access_tokens
from goodfellow.wiring.language import gemini_access

_VERTEX_LIVE_PATH = "/ws/google.cloud.aiplatform.v1beta1.LlmBidiService/BidiGenerateContent"


def open_providers(settings: Settings, store: Store) -> Providers:
    def lacking(job: Job) -> str | None:
        try:
            if job == "narrator":
                gemini_access(settings.model_id, settings)
            else:
                maker_access(job, settings)
        except InputError as error:
            return str(error)
        return None

    return Providers(store.preferences, {job: lacking(job) for job in get_args(Job)})


def maker_access(job: Job, settings: Settings) -> Access:
    """Raises InputError."""
    setting, model = {
        "pictures": ("IMAGE_MODEL_ID", settings.image_model_id),
        "video": ("VIDEO_MODEL_ID", settings.video_model_id),
        "music": ("LYRIA_MODEL_ID", settings.lyria_model_id),
    }[job]
    model = model.lower().removeprefix("models/")
    if not re.fullmatch(r"[a-z0-9][a-z0-9._-]*", model):
        raise InputError(f"The setting {setting} is wrong: it must be the id of one of Google's models.")
    if not (job == "video" and is_veo(model)):
        return Access(model, setting, *gemini_access(model, settings))
    project = settings.google_cloud_project or ""
    if not re.fullmatch(r"[a-z0-9][a-z0-9.:-]*", project):
        raise InputError("Only Vertex AI still serves Veo: set GOOGLE_CLOUD_PROJECT, or leave VIDEO_MODEL_ID unset.")
    location, address = _vertex_place(settings)
    return Access(model, setting, address, VertexAccount(project, location, access_tokens(settings, "Veo")))


def is_veo(model: str) -> bool:
    return model.startswith("veo")


def cloud_router(settings: Settings, households: Households) -> APIRouter:
    router = APIRouter()
    router.include_router(providers_router(households))
    router.include_router(proxy_router(cache(partial(_vertex, settings))))
    return router


def gemini_narrator(settings: Settings, providers: Providers, waits: LiveTimeouts | None = None) -> GeminiAccess:
    @cache
    def load() -> OpenSession:
        try:
            address, key = gemini_access(settings.model_id, settings)
        except InputError as error:
            raise ModelError(str(error)) from error
        from goodfellow.tales.live.gemini.adk_session import AdkSession, live_client

        return partial(AdkSession, live_client(address, key), settings.model_id, waits or LiveTimeouts())

    # ADK takes seconds to import.
    return GeminiAccess(partial(asyncio.to_thread, load), partial(providers.may_send, "narrator"))


def _vertex(settings: Settings) -> Vertex:
    if not settings.live_proxy:
        raise InputError("The proxy is off: it needs GOODFELLOW_LIVE_PROXY=true.")
    url = re.sub("^http", "ws", _vertex_place(settings)[1], flags=re.IGNORECASE) + _VERTEX_LIVE_PATH
    return Vertex(url, access_tokens(settings, "The proxy"))


def _vertex_place(settings: Settings) -> tuple[str, str]:
    """The region and its address."""
    location = settings.google_cloud_location.lower()
    if not re.fullmatch(r"[a-z0-9-]+", location):
        raise InputError("The setting GOOGLE_CLOUD_LOCATION is wrong: it must be a region, such as us-central1.")
    host = "aiplatform.googleapis.com" if location == "global" else f"{location}-aiplatform.googleapis.com"
    try:
        return location, secure_address(settings.google_vertex_base_url or f"https://{host}")
    except ValueError as error:
        raise InputError("The setting GOOGLE_VERTEX_BASE_URL is wrong: it must start with https://.") from error
