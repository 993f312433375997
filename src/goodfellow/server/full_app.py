"""The app that `goodfellow serve` runs."""

from fastapi import FastAPI

from goodfellow.server.app import AccessConfig, create_app
from goodfellow.server.model_routes import models_router
from goodfellow.wiring.server import Services


def full_app(services: Services, access_config: AccessConfig) -> FastAPI:
    return create_app([models_router(services.models), *services.routers], services.database, access_config)
