"""The vision models that may work a kiosk. No screenshot leaves the machine unless one is named here."""

from typing import Annotated

from pydantic import BeforeValidator, Field
from pydantic_settings import BaseSettings, NoDecode

from goodfellow.core.settings.values import WebAddress


def _names(listed: object) -> object:
    return tuple(dict.fromkeys(listed.replace(",", " ").split())) if isinstance(listed, str) else listed


class VisionSettings(BaseSettings):
    vision_models: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_names)] = ()
    vision_seconds: Annotated[float, Field(ge=1, le=600)] = 60
    agentcpm_url: WebAddress | None = None
