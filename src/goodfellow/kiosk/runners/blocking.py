"""Running an order from code that is not async."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TypeVar

from goodfellow.kiosk.order.model import Question
from goodfellow.kiosk.report import Report
from goodfellow.kiosk.runners.base import BaseAgent, OnEvent

_Given = TypeVar("_Given")
_Returned = TypeVar("_Returned")

# On Windows, Ctrl+C does not break into a wait.
_WAKE_EVERY_S = 0.2


def run_blocking(
    opening: AbstractAsyncContextManager[BaseAgent],
    on_question: Callable[[Question], str | None] | None,
    on_event: OnEvent | None,
) -> Report:
    """The order gets a thread of its own, so the kiosk stays awake while a callback blocks.

    The callbacks run on the caller's thread, which is where Ctrl+C lands. Anything raised there stops the order.
    """
    calls: SimpleQueue[Callable[[], object]] = SimpleQueue()

    async def call_back(callback: Callable[[_Given], _Returned], given: _Given) -> _Returned:
        returned: Future[_Returned] = Future()
        returned.set_running_or_notify_cancel()  # So that it still takes a result if the order ends meanwhile.
        calls.put(lambda: returned.set_result(callback(given)))
        return await asyncio.wrap_future(returned)

    async def work() -> Report:
        async with opening as agent:
            return await agent.run(
                partial(call_back, on_question) if on_question else None,
                partial(call_back, on_event) if on_event else None,
            )

    loop = asyncio.new_event_loop()
    task = loop.create_task(work())
    task.add_done_callback(lambda _: calls.put(lambda: None))
    thread = Thread(target=_see_out, args=(loop, task), name="order")
    thread.start()
    try:
        while not (task.done() and calls.empty()):
            if call := _next(calls):
                call()
    finally:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(task.cancel)
        thread.join()
    return task.result()


def _next(calls: "SimpleQueue[Callable[[], object]]") -> Callable[[], object] | None:
    try:
        return calls.get(timeout=_WAKE_EVERY_S)
    except Empty:
        return None


def _see_out(loop: asyncio.AbstractEventLoop, task: "asyncio.Task[Report]") -> None:
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.run(asyncio.wait([task]))
