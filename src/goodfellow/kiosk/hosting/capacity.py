"""How many orders one server takes on, in all and for any one shop."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import HTTPException

from goodfellow.core.concurrency_limit import ConcurrencyLimit
from goodfellow.kiosk.hosting.open_thread import OpenThread

OPEN_FOR_EACH_RUNNING = 4
MORE_TO_READ = 32

Key = tuple[str, str]
"""A shop and a thread."""


class Capacity:
    def __init__(self, most_running: int, most_running_in_a_shop: int) -> None:
        self.is_closed = False
        self.reading = ConcurrencyLimit(most_running + MORE_TO_READ, "orders are waiting to be read")
        self._most = most_running
        self._most_in_a_shop = most_running_in_a_shop
        self._open: dict[Key, OpenThread] = {}
        self._beginning: Counter[Key] = Counter()

    @contextmanager
    def reserve(self, key: Key) -> Iterator[None]:
        """Keeps a place while a run is being begun. Once it has begun, it counts by itself."""
        running = {*self._beginning, *(key for key, thread in self._open.items() if thread.log.run_id)} - {key}
        if sum(shop == key[0] for shop, _ in running) >= self._most_in_a_shop:
            raise HTTPException(429, "As many orders are running as this shop may have: try again when one has ended.")
        if len(running) >= self._most:
            raise HTTPException(429, "This server is running as many orders as it can: try again in a moment.")
        self._beginning[key] += 1
        try:
            yield
        finally:
            self._beginning -= Counter([key])

    async def evict_if_full(self, shop: str) -> None:
        """The order that has waited longest lets go of its kiosk, if too many hold one. It can still be answered."""
        staying = {key: thread for key, thread in self._open.items() if not thread.is_leaving}
        crowd = [thread for (its_shop, _), thread in staying.items() if its_shop == shop]
        if len(crowd) < self._most_in_a_shop * OPEN_FOR_EACH_RUNNING:
            crowd = list(staying.values()) if len(staying) >= self._most * OPEN_FOR_EACH_RUNNING else []
        if waiting := next((thread for thread in crowd if thread.report.question and not thread.log.run_id), None):
            await waiting.leave()

    def admit(self, key: Key, thread: OpenThread) -> None:
        self._open[key] = thread
        thread.task.add_done_callback(lambda _: self._open.pop(key))

    async def close(self) -> None:
        self.is_closed = True
        await asyncio.gather(*(thread.leave() for thread in self._open.values()))
