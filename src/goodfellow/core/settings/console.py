"""Kiosk on a server: the staff webhooks, and how many orders run and are kept."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, NoDecode

from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.core.settings.devices import SHOP_ID
from goodfellow.core.settings.values import web_address

_WEBHOOK = re.compile(rf"(?:({SHOP_ID})\s*=\s*)?(.*)", re.DOTALL)
# An address may hold commas too, so an entry ends only where the next one's shop and scheme begin.
_NEXT_WEBHOOK = re.compile(rf"\n|[,;]\s*(?=(?:{SHOP_ID}\s*=\s*)?https?://)")


def _webhooks(listed: object) -> object:
    if not isinstance(listed, str):
        return listed
    webhooks: dict[str, str] = {}
    for entry in filter(None, (entry.strip(" \t\r,;") for entry in _NEXT_WEBHOOK.split(listed))):
        parts = _WEBHOOK.fullmatch(entry)
        assert parts
        shop, address = (parts[1] or LOCAL_OWNER).lower(), parts[2]
        # It is kept as written, since a last slash matters to some services.
        web_address(address)
        if webhooks.setdefault(shop, address) != address:
            raise ValueError(f"it gives the shop “{shop}” two addresses")
    return webhooks


class ConsoleSettings(BaseSettings):
    staff_webhook_url: Annotated[dict[str, SecretStr], NoDecode, BeforeValidator(_webhooks)] = Field(
        default_factory=dict
    )
    """By shop."""
    max_orders: Annotated[int, Field(ge=1, le=1000)] = 16
    max_orders_per_shop: Annotated[int, Field(ge=1, le=1000)] = 8
    keep_orders_hours: Annotated[int, Field(ge=1, le=24 * 365)] = 24
