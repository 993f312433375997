"""One order over HTTP: the agent, its latest screenshots, and the runs between its questions."""

import asyncio
import io
import logging
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass, field
from urllib.parse import quote
from uuid import uuid4

from ag_ui import core as ag
from PIL.Image import Image

from goodfellow.core.errors import GoodfellowError
from goodfellow.kiosk.report import Status, Step
from goodfellow.kiosk.routes.wire import Interrupt, Result, Session, Snapshot, WaitingHuman
from goodfellow.kiosk.runners.base import BaseAgent

MAX_SCREENSHOTS = 50
_ENDINGS = ("INTERRUPT", "FINISH", "FAIL")

_log = logging.getLogger(__name__)


@dataclass
class Run:
    """The work from an order or an answer up to the next question or the end."""

    steps: AsyncGenerator[Step, None]
    id: str = field(default_factory=lambda: str(uuid4()))


class Thread:
    def __init__(self, thread_id: str, agent: BaseAgent, release: Callable[[], Awaitable[None]]) -> None:
        self.id = thread_id
        self.screenshots: dict[str, bytes] = {}
        self._agent = agent
        self._release = release
        self._run: Run | None = None
        self._broken = False
        self._iteration = 0

    @property
    def status(self) -> Status:
        if self._run:
            return "running"
        return "failed" if self._broken else self._agent.report.status

    @property
    def session(self) -> Session:
        status = self.status
        return Session(
            thread_id=self.id, waiting_human=status == "needs_human", iteration=self._iteration, status=status
        )

    def begin(self, reply: str | None = None) -> Run:
        self._run = Run(self._agent.stream() if reply is None else self._agent.resume(reply))
        return self._run

    async def stop(self) -> None:
        if self.status in ("running", "needs_human"):
            self._agent.stop()
        if not self._run:
            await self._release()

    def abandon(self, run: Run) -> None:
        """Nobody is watching this run any more. If it has already asked its question, the order waits on."""
        if self._run is run:
            self._agent.stop()

    async def events(self, run: Run) -> AsyncGenerator[ag.BaseEvent, None]:
        held: Step | None = None
        failure: str | None = None
        try:
            yield ag.RunStartedEvent(thread_id=self.id, run_id=run.id)
            async with aclosing(run.steps):
                async for step in run.steps:
                    self._iteration = step.iteration
                    if held:
                        yield await self._snapshot(held)
                    # A last step is held back until the agent has said how things stand, so that it can tell that too.
                    held = step if step.action in _ENDINGS else None
                    if not held:
                        yield await self._snapshot(step)
        except GoodfellowError as error:
            failure = str(error)
        except Exception:
            _log.exception("An order failed")
            failure = "The order stopped on a fault in Goodfellow: the server's log has the details."
        finally:
            self._run = None
            self._broken = failure is not None or self._agent.report.status == "running"
            if self.status != "needs_human":
                await self._release()

        if failure is not None:
            yield ag.RunErrorEvent(message=failure)
            return
        ending = self._ending(run)
        if held:
            yield await self._snapshot(held)
        for event in ending:
            yield event

    def _ending(self, run: Run) -> list[ag.BaseEvent]:
        report, interrupt = self._agent.report, self._interrupt()
        result = Result(
            status=self.status, message=report.message, cart=report.cart, total=report.total, interrupt=interrupt
        )
        finished = ag.RunFinishedEvent(thread_id=self.id, run_id=run.id, result=result.model_dump(mode="json"))
        if not interrupt:
            if self.status == "aborted":
                finished.outcome = ag.RunFinishedCancelledOutcome()
            return [finished]
        finished.outcome = ag.RunFinishedInterruptOutcome(
            interrupts=[ag.Interrupt(id=run.id, reason=interrupt.reason, message=interrupt.question)]
        )
        waiting = WaitingHuman(thread_id=self.id, **interrupt.model_dump())
        return [ag.CustomEvent(name="waiting_human", value=waiting.model_dump(mode="json")), finished]

    def _interrupt(self) -> Interrupt | None:
        question = self._agent.report.question
        return Interrupt.asking(question) if question and self.status == "needs_human" else None

    async def _snapshot(self, step: Step) -> ag.StateSnapshotEvent:
        snapshot = Snapshot(
            status=self.status,
            iteration=step.iteration,
            thought=step.thought,
            action=step.action,
            box_2d=step.box_2d,
            interrupt=self._interrupt(),
            plan=step.plan,
            cart=step.cart,
            total=self._agent.report.total,
            screenshot_url=await self._keep(step.screenshot) if step.screenshot else None,
        )
        return ag.StateSnapshotEvent(snapshot=snapshot.model_dump(mode="json"))

    async def _keep(self, screenshot: Image) -> str:
        name = f"{uuid4().hex}.jpg"
        self.screenshots[name] = await asyncio.to_thread(_jpeg, screenshot)
        if len(self.screenshots) > MAX_SCREENSHOTS:
            del self.screenshots[next(iter(self.screenshots))]
        return f"/agent/session/{quote(self.id, safe='')}/screenshots/{name}"


def _jpeg(image: Image) -> bytes:
    encoded = io.BytesIO()
    image.convert("RGB").save(encoded, "JPEG", quality=85)
    return encoded.getvalue()
