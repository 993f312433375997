"""Sharing the orders out among kiosks that work side by side, and giving up on one that keeps failing."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from goodfellow.core.errors import GoodfellowError
from goodfellow.kiosk.check.cases import Case
from goodfellow.kiosk.check.kiosks import KioskUnderTest
from goodfellow.kiosk.check.results import Frame, Result, Results
from goodfellow.kiosk.check.tester import KioskTester

ANY_DEVICE = "any device"
_FAULTS_TO_GIVE_UP = 2
_STOPPED = "The check was stopped before this order was done."

Progress = Callable[[Result, int, int], None]
"""Is told each result, how many there now are, and how many were planned."""


@dataclass(frozen=True)
class Plan:
    is_shared: bool = False
    """Whether each order runs once, on whichever kiosk is free, and not on every kiosk."""
    most_at_once: int = 2
    idle_wait_s: float = 0


class Scheduler:
    def __init__(self, results: Results, kiosks: Sequence[KioskUnderTest], plan: Plan, tell: Progress) -> None:
        self._results = results
        self._kiosks = kiosks
        self._plan = plan
        self._tell = tell
        shared = deque(results.cases)
        self._queues = {kiosk.name: shared if plan.is_shared else deque(results.cases) for kiosk in kiosks}
        self._testers = {kiosk.name: KioskTester(kiosk, results.notes, plan.idle_wait_s) for kiosk in kiosks}
        self._faults = dict.fromkeys(self._queues, 0)
        """How many of each kiosk's latest orders met one."""

    @property
    def planned(self) -> int:
        return len(self._results.cases) * (1 if self._plan.is_shared else len(self._kiosks))

    async def run(self) -> None:
        """However it ends, each order that was planned has a result."""
        seats = asyncio.Semaphore(self._plan.most_at_once)
        try:
            # A kiosk that dies may hand its order back after the others have run out.
            while working := [kiosk for kiosk in self._kiosks if self._has_work(kiosk)]:
                async with asyncio.TaskGroup() as group:
                    for kiosk in working:
                        group.create_task(self._work(kiosk, seats))
        finally:
            self._account_for_the_rest()

    def _has_work(self, kiosk: KioskUnderTest) -> bool:
        return bool(self._queues[kiosk.name]) and self._is_alive(kiosk.name)

    def _is_alive(self, name: str) -> bool:
        return self._faults[name] < _FAULTS_TO_GIVE_UP

    async def _work(self, kiosk: KioskUnderTest, seats: asyncio.Semaphore) -> None:
        while self._has_work(kiosk):
            async with seats:
                if self._has_work(kiosk):
                    await self._try(kiosk, self._queues[kiosk.name].popleft())

    async def _try(self, kiosk: KioskUnderTest, case: Case) -> None:
        tester, result = self._testers[kiosk.name], None
        try:
            async with kiosk.open() as opened:
                await tester.prepare(opened, case)
                result, frames = await tester.order(opened, case)
                self._conclude(result, frames)
                await tester.finish(opened, result, len(frames))
        except GoodfellowError as error:
            if result is None:
                self._conclude_unbegun(Result(case, kiosk.name, "fault", str(error)))
            elif result.outcome != "fault":
                self._trouble(kiosk.name, str(error))
        except BaseException:
            if result is None:
                self._queues[kiosk.name].appendleft(case)
            raise

    def _conclude_unbegun(self, fault: Result) -> None:
        """An order that a kiosk never began can go to another, with no risk of ordering twice."""
        others = [name for name in self._queues if name != fault.device and self._is_alive(name)]
        if self._plan.is_shared and others:
            self._faults[fault.device] = _FAULTS_TO_GIVE_UP
            self._trouble(fault.device, fault.message)
            self._queues[fault.device].appendleft(fault.case)
        else:
            self._conclude(fault, [])

    def _conclude(self, result: Result, frames: list[Frame]) -> None:
        self._faults[result.device] = self._faults[result.device] + 1 if result.outcome == "fault" else 0
        if not self._is_alive(result.device):
            self._trouble(result.device, result.message)
        self._results.add(result, frames)
        self._tell(result, len(self._results), self.planned)

    def _trouble(self, device: str, message: str) -> None:
        if (trouble := f"{device}: {message}") not in self._results.troubles:
            self._results.troubles.append(trouble)

    def _account_for_the_rest(self) -> None:
        is_any_alive = any(map(self._is_alive, self._queues))
        for name, queue in self._queues.items():
            is_stopped = is_any_alive if self._plan.is_shared else self._is_alive(name)
            why = _STOPPED if is_stopped else "The device was given up after its faults."
            while queue:
                self._results.add(Result(queue.popleft(), ANY_DEVICE if self._plan.is_shared else name, "not_run", why))
