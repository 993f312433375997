"""The app that `goodfellow serve` runs."""

from fastapi import FastAPI

from goodfellow.server.app import AccessConfig, create_app
from goodfellow.server.model_routes import model_routes
from goodfellow.wiring.server import Services


def full_app(services: Services, access_config: AccessConfig) -> FastAPI:
    return create_app([model_routes(services.models), *services.routers], services.database, access_config)
