"""The models' download status, for the page's progress bars."""

from fastapi import APIRouter

from goodfellow.weights.status import ModelStatus
from goodfellow.wiring.models import Models


def models_router(models: Models) -> APIRouter:
    router = APIRouter()

    @router.get("/api/models")
    def list_models() -> list[ModelStatus]:
        return models.statuses()

    return router
