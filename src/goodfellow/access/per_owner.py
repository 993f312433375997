"""What a server keeps in memory for each household or shop. A route that depends on it sees only its caller's."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import Generic, TypeVar

from goodfellow.access.caller import CurrentCaller
from goodfellow.core.once import Once

T = TypeVar("T")

MOST_IDLE = 256


class _Entry(Generic[T]):
    def __init__(self, opening: Callable[[], AbstractAsyncContextManager[T]]) -> None:
        self.stack = AsyncExitStack()
        self.users = 0
        self.value: T | None = None

        async def enter() -> T:
            self.value = value = await self.stack.enter_async_context(opening())
            return value

        self.opened = Once(enter, self.stack)


class PerOwner(Generic[T]):
    """Opens an owner's value when it is first needed, and closes the longest idle ones. `is_busy` keeps one open."""

    def __init__(
        self,
        open_for: Callable[[str], AbstractAsyncContextManager[T]],
        is_busy: Callable[[T], bool] = lambda _: False,
        most_idle: int = MOST_IDLE,
    ) -> None:
        self._open_for = open_for
        self._is_busy = is_busy
        self._most_idle = most_idle
        self._entries: OrderedDict[str, _Entry[T]] = OrderedDict()

    async def __call__(self, caller: CurrentCaller) -> AsyncIterator[T]:
        async with self.of(caller.owner_id) as value:
            yield value

    @asynccontextmanager
    async def of(self, owner_id: str) -> AsyncIterator[T]:
        entry = self._entries.get(owner_id) or _Entry(lambda: self._open_for(owner_id))
        is_new = owner_id not in self._entries
        self._entries[owner_id] = entry
        self._entries.move_to_end(owner_id)
        entry.users += 1
        try:
            if is_new:
                await self._close_longest_idle()
            yield await entry.opened.get()
        finally:
            entry.users -= 1

    async def aclose(self) -> None:
        entries, self._entries = self._entries, OrderedDict()
        await asyncio.gather(*(one.stack.aclose() for one in entries.values()))

    async def _close_longest_idle(self) -> None:
        idle = [owner_id for owner_id, entry in self._entries.items() if self._is_idle(entry)]
        closing = [self._entries.pop(owner_id) for owner_id in idle[: max(0, len(idle) - self._most_idle)]]
        for entry in closing:
            await entry.stack.aclose()

    def _is_idle(self, entry: _Entry[T]) -> bool:
        return not entry.users and (entry.value is None or not self._is_busy(entry.value))
