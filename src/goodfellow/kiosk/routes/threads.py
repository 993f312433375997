"""The orders of a server. The store has them all, and those in progress also have an open agent."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from datetime import timedelta
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakValueDictionary

from fastapi import HTTPException

from goodfellow.core.errors import GoodfellowError, InputError
from goodfellow.kiosk.devices.port import DeviceBusyError
from goodfellow.kiosk.order.understand import check_order
from goodfellow.kiosk.report import Report
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.routes.archive import Archive
from goodfellow.kiosk.routes.event_log import EventLog, Outlets
from goodfellow.kiosk.routes.thread import Thread, check_heeded, is_over
from goodfellow.kiosk.routes.wire import Session

if TYPE_CHECKING:
    from goodfellow.kiosk.runners.base import BaseAgent

MAX_OPEN = 32
MAX_RUNNING = 8
RESUME_WITHIN = timedelta(minutes=2)
"""Any later, and someone else may be standing at the kiosk."""
WAIT_AT_MOST = timedelta(days=1)

OpenAgent = Callable[[str, Request | None], AbstractAsyncContextManager["BaseAgent"]]
"""Starts the request on a thread, or with none, restores the thread."""
CallStaff = Callable[[str, str], Awaitable[object]]
"""Given a device and a thread."""

_log = logging.getLogger(__name__)


class Found(NamedTuple):
    log: EventLog
    report: Report
    device: str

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


class Threads:
    def __init__(self, open_agent: OpenAgent, outlets: Outlets, call_staff: CallStaff) -> None:
        self.archive = Archive(outlets.store)
        self._open_agent = open_agent
        self._outlets = outlets
        self._call_staff = call_staff
        self._open: dict[str, Thread] = {}
        self._opening = 0
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._is_closed = False

    async def find(self, thread_id: str) -> Found | None:
        async with self._lock(thread_id):
            return await self._find(thread_id)

    async def get(self, thread_id: str) -> Found:
        return _known(await self.find(thread_id))

    async def start(self, request: Request, thread_id: str, run_id: str | None = None) -> EventLog:
        # Checked first, so that a refused order displaces nothing.
        await asyncio.to_thread(check_order, request.text)
        async with self._lock(thread_id):
            earlier = await self._find(thread_id)
            if earlier and earlier.session.status == "running":
                raise HTTPException(409, "An order is already running on this thread: stop it first.")
            self._check_room()
            if earlier and not is_over(earlier.report):
                await self._give_up(earlier)
            log = await EventLog.load(thread_id, self._outlets)
            log.note_heard(request.text)
            await self._open_thread(log, request.device, request, run_id)
            return log

    async def say(self, thread_id: str, words: str, question_id: str | None, run_id: str | None = None) -> EventLog:
        if not words:
            raise InputError("The answer is empty: choose an option, or type one.")
        async with self._lock(thread_id):
            thread = await self._ready(_known(await self._find(thread_id)), question_id)
            reply = await thread.say(words, question_id, run_id)
        if reply.kind == "staff":
            await self._call_staff(thread.device, thread_id)
        return thread.log

    async def abort(self, thread_id: str, question_id: str | None = None, run_id: str | None = None) -> EventLog:
        async with self._lock(thread_id):
            thread = await self._ready(_known(await self._find(thread_id)), question_id)
            await thread.abort(question_id, run_id)
            return thread.log

    async def stop(self, thread_id: str) -> None:
        # Ahead of the lock too, so that a stop never waits its turn.
        if thread := self._open.get(thread_id):
            await thread.stop()
        async with self._lock(thread_id):
            await self._stop(_known(await self._find(thread_id)))

    async def delete(self, thread_id: str) -> None:
        async with self._lock(thread_id):
            if not is_over(_known(await self._find(thread_id)).report):
                raise HTTPException(409, "This order is still open: stop it first.")
            await self.archive.delete(thread_id)
        self._outlets.changes.tell()

    async def recover(self) -> None:
        """See to the orders that an earlier server left open."""
        try:
            for order in await self.archive.listed():
                if order.status in ("running", "needs_human"):
                    await self.find(order.thread_id)
        except GoodfellowError as error:
            _log.warning("The orders that were left open could not be read. %s", error)

    async def close(self) -> None:
        self._is_closed = True
        await asyncio.gather(*(thread.leave() for thread in self._open.values()))

    def _lock(self, thread_id: str) -> asyncio.Lock:
        return self._locks.setdefault(thread_id, asyncio.Lock())

    async def _find(self, thread_id: str) -> Found | None:
        if thread := self._open.get(thread_id):
            if not thread.is_leaving:
                return Found(thread.log, thread.report, thread.device)
            await asyncio.wait([thread.life])
        if not (archived := await self.archive.find(thread_id)):
            return None
        report, device = archived.record.report, archived.record.request.device
        log = await EventLog.load(thread_id, self._outlets)
        # Each of these is what a server leaves when it is killed.
        if report.status == "running":
            return await self._take_up(log, device, archived.idle_for)
        if report.status == "needs_human" and archived.idle_for > WAIT_AT_MOST:
            report = await self.archive.end(thread_id)
            await log.end_run(report)
        elif log.run_id:
            await log.end_run(report)
        return Found(log, report, device)

    async def _take_up(self, log: EventLog, device: str, idle_for: timedelta) -> Found:
        fault = "The server stopped in the middle of this order: check the kiosk's cart before ordering again."
        if idle_for <= RESUME_WITHIN:
            try:
                return Found(log, (await self._open_thread(log, device, None, None)).report, device)
            except (GoodfellowError, HTTPException) as error:
                _log.warning("An order could not be taken up again. %s", error)
        report = await self.archive.end(log.thread_id, fault=fault)
        await log.end_run(report)
        return Found(log, report, device)

    async def _ready(self, found: Found, question_id: str | None) -> Thread:
        check_heeded(found.report, question_id)
        if found.report.status != "running":
            self._check_room()
        return self._open.get(found.log.thread_id) or await self._open_thread(found.log, found.device, None, None)

    async def _give_up(self, found: Found) -> None:
        """Its cart is emptied only if the kiosk has been held all along, and so is known to be this order's."""
        if thread := self._open.get(found.log.thread_id):
            with suppress(HTTPException):
                await thread.abort()
            await asyncio.wait([thread.life])
        else:
            await self._stop(found)

    async def _stop(self, found: Found) -> None:
        if thread := self._open.get(found.log.thread_id):
            await thread.stop()
        elif not is_over(found.report):
            await found.log.end_run(await self.archive.end(found.log.thread_id))

    async def _open_thread(self, log: EventLog, device: str, request: Request | None, run_id: str | None) -> Thread:
        self._opening += 1
        try:
            if len(self._open) >= MAX_OPEN and (waiting := [t for t in self._open.values() if not t.log.run_id]):
                await waiting[0].leave()
            async with AsyncExitStack() as held:
                agent = await held.enter_async_context(self._open_agent(log.thread_id, request))
                if agent.report.status == "running":
                    await log.begin_run(run_id, device=device if request else None)
                if self._is_closed:
                    agent.stop()
                    raise HTTPException(503, "The server is shutting down.")
                thread = self._open[log.thread_id] = Thread(agent, device, log, self.archive, held.pop_all().aclose)
        except DeviceBusyError as error:
            raise HTTPException(409, str(error)) from error
        finally:
            self._opening -= 1
        thread.life.add_done_callback(lambda _: self._open.pop(log.thread_id))
        return thread

    def _check_room(self) -> None:
        if self._opening + sum(bool(thread.log.run_id) for thread in self._open.values()) >= MAX_RUNNING:
            raise HTTPException(429, f"{MAX_RUNNING} orders are running already: try again when one has ended.")


def _known(found: Found | None) -> Found:
    if not found:
        raise HTTPException(404, "This order is not known here: start a new one.")
    return found
