"""The language, hearing and speech models: which they are, and whether they run here or on a server."""

from typing import Annotated

from pydantic import Field
from pydantic_settings import BaseSettings

from goodfellow.core.settings.values import ApiKey, Folder, WebAddress


class ModelSettings(BaseSettings):
    language_model: str = "smollm2-1.7b"
    hearing_model: str = "whisper-small"
    voice: str = "ljspeech-medium"

    use_gpu: bool = True
    models_folder: Folder | None = None
    hub_url: WebAddress = "https://huggingface.co"

    language_url: WebAddress | None = None
    language_key: ApiKey | None = None
    hearing_url: WebAddress | None = None
    hearing_key: ApiKey | None = None
    voice_url: WebAddress | None = None
    voice_key: ApiKey | None = None
    voice_model: str = "tts-1"
    model_server_seconds: Annotated[float, Field(gt=0, le=3600)] = 30
