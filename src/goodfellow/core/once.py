"""A lazy async value, which is made once for all who await it."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Once(Generic[T]):
    """The making goes on if a caller gives up, is tried again after a failure, and stops when `owner` closes."""

    def __init__(self, make: Callable[[], Coroutine[Any, Any, T]], owner: AsyncExitStack) -> None:
        self._make = make
        self._task: asyncio.Task[T] | None = None
        owner.push_async_callback(self._stop)

    def begin(self) -> asyncio.Task[T]:
        if not self._task:
            self._task = asyncio.create_task(self._make())
            self._task.add_done_callback(self._forget_if_failed)
        return self._task

    async def get(self) -> T:
        return await asyncio.shield(self.begin())

    def _forget_if_failed(self, task: asyncio.Task[T]) -> None:
        if task.cancelled() or task.exception():
            self._task = None

    async def _stop(self) -> None:
        if task := self._task:
            task.cancel()
            await asyncio.wait([task])
