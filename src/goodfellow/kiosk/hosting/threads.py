"""One shop's orders. The store has them all, and each that is in progress has an open agent on one server."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, nullcontext, suppress
from functools import partial
from weakref import WeakValueDictionary

from fastapi import HTTPException

from goodfellow.core.errors import GoodfellowError, InputError
from goodfellow.kiosk.hosting.capacity import Capacity
from goodfellow.kiosk.hosting.commands import Command, outcome_in, reply_to
from goodfellow.kiosk.hosting.context import ShopContext
from goodfellow.kiosk.hosting.event_log import Frame, ends_a_run, error_frame
from goodfellow.kiosk.hosting.holds import HeldElsewhereError
from goodfellow.kiosk.hosting.open_thread import check_not_too_late
from goodfellow.kiosk.hosting.registry import FoundThread, OpenAgent, ThreadRegistry, hold_name
from goodfellow.kiosk.hosting.stored_orders import ended, is_over
from goodfellow.kiosk.order.understand import check_order
from goodfellow.kiosk.request import Request

CallStaff = Callable[[str, str], Awaitable[object]]
"""Given a device and a thread."""

_RUNNING = "An order is already running on this thread: stop it first."


class Threads:
    """Starts, answers, stops and follows orders, whichever server has them.

    A method that begins or joins a run returns the number of the event before that run, to `follow` from.
    """

    def __init__(self, open_agent: OpenAgent, context: ShopContext, capacity: Capacity, call_staff: CallStaff) -> None:
        self._registry = ThreadRegistry(
            open_agent, context, capacity, lambda thread_id: partial(self._reply, thread_id)
        )
        self.stored_orders = self._registry.stored_orders
        self._context = context
        self._capacity = capacity
        self._call_staff = call_staff
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @property
    def is_busy(self) -> bool:
        return self._registry.is_busy

    async def find(self, thread_id: str) -> FoundThread | None:
        async with self._lock(thread_id):
            return await self._registry.find(thread_id)

    async def get(self, thread_id: str) -> FoundThread:
        return found_or_404(await self.find(thread_id))

    async def start(self, request: Request, thread_id: str, run_id: str | None = None) -> int:
        # Checked first, so that a refused order displaces nothing.
        async with self._capacity.reading:
            await asyncio.to_thread(check_order, request.text)
        earlier = await self.find(thread_id)
        if earlier and earlier.session.status == "running":
            raise HTTPException(409, _RUNNING)
        with self._capacity.reserve(self._key(thread_id)), suppress(HeldElsewhereError):
            if earlier and not is_over(earlier.report):
                await self._give_up(earlier)
            async with self._lock(thread_id), self._registry.holding(thread_id) as (log, found):
                if not found or is_over(found.report):
                    log.note_heard(request.text)
                    await self._registry.open(log, request, is_new=True, run_id=run_id)
                    return log.before_run
        raise HTTPException(409, _RUNNING)

    async def say(self, thread_id: str, words: str, question_id: str | None, run_id: str | None = None) -> int:
        if not words:
            raise InputError("The answer is empty: choose an option, or type one.")
        return await self._deliver(thread_id, Command(kind="say", words=words, question_id=question_id, run_id=run_id))

    async def abort(self, thread_id: str, question_id: str | None = None, run_id: str | None = None) -> int:
        return await self._deliver(thread_id, Command(kind="abort", question_id=question_id, run_id=run_id))

    async def stop(self, thread_id: str) -> None:
        # Ahead of the lock too, so that a stop never waits its turn.
        if thread := self._registry.opened(thread_id):
            await thread.stop()
        await self._deliver(thread_id, Command(kind="stop"))

    async def delete(self, thread_id: str) -> None:
        with suppress(HeldElsewhereError):
            if is_over((await self.get(thread_id)).report):
                async with self._lock(thread_id), self._registry.holding(thread_id) as (_, found):
                    if is_over(found_or_404(found).report):
                        await self.stored_orders.delete(thread_id)
                        return self._context.notifier.notify()
        raise HTTPException(409, "This order is still open: stop it first.")

    async def follow(self, thread_id: str, after: int, *, one_run: bool) -> AsyncGenerator[Frame, None]:
        """The later events, as they come from whichever server, until no run is under way."""
        try:
            while True:
                log = (await self.get(thread_id)).log
                async with aclosing(log.follow(after)) as frames:
                    async for frame in frames:
                        yield frame
                        if frame.number is None or (one_run and ends_a_run(frame)):
                            return
                        after = frame.number
                if not log.run_id:
                    return
        except GoodfellowError as error:
            yield error_frame(str(error))
        except HTTPException as error:
            yield error_frame(error.detail)

    def _key(self, thread_id: str) -> tuple[str, str]:
        return self._context.store.owner_id, thread_id

    def _lock(self, thread_id: str) -> asyncio.Lock:
        return self._locks.setdefault(thread_id, asyncio.Lock())

    async def _deliver(self, thread_id: str, command: Command) -> int:
        while True:
            found = await self.get(thread_id)
            if command.kind == "stop" and is_over(found.report):
                return found.log.before_run
            check_not_too_late(found.report, command.question_id)
            if found.other_holder:
                if command.kind == "say" and found.session.waiting_human:
                    # The words may be seconds on their way, and must not answer a later question.
                    command = command.model_copy(update={"question_id": found.report.question_id})
                reply = await self._context.holds.send(
                    hold_name(thread_id),
                    found.other_holder,
                    command.model_dump_json(),
                    may_repeat=command.kind == "stop",
                )
                before_run = outcome_in(reply) if reply else None
            else:
                before_run = await self._carry_out(thread_id, command)
            if before_run is not None:
                return before_run

    async def _reply(self, thread_id: str, letter: str) -> str:
        async def carry_out(command: Command) -> int | None:
            if not (thread := self._registry.opened(thread_id)) or thread.is_leaving:
                return None
            if command.kind == "stop" and not command.question_id:
                await thread.stop()
            return await self._carry_out(thread_id, command)

        return await reply_to(carry_out, letter)

    async def _carry_out(self, thread_id: str, command: Command) -> int | None:
        """None if another server has the order after all."""
        try:
            async with self._lock(thread_id), self._registry.holding(thread_id) as (log, stored):
                found, thread = found_or_404(stored), self._registry.opened(thread_id)
                if command.kind == "stop":
                    await self._stop(found, command.question_id)
                    return log.before_run
                check_not_too_late(found.report, command.question_id)
                is_running = found.report.status == "running"
                with nullcontext() if is_running else self._capacity.reserve(self._key(thread_id)):
                    thread = thread or await self._registry.open(log, found.request)
                    if command.kind == "abort":
                        await thread.abort(command.question_id, command.run_id)
                        return log.before_run
                    reply = await thread.say(command.words, command.question_id, command.run_id)
                    before_run = log.before_run
        except HeldElsewhereError:
            return None
        if reply.kind == "staff":
            await self._call_staff(found.request.device, thread_id)
        return before_run

    async def _stop(self, found: FoundThread, question_id: str | None) -> None:
        if is_over(found.report):
            return
        check_not_too_late(found.report, question_id)
        if thread := self._registry.opened(found.log.thread_id):
            await thread.stop()
        else:
            await self._registry.end(found.log, ended(found.report))

    async def _give_up(self, found: FoundThread) -> None:
        """Its cart is emptied only if the kiosk has been held all along, and so is known to be this order's."""
        thread_id = found.log.thread_id
        is_at_kiosk = found.other_holder or self._registry.opened(thread_id)
        command = Command(kind="abort" if is_at_kiosk else "stop", question_id=found.report.question_id)
        with suppress(HTTPException):
            async for _ in self.follow(thread_id, await self._deliver(thread_id, command), one_run=True):
                pass
        await self.find(thread_id)  # It waits for the kiosk to be let go.


def found_or_404(found: FoundThread | None) -> FoundThread:
    if not found:
        raise HTTPException(404, "This order is not known here: start a new one.")
    return found
