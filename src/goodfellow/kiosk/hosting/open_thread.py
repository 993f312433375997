"""An order whose agent is open. It works in a task of its own, whether or not anyone is watching."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import aclosing, contextmanager
from typing import TYPE_CHECKING

from fastapi import HTTPException

from goodfellow.core.errors import GoodfellowError, StorageError
from goodfellow.kiosk.hosting.context import ShopContext
from goodfellow.kiosk.hosting.event_log import EventLog
from goodfellow.kiosk.hosting.stored_orders import StoredOrders, ended, is_over
from goodfellow.kiosk.report import Reply, Report, Step
from goodfellow.kiosk.request import Request
from goodfellow.store.kiosk.holds import HoldLostError

if TYPE_CHECKING:
    from goodfellow.kiosk.runners.base import BaseAgent

WITHHELD = "•••"
GRACE_S = 5

_ENDINGS = ("INTERRUPT", "FINISH", "FAIL")
_OUR_FAULT = "The order stopped on a fault in Goodfellow: the server's log has the details."

_log = logging.getLogger(__name__)


def check_not_too_late(report: Report, question_id: str | None) -> None:
    """Refuses words that have come too late."""
    if is_over(report):
        raise HTTPException(409, "This order has ended, so it is not waiting for an answer: start a new one.")
    if question_id is not None and question_id != report.question_id:
        raise HTTPException(409, "That question is no longer open, so the answer was not used.")


class OpenThread:
    def __init__(
        self,
        agent: "BaseAgent",
        request: Request,
        log: EventLog,
        context: ShopContext,
        release: Callable[[], Awaitable[None]],
    ) -> None:
        self.request = request
        self.log = log
        self.is_cut_short = False
        """Whether it came to an end that could not be saved."""
        self._agent = agent
        self._context = context
        self._release = release
        self._turn = asyncio.Lock()
        """Held by whatever begins or ends a run, so that words fall wholly in one run or the next."""
        self._has_news = asyncio.Event()
        self._times_addressed = 0
        self._wakers: dict[str | None, asyncio.Task[None]] = {}
        self._is_leaving = self._is_closing = False
        self.task = asyncio.create_task(self._run())

    @property
    def report(self) -> Report:
        return self._agent.report

    @property
    def is_leaving(self) -> bool:
        return self._is_leaving or is_over(self.report)

    async def say(self, words: str, question_id: str | None, run_id: str | None) -> Reply:
        async with self._turn:
            question = self.report.question
            self._check(question_id)
            if question and self.log.run_id:
                raise HTTPException(409, "A question is just being asked, which these words cannot be the answer to.")
            with self._closed_unless_saved():
                reply = await self._agent.say(words, question_id)
            self._times_addressed += 1
            self._has_news.set()
            self.log.note_heard(WITHHELD if question and question.topic == "detail" else words)
            await self.log.begin_run(run_id)
            # A question that stays open is said again as the run ends.
            still_open = self.report.question
            if text := reply.text.removesuffix(still_open.text if still_open else "").strip():
                await self.log.speak(text, self.report.language)
            return reply

    async def abort(self, question_id: str | None = None, run_id: str | None = None) -> None:
        async with self._turn:
            self._check(question_id)
            with self._closed_unless_saved():
                await self._agent.abort()
            self._has_news.set()
            await self.log.begin_run(run_id)
            if self.report.status == "running":
                await self.log.speak(self.report.message, self.report.language)

    async def stop(self) -> None:
        self._agent.stop()
        await self.leave()

    async def leave(self) -> None:
        """Close the agent. An order that waits goes on waiting, in the store, and one under way is stopped."""
        if self.report.status == "running":
            self._agent.stop()
        self._is_leaving = True
        self._has_news.set()
        # A touch under way may finish, but a model that is still thinking is not waited for.
        if not (await asyncio.wait([self.task], timeout=GRACE_S))[0]:
            self._cut_off()
            await asyncio.wait([self.task])

    def _cut_off(self) -> None:
        self._is_leaving = True
        # Cancelled while it is being saved, a stop would be lost, and the order taken up again.
        if not self._is_closing:
            self.task.cancel()

    def _check(self, question_id: str | None) -> None:
        check_not_too_late(self.report, question_id)
        if self._is_leaving:
            raise HTTPException(503, "This order was just being put away: try again.")

    @contextmanager
    def _closed_unless_saved(self) -> Iterator[None]:
        """An agent that has heard what the store has not is closed, so that the question can be answered again."""
        try:
            yield
        except StorageError:
            if not self.log.run_id:
                self._cut_off()
            raise

    async def _leave_if_taken_over(self) -> None:
        await self.log.hold.lost.wait()
        await self.leave()

    async def _run(self) -> None:
        fault, watching = None, asyncio.create_task(self._leave_if_taken_over())
        try:
            try:
                await self._work_and_wait()
            except GoodfellowError as error:
                fault = str(error)
            except Exception:
                _log.exception("An order failed")
                fault = _OUR_FAULT
            finally:
                watching.cancel()
                await self._close(fault)
        except HoldLostError:
            _log.warning("An order has passed to another server, since this one was silent for too long.")
        except Exception as error:
            is_ours = not isinstance(error, GoodfellowError)
            _log.error("The end of an order could not be saved. %s", "" if is_ours else error, exc_info=is_ours)
            self.is_cut_short = True
        finally:
            self.log.abandon(is_cut_short=self.is_cut_short)
            await self._context.holds.release(self.log.hold)

    async def _work_and_wait(self) -> None:
        while not is_over(self.report):
            await self._work()
            async with self._turn:
                # The person may have spoken, or stopped the order, while the agent was winding down.
                if self.report.status != "needs_human":
                    continue
                if self.log.run_id:
                    await self.log.end_run(self.report)
                self._has_news.clear()
            if self._is_leaving:
                return
            if (asked := self.report.question_id) not in self._wakers:
                self._wakers[asked] = asyncio.create_task(self._keep_awake(asked))
            await self._has_news.wait()

    async def _work(self) -> None:
        held: Step | None = None
        async with aclosing(self._agent.stream()) as steps:
            async for step in steps:
                # An answer's run must have begun before its first step is told.
                async with self._turn:
                    if held:
                        await self.log.step(held, self.report, is_last=False)
                    # A last step is held back until the agent has said how things stand, so that it can tell that too.
                    held = step if step.action in _ENDINGS else None
                    if not held:
                        await self.log.step(step, self.report, is_last=False)
        if held:
            await self.log.step(held, self.report, is_last=True)

    async def _keep_awake(self, asked: str | None) -> None:
        """For as long as the person shows that they are still there. If they have gone, the cart is emptied."""
        try:
            addressed = None
            while addressed != self._times_addressed:
                addressed = self._times_addressed
                if await self._agent.keep_awake():
                    return
            await self.abort(asked)
        except HTTPException:
            pass  # They spoke at the last moment.
        except GoodfellowError as error:
            _log.warning("An order that was left unanswered could not be given up. %s", error)
            self._has_news.set()
        finally:
            del self._wakers[asked]

    async def _close(self, fault: str | None) -> None:
        self._is_leaving = self._is_closing = True
        if wakers := list(self._wakers.values()):
            for waker in wakers:
                waker.cancel()
            await asyncio.wait(wakers)
        async with self._turn:
            # The device is let go first, so that whoever hears of the end can begin the next order at once.
            await self._release()
            report = self._context.redacted(ended(self.report, fault) if fault else self.report, self.request.device)
            if is_over(report):
                # The agent's own last save may have failed, and an order that is told as ended must not be taken up.
                await StoredOrders(self._context.store).end(self.log.thread_id, self.log.hold, report)
                await self.log.end_run(report)
