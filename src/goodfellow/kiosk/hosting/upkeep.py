"""A background loop over every shop: it recovers orders that no server has, and deletes old ones."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import count

from fastapi import HTTPException

from goodfellow.core.errors import GoodfellowError
from goodfellow.kiosk.hosting.registry import WAIT_AT_MOST
from goodfellow.store.database import Database
from goodfellow.store.kiosk.run_upkeep import RunUpkeep

ROUND_S = 5.0
_FORGET_EVERY_ROUNDS = 60

_log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, database: Database, recover: Callable[[str, str], Awaitable[None]], keep_for: timedelta) -> None:
        """`recover` is given a shop and a thread."""
        self._database = database
        self._runs = RunUpkeep(database.engine)
        self._recover = recover
        self._keep_for = keep_for
        self._faults: set[str] = set()
        self._earlier_faults: set[str] = set()

    async def run_forever(self) -> None:
        for number in count():
            self._earlier_faults, self._faults = self._faults, set()
            with self._logged_once():
                neglected = await asyncio.to_thread(self._runs.neglected, WAIT_AT_MOST)
                await asyncio.gather(*(self._try_to_recover(*order) for order in neglected))
            if number % _FORGET_EVERY_ROUNDS == 0:
                with self._logged_once():
                    await asyncio.to_thread(self._forget)
            await asyncio.sleep(ROUND_S)

    async def _try_to_recover(self, owner_id: str, thread_id: str) -> None:
        with self._logged_once():
            await self._recover(owner_id, thread_id)

    def _forget(self) -> None:
        self._runs.drop_leftovers()
        stores = [self._database.of(owner_id) for owner_id in self._runs.owners_with_runs(self._keep_for)]
        for store in stores:
            store.runs.forget(self._keep_for)
        if stores:
            stores[0].scrub(keep_backups=True)  # They share one journal.

    @contextmanager
    def _logged_once(self) -> Iterator[None]:
        """No fault may end the rounds, and a lasting one must not fill the log."""
        try:
            yield
        except Exception as error:
            if str(error) not in self._faults | self._earlier_faults:
                is_ours = not isinstance(error, GoodfellowError | HTTPException)
                _log.warning("Stored orders could not be seen to. %s", "" if is_ours else error, exc_info=is_ours)
            self._faults.add(str(error))
