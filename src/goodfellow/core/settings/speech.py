"""Which services hear and speak for Kiosk."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator
from pydantic_settings import BaseSettings

from goodfellow.core.settings.values import WebAddress

_AnyCase = BeforeValidator(lambda name: str(name).strip().lower())


class SpeechSettings(BaseSettings):
    kiosk_hearing: Annotated[Literal["local", "google"], _AnyCase] = "local"
    google_speech_url: WebAddress = "https://speech.googleapis.com"

    kiosk_voice: Annotated[Literal["local", "browser", "cosyvoice", "server"], _AnyCase] = "local"
    cosyvoice_url: WebAddress = "http://127.0.0.1:50000"
    cosyvoice_sample: Path | None = None
