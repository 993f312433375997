"""Kiosk's console."""

from pydantic_settings import BaseSettings

from goodfellow.core.settings.values import WebAddress


class ConsoleSettings(BaseSettings):
    staff_webhook_url: WebAddress | None = None
