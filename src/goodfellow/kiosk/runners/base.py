"""`BaseAgent`: one order on one device. Each framework's subclass adds only its own way of driving the steps."""

import asyncio
import inspect
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import TYPE_CHECKING

from goodfellow.core.errors import GoodfellowError, InputError, SetupError
from goodfellow.core.plugins import cause_of
from goodfellow.core.telemetry import note, span
from goodfellow.kiosk.order.model import Question
from goodfellow.kiosk.report import Reply, Report, Step
from goodfellow.kiosk.runners.steps import StepAdapter, Steps

if TYPE_CHECKING:
    from goodfellow.kiosk.steps.run import OrderRun

OnQuestion = Callable[[Question], Awaitable[str | None]]
OnEvent = Callable[[Step | Reply], object]

MOST_TRIES_AT_A_QUESTION = 20
_WINDING_DOWN_S = 5


class BaseAgent(ABC):
    def __init__(self, run: "OrderRun") -> None:
        self._run = run
        self._steps = StepAdapter(run)
        self._is_streaming = False

    @abstractmethod
    async def drive(self, steps: Steps) -> None:
        """Start the framework's workflow, or resume it if it is paused, and return when it pauses or ends.

        This is all that a runner writes. It is given the same steps each time.
        """

    @property
    def report(self) -> Report:
        return self._run.report

    async def run(self, on_question: OnQuestion | None = None, on_event: OnEvent | None = None) -> Report:
        """Work until the order ends, or there is a question that `on_question` gives no answer to.

        The kiosk is kept awake while an answer is awaited. `on_event`, which may be async, is told each reply, and
        each step before it is carried out.
        """
        tell = on_event or (lambda event: None)
        await _tell_all(self.stream(), tell)
        tries: Counter[str | None] = Counter()
        while on_question and (asked := self.report).question and tries[asked.question_id] < MOST_TRIES_AT_A_QUESTION:
            tries[asked.question_id] += 1
            if (words := await self._awake_for(on_question, asked.question)) is None:
                break
            await _tell_all(self._resume_or_refuse(words, asked.question_id), tell)
        return self.report

    async def stream(self) -> AsyncGenerator[Step, None]:
        """Work until the order ends or needs a person. Closing the stream before then stops the order."""
        if self._is_streaming:
            raise InputError("This order is already being worked on: only one stream may be open at a time.")
        self._is_streaming = True
        try:
            # The person may answer while a framework is still winding down for the question.
            while self.report.status == "running":
                async with aclosing(self._driven()) as steps:
                    async for step in steps:
                        yield step
            await self._run.save()
        except GoodfellowError as error:
            await self._run.fail(error)
        except BaseException:
            self._run.stop()
            raise
        finally:
            self._is_streaming = False

    async def resume(self, words: str, question_id: str | None = None) -> AsyncGenerator[Step | Reply, None]:
        """Answer the open question and work on: first comes the reply, then the steps.

        Words that do not answer the question leave it open.
        """
        yield await self.say(words, question_id)
        async with aclosing(self.stream()) as steps:
            async for step in steps:
                yield step

    async def say(self, words: str, question_id: str | None = None) -> Reply:
        """Anything that the person says, at a question or while a stream runs. It is saved before this returns.

        Words with the id of a question that is no longer open do nothing.
        """
        return await self._run.say(words, question_id)

    async def abort(self) -> None:
        """Give the order up: the stream, or the next one, takes it out of the cart and ends as aborted."""
        await self._run.abort()

    def stop(self) -> None:
        """End the run as aborted at once: no further touch is made, and the cart stays as it is."""
        self._run.stop()

    async def keep_awake(self) -> bool:
        """Keep the kiosk from timing out until the open question is over. False if nobody answers in ten minutes."""
        return await self._run.keep_awake()

    async def _driven(self) -> AsyncGenerator[Step, None]:
        steps = self._steps
        steps.begin()
        told, driving = steps.told, asyncio.create_task(self._drive_or_blame())
        driving.add_done_callback(lambda _: told.put_nowait(None))
        try:
            while step := await told.get():
                yield step
                told.task_done()
        finally:
            if not driving.done():
                steps.abandon()
                await asyncio.wait([driving], timeout=_WINDING_DOWN_S)
                driving.cancel()
        driving.result()
        if steps.fault:
            raise steps.fault

    async def _drive_or_blame(self) -> None:
        steps, name = self._steps, type(self).__name__
        with span("kiosk.run", runner=name):
            try:
                await self.drive(steps)
            except Exception as error:
                steps.fault = steps.fault or SetupError(f"The runner {name} failed ({cause_of(error)}).")
            if steps.last_route == "go_on":
                steps.fault = steps.fault or SetupError(f"The runner {name} stopped before the order did.")
            note(outcome="failed" if steps.fault else self.report.status)

    async def _awake_for(self, on_question: OnQuestion, question: Question) -> str | None:
        waker = asyncio.create_task(self.keep_awake())
        try:
            return await on_question(question)
        finally:
            waker.cancel()
            # The run meets a lasting fault when it goes on, and tells of it.
            await asyncio.gather(waker, return_exceptions=True)

    async def _resume_or_refuse(self, words: str, question_id: str | None) -> AsyncGenerator[Step | Reply, None]:
        try:
            async with aclosing(self.resume(words, question_id)) as events:
                async for event in events:
                    yield event
        except InputError as error:
            yield Reply(kind="unclear", text=str(error))


async def _tell_all(events: AsyncGenerator[Step | Reply, None], tell: OnEvent) -> None:
    async with aclosing(events):
        async for event in events:
            if inspect.isawaitable(telling := tell(event)):
                await telling
