"""Kiosk's console."""

from typing import Annotated

from pydantic import AfterValidator, SecretStr
from pydantic_settings import BaseSettings

from goodfellow.core.settings.values import web_address


def _webhook(address: SecretStr) -> SecretStr:
    # It is kept as written, since a last slash matters to some services.
    written = address.get_secret_value().strip()
    web_address(written)
    return SecretStr(written)


class ConsoleSettings(BaseSettings):
    staff_webhook_url: Annotated[SecretStr, AfterValidator(_webhook)] | None = None
