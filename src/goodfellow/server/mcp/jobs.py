"""An order or a menu scan as a background task, which goes on between one tool call and the next."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from uuid import uuid4

from goodfellow.core.errors import GoodfellowError
from goodfellow.kiosk import wording
from goodfellow.kiosk.policies.situation import Policy
from goodfellow.kiosk.report import Reply, Step
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.runners.base import BaseAgent
from goodfellow.kiosk.survey.run import Survey
from goodfellow.server.mcp.results import OpenQuestion, OrderState
from goodfellow.wiring.kiosk.agent import HeldKiosk

Holding = AbstractAsyncContextManager[HeldKiosk]
Progress = Callable[[Step], Awaitable[None]]

_log = logging.getLogger(__name__)


class Job(ABC):
    def __init__(self, holding: Holding) -> None:
        self.fault: str | None = None
        self.started_s = time.monotonic()
        self._step: Step | None = None
        self._news = asyncio.Event()
        self._task = asyncio.create_task(self._hold_and_work(holding))
        self._task.add_done_callback(lambda _: self._announce())

    @property
    def is_over(self) -> bool:
        """Whether it has let go of the kiosk."""
        return self._task.done()

    @abstractmethod
    async def give_up(self) -> None:
        """It then takes what it added out of the cart, and ends."""

    async def wait(self, most_s: float, progress: Progress | None = None) -> None:
        """Until it is over or needs a person, or the time is up."""
        told = self._step
        with suppress(TimeoutError):
            async with asyncio.timeout(most_s):
                while not (self.is_over or self._needs_a_person()):
                    await self._news.wait()
                    while progress and self._step and self._step is not told:
                        await progress(told := self._step)

    async def end_now(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    @abstractmethod
    async def _work(self, kiosk: HeldKiosk) -> None: ...

    def _needs_a_person(self) -> bool:
        return False

    def _tell(self, event: Step | Reply) -> None:
        if isinstance(event, Step):
            self._step = event
        self._announce()

    def _announce(self) -> None:
        self._news.set()
        self._news.clear()

    async def _hold_and_work(self, holding: Holding) -> None:
        try:
            async with holding as kiosk:
                await self._work(kiosk)
        except GoodfellowError as error:
            self.fault = str(error)
        except Exception:
            _log.exception("Work at a kiosk ended unexpectedly.")
            self.fault = "Goodfellow met a fault of its own, and the cart may hold part of the order."


class MenuScan(Job):
    """A walk through the categories, which opens no item."""

    def __init__(self, holding: Holding, request: Request) -> None:
        self.survey = Survey(request.device, pixels_only=request.pixels_only, opens_items=False)
        super().__init__(holding)

    async def give_up(self) -> None:
        self.survey.wind_up()

    async def _work(self, kiosk: HeldKiosk) -> None:
        async with self.survey.begun(kiosk.agent) as agent:
            await agent.run(on_event=self._tell)


class OrderJob(Job):
    def __init__(self, holding: Holding, request: Request, policy: Policy, patience_s: float) -> None:
        self.id = uuid4().hex[:12]
        self.request = request
        self._policy = policy
        self._patience_s = patience_s
        self._agent: BaseAgent | None = None
        self._was_spoken_to = asyncio.Event()
        super().__init__(holding)

    def state(self, reply: Reply | None = None) -> OrderState:
        named = {"order_id": self.id, "device": self.request.device, "reply": reply}
        if not self._agent or (self.fault and self._agent.report.status != "finished"):
            status = "failed" if self.fault else "aborted" if self.is_over else "running"
            message = self.fault or wording.remark("aborted" if self.is_over else "running", "en")
            return OrderState.model_validate(named | {"status": status, "message": message})
        report = self._agent.report
        asked = report.question and OpenQuestion(id=report.question_id or "", **report.question.model_dump())
        return OrderState.model_validate(report.model_dump() | named | {"question": asked})

    async def say(self, words: str, question_id: str) -> Reply:
        if not self._agent or self.is_over:
            return Reply(kind="stale", text=wording.phrase("stale", "en"))
        try:
            return await self._agent.say(words, question_id)
        finally:
            self._was_spoken_to.set()

    async def give_up(self) -> None:
        if not self._agent:
            await self.end_now()
        elif not self.is_over:
            try:
                await self._agent.abort()
            finally:
                self._was_spoken_to.set()

    async def stop(self) -> None:
        """No further touch is made."""
        if self._agent:
            self._agent.stop()
        await self.end_now()

    def _needs_a_person(self) -> bool:
        return self._agent is not None and self._agent.report.question is not None

    async def _work(self, kiosk: HeldKiosk) -> None:
        self._agent = agent = kiosk.agent(self.request, self._policy)
        while agent.report.status in ("running", "needs_human"):
            await agent.run(lambda _: self._await_words(agent), self._tell)

    async def _await_words(self, agent: BaseAgent) -> None:
        """They reach the agent by `say`. A question that nobody answers must not hold the kiosk for ever."""
        self._announce()
        try:
            async with asyncio.timeout(self._patience_s):
                await self._was_spoken_to.wait()
        except TimeoutError:
            await agent.abort()
        self._was_spoken_to.clear()
