"""From MODEL_NAME or MODEL_NAME_FLASH to the model that it means."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from typing import TYPE_CHECKING

from pydantic import SecretStr

from goodfellow.core.errors import InputError
from goodfellow.core.once import Once
from goodfellow.core.settings import Settings
from goodfellow.core.settings.values import LOCAL_MODEL, web_address
from goodfellow.llm.remote import REPLY_TIMEOUT_S, Server
from goodfellow.wiring.loading import in_thread

if TYPE_CHECKING:
    from goodfellow.llm.gemini import GeminiModel
    from goodfellow.llm.openai_compatible import OpenAiCompatibleModel
    from goodfellow.llm.port import LanguageModel

LoadModel = Callable[[], Awaitable["LanguageModel"]]
MakeModel = Callable[[], "GeminiModel | OpenAiCompatibleModel"]

_OPENAI_ADDRESS = "https://api.openai.com/v1"
_GEMINI_TERMS = (
    "Gemini is switched on, so story topics and story text go to Google. Its terms (https://ai.google.dev/terms) "
    "forbid using it in a service that is aimed at, or likely to be used by, anyone under 18. For children, unset "
    "MODEL_NAME and MODEL_NAME_FLASH."
)


def is_gemini(name: str) -> bool:
    return name.startswith("gemini-")


def check_story_models(settings: Settings) -> str | None:
    """Any terms that must be shown. Raises InputError if these settings cannot reach a model that they name."""
    remote = [name for name in (settings.model_name, settings.model_name_flash) if name != LOCAL_MODEL]
    for name in remote:
        _maker(name, settings)
    return _GEMINI_TERMS if any(map(is_gemini, remote)) else None


def model_loader(name: str, settings: Settings, local: LoadModel, held: AsyncExitStack) -> LoadModel:
    async def load() -> "LanguageModel":
        model = await in_thread(_maker(name, settings))
        held.push_async_callback(model.aclose)
        return model

    return local if name == LOCAL_MODEL else Once(load, held).get


def gemini_access(name: str, settings: Settings) -> tuple[str, str]:
    """The address and the key. Raises InputError."""
    if not (key := _key(settings.google_api_key or settings.gemini_api_key, "GOOGLE_API_KEY")):
        raise InputError(f"The model {name} needs a key: set GOOGLE_API_KEY.")
    return _address(settings.google_gemini_base_url, "GOOGLE_GEMINI_BASE_URL"), key


def vision_maker(name: str, settings: Settings, *, is_agentcpm: bool) -> MakeModel:
    """Raises InputError. Only a name of OpenAI's own goes to OpenAI unless OPENAI_BASE_URL says so."""
    if is_gemini(name):
        return partial(_gemini, name, *gemini_access(name, settings), settings.vision_seconds)
    if is_agentcpm:
        setting, address, key = "GOODFELLOW_AGENTCPM_URL", settings.agentcpm_url, None
    else:
        setting, address = "OPENAI_BASE_URL", settings.openai_base_url
        key = _key(settings.openai_api_key, "OPENAI_API_KEY")
        if not address and name.startswith("gpt-"):
            if not key:
                raise InputError(f"The model {name} needs a key: set OPENAI_API_KEY.")
            address = _OPENAI_ADDRESS
    if not address:
        raise InputError(f"The vision model “{name}” needs a server: set {setting}.")
    server = Server(setting, is_strict=True)
    return partial(_openai_compatible, name, _address(address, setting), key, settings.vision_seconds, server)


def _maker(name: str, settings: Settings) -> MakeModel:
    if is_gemini(name):
        return partial(_gemini, name, *gemini_access(name, settings))
    if not settings.openai_base_url:
        raise InputError(
            f"The model “{name}” needs a server: set OPENAI_BASE_URL, or set MODEL_NAME and MODEL_NAME_FLASH to "
            f"{LOCAL_MODEL} or to a name that starts with gemini-."
        )
    address = _address(settings.openai_base_url, "OPENAI_BASE_URL")
    return partial(_openai_compatible, name, address, _key(settings.openai_api_key, "OPENAI_API_KEY"))


def _address(address: str, setting: str) -> str:
    try:
        return web_address(address)
    except ValueError as error:
        raise InputError(f"The setting {setting} is wrong: {error}.") from error


def _key(secret: SecretStr | None, setting: str) -> str | None:
    key = secret.get_secret_value().strip() if secret else ""
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"The setting {setting} is wrong: it holds characters that no key has.")
    return key or None


def _gemini(name: str, address: str, key: str, timeout_s: float = REPLY_TIMEOUT_S) -> "GeminiModel":
    from goodfellow.llm.gemini import GeminiModel

    return GeminiModel(name, address, key, timeout_s)


def _openai_compatible(
    name: str, address: str, key: str | None, timeout_s: float = REPLY_TIMEOUT_S, server: Server | None = None
) -> "OpenAiCompatibleModel":
    from goodfellow.llm.openai_compatible import OpenAiCompatibleModel

    return OpenAiCompatibleModel(name, address, key, timeout_s, server)
