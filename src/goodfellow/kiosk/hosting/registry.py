"""Which server has each of a shop's orders, and what becomes of one whose server has died.

Only the server with a thread's hold changes that thread. Calls about one thread must come one at a time.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from datetime import timedelta
from typing import TYPE_CHECKING, NamedTuple

from fastapi import HTTPException

from goodfellow.core.errors import GoodfellowError, InputError
from goodfellow.kiosk.devices.port import DeviceBusyError
from goodfellow.kiosk.hosting.capacity import Capacity
from goodfellow.kiosk.hosting.context import ShopContext
from goodfellow.kiosk.hosting.event_log import EventLog
from goodfellow.kiosk.hosting.holds import POLL_S, HeldElsewhereError
from goodfellow.kiosk.hosting.open_thread import OpenThread
from goodfellow.kiosk.hosting.stored_orders import StoredOrder, StoredOrders, ended, is_over
from goodfellow.kiosk.report import Report
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.wire.agent import Session
from goodfellow.store.kiosk.runs import THREAD_HOLD

if TYPE_CHECKING:
    from goodfellow.kiosk.runners.base import BaseAgent

RESUME_WITHIN = timedelta(minutes=2)
"""Any later, and someone else may be standing at the kiosk."""
WAIT_AT_MOST = timedelta(days=1)

OpenAgent = Callable[[str, Request | None], AbstractAsyncContextManager["BaseAgent"]]
"""Starts the request on a thread, or with none, restores the thread."""
LetterReader = Callable[[str], Awaitable[str]]

_INTERRUPTED = "The server stopped in the middle of this order: check the kiosk's cart before ordering again."

_log = logging.getLogger(__name__)


class FoundThread(NamedTuple):
    """A thread as it stands, on whichever server."""

    log: EventLog
    report: Report
    request: Request
    other_holder: str | None = None
    """If another server has it."""

    @property
    def session(self) -> Session:
        # A question is open only once it has been told.
        status = "running" if self.report.question and self.log.run_id else self.report.status
        return Session(
            thread_id=self.log.thread_id,
            waiting_human=status == "needs_human",
            iteration=self.report.iteration,
            status=status,
        )


def hold_name(thread_id: str) -> str:
    return THREAD_HOLD + thread_id


class ThreadRegistry:
    """Finds threads, opens their agents on this server, and recovers those that a dead server left."""

    def __init__(
        self, open_agent: OpenAgent, context: ShopContext, capacity: Capacity, reader_for: Callable[[str], LetterReader]
    ) -> None:
        self.stored_orders = StoredOrders(context.store)
        self._open_agent = open_agent
        self._context = context
        self._capacity = capacity
        self._reader_for = reader_for
        self._open: dict[str, OpenThread] = {}
        self._cut_short: set[str] = set()
        """Threads whose watchers were told of an end that could not be saved, and which must not go on."""

    @property
    def is_busy(self) -> bool:
        return bool(self._open or self._cut_short)

    def opened(self, thread_id: str) -> OpenThread | None:
        return self._open.get(thread_id)

    async def find(self, thread_id: str) -> FoundThread | None:
        while not (found := await self._find_open(thread_id)):
            # In this order, an end that is on record with no holder has been told in the log too.
            if not (stored := await self.stored_orders.find(thread_id)):
                return None
            holder = await self._context.holds.holder_of(hold_name(thread_id))
            log, report = await EventLog.load(thread_id, self._context), stored.record.report
            is_settled = not is_over(report) if holder else not (log.run_id or _is_neglected(stored))
            if is_settled:
                if holder or is_over(report):  # Another server has seen to it.
                    self._cut_short.discard(thread_id)
                return FoundThread(log, report, stored.record.request, holder)
            if not holder:
                with suppress(HeldElsewhereError):
                    async with self.holding(thread_id) as (_, found):
                        return found
            await asyncio.sleep(POLL_S / 2)
        return found

    @asynccontextmanager
    async def holding(self, thread_id: str) -> AsyncIterator[tuple[EventLog, FoundThread | None]]:
        """The thread, for this server to change, with a dead one's work seen to. Raises HeldElsewhereError."""
        if found := await self._find_open(thread_id):
            yield found.log, found
            return
        hold = await self._context.holds.take(hold_name(thread_id))
        try:
            stored = await self.stored_orders.claim(thread_id, hold)
            log = await EventLog.load(thread_id, self._context, hold)
            yield log, stored and FoundThread(log, await self._recover(log, stored), stored.record.request)
        finally:
            if not hold.on_letter:  # Or else an open thread has it now.
                await self._context.holds.release(hold)

    async def open(
        self, log: EventLog, request: Request, *, is_new: bool = False, run_id: str | None = None
    ) -> OpenThread:
        """Starts the request, or restores its order. The log's hold passes to the thread."""
        owner_id, thread_id = self._context.store.owner_id, log.thread_id
        await self._capacity.evict_if_full(owner_id)
        async with AsyncExitStack() as held:
            agent = await self._agent_in(held, thread_id, request, is_new=is_new)
            try:
                if agent.report.status == "running":
                    await log.begin_run(run_id, device=request.device if is_new else None)
                if self._capacity.is_closed:
                    raise HTTPException(503, "The server is shutting down.")
            except BaseException:
                if is_new:  # Or else an order that was refused would be taken up later.
                    agent.stop()
                raise
            thread = OpenThread(agent, request, log, self._context, held.pop_all().aclose)
        log.hold.on_letter = self._reader_for(thread_id)
        self._open[thread_id] = thread
        self._capacity.admit((owner_id, thread_id), thread)
        thread.task.add_done_callback(lambda _: self._forget(thread))
        return thread

    async def end(self, log: EventLog, report: Report) -> Report:
        """An order that has no open agent."""
        await self.stored_orders.end(log.thread_id, log.hold, report)
        await log.end_run(report)
        return report

    async def _find_open(self, thread_id: str) -> FoundThread | None:
        if thread := self._open.get(thread_id):
            if not thread.is_leaving:
                return FoundThread(thread.log, thread.report, thread.request)
            await asyncio.wait([thread.task])
        return None

    def _forget(self, thread: OpenThread) -> None:
        del self._open[thread.log.thread_id]
        if thread.is_cut_short:
            self._cut_short.add(thread.log.thread_id)

    async def _agent_in(self, held: AsyncExitStack, thread_id: str, request: Request, *, is_new: bool) -> "BaseAgent":
        try:
            return await held.enter_async_context(self._open_agent(thread_id, request if is_new else None))
        except GoodfellowError as error:
            status = 409 if isinstance(error, DeviceBusyError) else 422 if isinstance(error, InputError) else 503
            raise HTTPException(status, self._context.redact(str(error), request.device)) from error

    async def _recover(self, log: EventLog, stored: StoredOrder) -> Report:
        report = stored.record.report
        if log.thread_id in self._cut_short and not is_over(report):
            report = await self.end(log, ended(report, _INTERRUPTED))
        elif report.status == "running":
            report = await self._resume(log, stored) or await self.end(log, ended(report, _INTERRUPTED))
        elif _is_neglected(stored):
            report = await self.end(log, ended(report))
        elif log.run_id:
            await log.end_run(self._context.redacted(report, stored.record.request.device))
        self._cut_short.discard(log.thread_id)
        return report

    async def _resume(self, log: EventLog, stored: StoredOrder) -> Report | None:
        if stored.idle_for > RESUME_WITHIN:
            return None
        try:
            return (await self.open(log, stored.record.request)).report
        except HTTPException as error:
            if self._capacity.is_closed:
                raise  # Another server may yet take it up.
            _log.warning("An order could not be taken up again. %s", error.detail)
        return None


def _is_neglected(stored: StoredOrder) -> bool:
    """If no server has it."""
    status = stored.record.report.status
    return status == "running" or (status == "needs_human" and stored.idle_for > WAIT_AT_MOST)
