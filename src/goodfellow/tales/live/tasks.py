"""Work that goes on beside a story and ends with it, and bounded waits."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from goodfellow.core.errors import GoodfellowError
from goodfellow.tales.live.events import PageGoneError

T = TypeVar("T")

_FORESEEN = (GoodfellowError, PageGoneError)

logger = logging.getLogger(__name__)


class BackgroundTasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def begin(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Whoever needs the outcome takes it from the task. Only an unforeseen failure is logged."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    async def aclose(self) -> None:
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, _FORESEEN):
            logger.error("Work beside a story failed.", exc_info=error)


async def is_set_within(event: asyncio.Event, timeout_s: float) -> bool:
    """On Python 3.11, `asyncio.wait_for` loses a cancellation that comes just as the event is set."""
    with suppress(TimeoutError):
        async with asyncio.timeout(timeout_s):
            await event.wait()
    return event.is_set()


@asynccontextmanager
async def deadline(timeout_s: float, error: GoodfellowError) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(timeout_s):
            yield
    except TimeoutError:
        raise error from None
