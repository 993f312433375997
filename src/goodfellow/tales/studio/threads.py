"""Slow work in a thread, which stops soon after whoever asked for it gives up."""

import asyncio
import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_abandoned: ContextVar[threading.Event] = ContextVar("abandoned")


class AbandonedError(Exception):
    """Ends a thread's work. Nobody is waiting to hear of it."""


async def in_thread(work: Callable[[], T]) -> T:
    """When cancelled, waits for the work's next `stop_if_abandoned`, so that its successor has the core to itself."""
    abandoned = threading.Event()

    def run() -> T:
        _abandoned.set(abandoned)
        return work()

    running = asyncio.ensure_future(asyncio.to_thread(run))
    try:
        # Newer Pythons would log the AbandonedError of a shielded task.
        await asyncio.wait([running])
    except asyncio.CancelledError:
        abandoned.set()
        await asyncio.gather(running, return_exceptions=True)
        raise
    return running.result()


def stop_if_abandoned() -> None:
    if (abandoned := _abandoned.get(None)) and abandoned.is_set():
        raise AbandonedError
