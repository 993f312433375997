"""Settings: the only reader of the environment."""

from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import platformdirs
from pydantic import AfterValidator, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from goodfellow.core.errors import InputError

_PREFIX = "GOODFELLOW_"


def _folder(path: Path) -> Path:
    # No shell expands the ~ in a quoted value or a service's configuration.
    try:
        path = path.expanduser().absolute()
    except RuntimeError as error:
        raise ValueError(f"no home folder is known for {path.parts[0]}") from error
    if path.is_file():
        raise ValueError(f"{path} is a file, not a folder")
    return path


def _web_address(address: str) -> str:
    parts = urlsplit(address)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("it must be an address that starts with http:// or https://")
    return address.rstrip("/")


Folder = Annotated[Path, AfterValidator(_folder)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, frozen=True, str_strip_whitespace=True)

    home: Folder = Field(default_factory=lambda: platformdirs.user_data_path("goodfellow", appauthor=False))
    cache: Folder = Field(default_factory=lambda: platformdirs.user_cache_path("goodfellow", appauthor=False))
    chromium: Path | None = None

    models_folder: Folder | None = None
    hub_url: Annotated[str, AfterValidator(_web_address)] = "https://huggingface.co"
    language_model: str = "smollm2-1.7b"
    hearing_model: str = "whisper-small"
    voice: str = "ljspeech-medium"


def wrong_setting(error: ValidationError) -> InputError | None:
    """The sentence for an error that `Settings()` raised, or None if something else raised it."""
    if error.title != Settings.__name__:
        return None
    first = error.errors()[0]
    reason = first["msg"].removeprefix("Value error, ")
    return InputError(f"The setting {_PREFIX}{str(first['loc'][0]).upper()} is wrong: {reason}.")
