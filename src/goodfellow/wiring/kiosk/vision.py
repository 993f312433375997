"""From a policy's name and the configured vision models to the policy that decides a run."""

import asyncio
import pkgutil
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING, Literal

from goodfellow.core.errors import InputError
from goodfellow.core.plugins import plugin_names
from goodfellow.core.settings import Settings

if TYPE_CHECKING:
    from goodfellow.kiosk.policies.situation import Policy
    from goodfellow.kiosk.policies.vision.llm import BaseLLM
    from goodfellow.llm.port import LanguageModel
    from goodfellow.wiring.language import MakeModel

_SETTING = "GOODFELLOW_VISION_MODELS"
_OWN_CLASS = "python:"


def offered_models(settings: Settings) -> list[str]:
    """The first is used unless a request names another."""
    return list(settings.vision_models)


def policy_for(name: Literal["auto", "reader", "vlm"], settings: Settings, model: str | None = None) -> "Policy":
    """A policy for one run. Raises InputError if these settings cannot reach the model that it needs."""
    from goodfellow.kiosk.policies.reader import reader_policy

    offered = offered_models(settings)
    if not offered and (name == "vlm" or model):
        raise InputError(f"No vision model is configured: name one in {_SETTING}.")
    if model and model not in offered:
        raise InputError(f"“{model}” is not among the vision models in {_SETTING}: use {' or '.join(offered)}.")
    if name == "reader" or not offered:
        return reader_policy
    from goodfellow.kiosk.policies.vision.fallback import FallbackPolicy
    from goodfellow.kiosk.policies.vision.policy import VisionPolicy
    from goodfellow.kiosk.screen.pixels.reader import PixelReader

    policy = VisionPolicy(_llm(model or offered[0], settings), PixelReader(settings.cache), settings.vision_seconds)
    return policy if name == "vlm" else FallbackPolicy(policy)


def _llm(name: str, settings: Settings) -> "BaseLLM":
    from goodfellow.kiosk.policies.vision.agentcpm import AgentCpmLLM
    from goodfellow.kiosk.policies.vision.llm import ChatLLM
    from goodfellow.wiring.kiosk.plugin_models import added_llm
    from goodfellow.wiring.language import is_gemini, vision_maker

    if name.startswith(_OWN_CLASS):
        return _own_llm(name.removeprefix(_OWN_CLASS))
    provider, colon, model = name.partition(":")
    if colon and provider in plugin_names("model"):
        return added_llm(provider, model)
    is_agentcpm = "agentcpm" in name.lower()
    connect = partial(_connected, vision_maker(name, settings, is_agentcpm=is_agentcpm))
    return AgentCpmLLM(connect) if is_agentcpm else ChatLLM(connect, points_well=is_gemini(name))


def _own_llm(path: str) -> "BaseLLM":
    from goodfellow.kiosk.policies.vision.llm import BaseLLM

    try:
        llm = pkgutil.resolve_name(path)()
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise InputError(f"The vision model {path} in {_SETTING} could not be made: {error}.") from error
    if not isinstance(llm, BaseLLM):
        raise InputError(f"The vision model {path} in {_SETTING} is not a BaseLLM.")
    return llm


@asynccontextmanager
async def _connected(make: "MakeModel") -> AsyncIterator["LanguageModel"]:
    # Each SDK takes a second or so to import.
    async with aclosing(await asyncio.to_thread(make)) as model:
        yield model
