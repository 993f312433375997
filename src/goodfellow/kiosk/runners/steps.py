"""A run's steps as a framework gets them."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING, Protocol

from goodfellow.kiosk.report import Route, Step

if TYPE_CHECKING:
    from goodfellow.kiosk.steps.run import OrderRun


class Steps(Protocol):
    """None of them raises, so a framework has nothing to retry, wrap or log. After a fault the route is "end"."""

    @property
    def sequence(self) -> Mapping[str, Callable[[], Awaitable[None]]]:
        """Look, decide, guard and act, by name and in that order."""

    async def route(self) -> Route:
        """It comes first, and after each sequence: "go_on" to the sequence, "ask" to pause, "end" to stop."""


class StepAdapter:
    def __init__(self, run: "OrderRun") -> None:
        self.sequence = {"look": self._look, "decide": self._decide, "guard": self._guard, "act": self._act}
        self._run = run
        self._cut_short: asyncio.Timeout | None = None
        self.begin()

    def begin(self) -> None:
        self.told: asyncio.Queue[Step | None] = asyncio.Queue()
        """It holds one step at most, since a step waits to be read before it is carried out."""
        self.fault: Exception | None = None
        self.last_route: Route = "go_on"
        self._is_abandoned = False

    def abandon(self) -> None:
        """Cancels the step that is under way, and lets the framework come to its end by its own route."""
        self._is_abandoned = True
        if self._cut_short and not self._cut_short.expired():
            self._cut_short.reschedule(0)

    async def route(self) -> Route:
        self.last_route = "end"
        await self._attempt(self._find_route)
        return self.last_route

    async def _look(self) -> None:
        await self._attempt(self._run.look)

    async def _decide(self) -> None:
        await self._attempt(self._run.decide)

    async def _guard(self) -> None:
        await self._attempt(self._guard_and_tell)

    async def _act(self) -> None:
        await self._attempt(self._run.act)

    async def _find_route(self) -> None:
        self.last_route = await self._run.route()

    async def _guard_and_tell(self) -> None:
        if step := await self._run.guard():
            self.told.put_nowait(step)
            await self.told.join()

    async def _attempt(self, step: Callable[[], Awaitable[None]]) -> None:
        if self.fault or self._is_abandoned:
            return
        try:
            async with asyncio.timeout(None) as self._cut_short:
                await step()
        except Exception as error:
            self.fault = error
        finally:
            self._cut_short = None
