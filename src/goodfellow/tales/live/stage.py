"""What every part of a story shares: the way to the page, its timeouts, and its background work."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field

from goodfellow.core.errors import DeviceError, GoodfellowError, StorageError
from goodfellow.tales.live.events import Event, TroubleMet
from goodfellow.tales.live.tasks import BackgroundTasks, deadline
from goodfellow.tales.live.timeouts import Timeouts

Announce = Callable[[Event], Awaitable[None]]


@dataclass(frozen=True)
class Stage:
    announce: Announce
    timeouts: Timeouts
    tasks: BackgroundTasks = field(default_factory=BackgroundTasks)
    _reported: set[str] = field(default_factory=set)

    async def report(self, trouble: GoodfellowError) -> None:
        """Tell the grown-up, once, of something that the story goes on without."""
        if (message := str(trouble)) not in self._reported:
            self._reported.add(message)
            await self.announce(TroubleMet(message=message))

    def waiting_for_someone(self) -> AbstractAsyncContextManager[None]:
        """A story that nobody comes back to gives up its seat. It can still be resumed."""
        return deadline(self.timeouts.pause_s, DeviceError("Nobody came back for a long time, so Puck dozed off."))

    @asynccontextmanager
    async def going_on_unsaved(self) -> AsyncIterator[None]:
        try:
            yield
        except StorageError as error:
            await self.report(error)
