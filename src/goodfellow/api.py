"""Ordering at a kiosk from Python. Only the names in `__all__` are public."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Literal, TypedDict, Unpack

from pydantic import ValidationError

from goodfellow.core.errors import DeviceError, GoodfellowError, InputError, ModelError, SetupError, StorageError
from goodfellow.kiosk.order.model import Line, Question
from goodfellow.kiosk.report import Reply, Report, Step
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.runners.base import BaseAgent
from goodfellow.kiosk.runners.blocking import run_blocking

if TYPE_CHECKING:
    from goodfellow.core.settings import Settings

__all__ = [
    "BaseAgent",
    "DeviceError",
    "GoodfellowError",
    "InputError",
    "Line",
    "ModelError",
    "Options",
    "Question",
    "Reply",
    "Report",
    "SetupError",
    "Step",
    "StorageError",
    "open_order",
    "order",
]

_log = logging.getLogger(__name__)


class Options(TypedDict, total=False):
    """Each means what the option of that name means to `goodfellow kiosk order`, and has the same default."""

    device: str
    viewport: str | None
    answers: Sequence[str]
    checkout: Literal["ask", "stop", "press"]
    pixels_only: bool
    policy: Literal["auto", "reader", "vlm"]
    model: str | None
    runner: str | None
    pictures: bool
    """Whether each step carries a screenshot."""


class _Asked(Request):
    viewport: str | None = None
    runner: str | None = None


def order(
    text: str,
    *,
    on_question: Callable[[Question], str | None] | None = None,
    on_event: Callable[[Step | Reply], object] | None = None,
    **options: Unpack[Options],
) -> Report:
    """Work a kiosk up to its payment screen, and say how that went.

    `on_question` gives the person's words, or None to end as `needs_human`. Both callbacks run on the calling thread.
    """
    return run_blocking(open_order(text, **options), on_question, on_event)


@asynccontextmanager
async def open_order(text: str, **options: Unpack[Options]) -> AsyncIterator[BaseAgent]:
    """Hold the device for one order, which the agent's `run`, `stream` and `resume` carry out."""
    asked = _checked(text, options)
    # The libraries take a second or so to load, which must not hold up the caller's loop.
    settings = await asyncio.to_thread(_prepare)
    from goodfellow.wiring.kiosk import agent as kiosk

    async with kiosk.open_order(asked, settings, viewport=asked.viewport, runner=asked.runner) as agent:
        yield agent


def _checked(text: str, options: Options) -> _Asked:
    if unknown := sorted(options.keys() - Options.__annotations__.keys()):
        raise InputError(f"There is no option called {unknown[0]}: use {', '.join(Options.__annotations__)}.")
    try:
        return _Asked.model_validate({"text": text, **options})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"The argument {first['loc'][0]} is wrong: {first['msg']}.") from error


def _prepare() -> "Settings":
    from goodfellow.core.settings import load_settings

    settings = load_settings(_log.warning)
    import_module("goodfellow.wiring.kiosk.agent")
    return settings
