"""What every runner offers: one order on one device. A framework adds only its own way of driving the steps."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator
from contextlib import aclosing

from goodfellow.core.errors import GoodfellowError
from goodfellow.kiosk.report import Reply, Report, Step
from goodfellow.kiosk.steps.run import OrderRun


class BaseAgent(ABC):
    def __init__(self, run: OrderRun) -> None:
        self._run = run

    @property
    def report(self) -> Report:
        return self._run.report

    async def run(self) -> Report:
        async for _ in self.stream():
            pass
        return self.report

    async def stream(self) -> AsyncGenerator[Step, None]:
        """Work until the order ends or needs a person. Only one stream may be open at a time."""
        try:
            # The person may answer while a framework is still winding down for the question.
            while self.report.status == "running":
                async with aclosing(self._steps()) as steps:
                    async for step in steps:
                        yield step
            await self._run.save()
        except GoodfellowError as error:
            await self._run.fail(error)
        except BaseException:
            # A framework may run ahead of its reader, so a reader that goes away must take the touches with it.
            self._run.stop()
            raise

    async def resume(self, reply: str, question_id: str | None = None) -> AsyncGenerator[Step, None]:
        """Answer the open question and work on. A reply that does not answer it leaves it open."""
        await self.say(reply, question_id)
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

    @abstractmethod
    def _steps(self) -> AsyncGenerator[Step, None]:
        """Drive the run's steps, from its route until that is no longer to go on."""
