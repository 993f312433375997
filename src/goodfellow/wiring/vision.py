"""From a policy's name and the configured vision models to the policy that decides a run."""

from typing import TYPE_CHECKING, Literal

from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings

if TYPE_CHECKING:
    from goodfellow.kiosk.policies.situation import Policy


def offered_models(settings: Settings) -> list[str]:
    """The first is used unless a request names another."""
    return list(getattr(settings, "vision_models", ()))


def policy_for(name: Literal["auto", "reader", "vlm"], settings: Settings, model: str | None = None) -> "Policy":
    """A policy for one run. Raises InputError if these settings cannot reach the model that it needs."""
    from goodfellow.kiosk.policies.reader import reader_policy

    if name == "vlm":
        raise InputError("The vlm policy needs a vision model: name one in GOODFELLOW_VISION_MODELS.")
    return reader_policy
