"""Settings: the only reader of the environment."""

from collections.abc import Callable
from pathlib import Path

import platformdirs
from pydantic import AliasChoices, Field, ValidationError
from pydantic_settings import SettingsConfigDict

from goodfellow.core.errors import InputError
from goodfellow.core.settings.access import AccessSettings
from goodfellow.core.settings.cloud import CloudSettings
from goodfellow.core.settings.console import ConsoleSettings
from goodfellow.core.settings.devices import DeviceSettings
from goodfellow.core.settings.env_file import PREFIX, adopt_env_file
from goodfellow.core.settings.models import ModelSettings
from goodfellow.core.settings.runners import RunnerSettings
from goodfellow.core.settings.speech import SpeechSettings
from goodfellow.core.settings.storage import StorageSettings
from goodfellow.core.settings.stories import StorySettings
from goodfellow.core.settings.telemetry import TelemetrySettings
from goodfellow.core.settings.values import Folder
from goodfellow.core.settings.vision import VisionSettings


class Settings(
    ModelSettings,
    StorySettings,
    CloudSettings,
    DeviceSettings,
    VisionSettings,
    SpeechSettings,
    ConsoleSettings,
    AccessSettings,
    StorageSettings,
    TelemetrySettings,
    RunnerSettings,
):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True, str_strip_whitespace=True)

    home: Folder = Field(default_factory=lambda: platformdirs.user_data_path("goodfellow", appauthor=False))
    cache: Folder = Field(default_factory=lambda: platformdirs.user_cache_path("goodfellow", appauthor=False))
    chromium: Path | None = None


def variable_names() -> set[str]:
    names: set[str] = set()
    for name, field in Settings.model_fields.items():
        alias = field.validation_alias or PREFIX + name.upper()
        names.update(map(str, alias.choices if isinstance(alias, AliasChoices) else [alias]))
    return names


def read_env_file() -> list[str]:
    """Call once, before `Settings()`. Gives a sentence for each thing that looks like a mistake."""
    return adopt_env_file(variable_names())


def load_settings(warn: Callable[[str], object]) -> Settings:
    """For the start of a program: takes in the .env file, and raises InputError for a wrong setting."""
    for mistake in read_env_file():
        warn(mistake)
    try:
        return Settings()
    except ValidationError as error:
        raise wrong_setting(error) from None


def wrong_setting(error: ValidationError) -> InputError:
    """The sentence for an error that `Settings()` raised."""
    first = error.errors()[0]
    reason = first["msg"].removeprefix("Value error, ")
    name = str(first["loc"][0]).upper()
    return InputError(f"The setting {name if name in variable_names() else PREFIX + name} is wrong: {reason}.")
