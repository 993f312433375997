"""Settings: the only reader of the environment."""

from pathlib import Path

import platformdirs
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="GOODFELLOW_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("goodfellow", appauthor=False))
    cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("goodfellow", appauthor=False))
    chromium: Path | None = None

    models_folder: Path | None = None
    hub_url: str = "https://huggingface.co"
    language_model: str = "smollm2-1.7b"
    hearing_model: str = "whisper-small"
    voice: str = "ljspeech-medium"
