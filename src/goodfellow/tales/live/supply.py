"""Models that a story uses if they are there, and does without while they download."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Generic, TypeVar

from goodfellow.core.errors import ModelError

T = TypeVar("T")

Supply = Callable[[], Awaitable[T]]
"""Gives a model, or raises ModelError."""

STILL_COMING = "Some of Puck's models are still downloading, so for now Puck does without them."


class LazyModel(Generic[T]):
    """A Supply that waits for a model to load, but not for it to download."""

    def __init__(self, load: Callable[[], Coroutine[Any, Any, T]], is_on_disk: Callable[[], bool]) -> None:
        self._load = load
        self._is_on_disk = is_on_disk
        self._task: asyncio.Task[T] | None = None

    def send_for(self) -> asyncio.Task[T]:
        """Begin to load, unless that is under way or done. Only this tries again after a failure."""
        if not self._task or (self._task.done() and _failed(self._task)):
            self._task = asyncio.create_task(self._load())
            # Looking at the failure keeps asyncio from logging one that no story asked about.
            self._task.add_done_callback(_failed)
        return self._task

    async def __call__(self) -> T:
        task = self._task or self.send_for()
        if not (task.done() or self._is_on_disk()):
            raise ModelError(STILL_COMING)
        return await asyncio.shield(task)


def _failed(task: asyncio.Task[Any]) -> bool:
    return task.cancelled() or task.exception() is not None
