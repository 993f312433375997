"""A bound on costly work that anyone may ask for, so that it cannot crowd out a story that is being told."""

import asyncio

from goodfellow.core.cpu import usable_cores
from goodfellow.core.errors import BusyError


class ConcurrencyLimit:
    """`async with limit:` waits its turn, or raises BusyError if `most` are working or waiting already.

    By default as many work at once as there are cores, and at least two.
    """

    def __init__(self, most: int, too_many: str, *, at_once: int | None = None) -> None:
        self._free = most
        self._refusal = f"Too many {too_many}: try again in a moment."
        self._turns = asyncio.Semaphore(at_once or max(2, usable_cores()))

    async def __aenter__(self) -> None:
        if not self._free:
            raise BusyError(self._refusal)
        self._free -= 1
        try:
            await self._turns.acquire()
        except BaseException:
            self._free += 1
            raise

    async def __aexit__(self, *_error: object) -> None:
        self._free += 1
        self._turns.release()
