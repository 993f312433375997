"""What each server does unasked, for every shop: seeing to orders that no server has, and forgetting old ones."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import count

from fastapi import HTTPException

from goodfellow.access.per_owner import PerOwner
from goodfellow.core.errors import GoodfellowError
from goodfellow.kiosk.routes.custody import WAIT_AT_MOST
from goodfellow.kiosk.routes.shop import Shop
from goodfellow.store.database import Database
from goodfellow.store.kiosk.run_upkeep import RunUpkeep

ROUND_S = 5.0
_FORGET_EVERY_ROUNDS = 60

_log = logging.getLogger(__name__)


class Rounds:
    def __init__(self, database: Database, shops: PerOwner[Shop], keep_for: timedelta) -> None:
        self._database = database
        self._upkeep = RunUpkeep(database.engine)
        self._shops = shops
        self._keep_for = keep_for
        self._troubles: set[str] = set()
        self._last_rounds_troubles: set[str] = set()

    async def go_on(self) -> None:
        for number in count():
            self._last_rounds_troubles, self._troubles = self._troubles, set()
            with self._told_once():
                neglected = await asyncio.to_thread(self._upkeep.neglected, WAIT_AT_MOST)
                await asyncio.gather(*(self._see_to(*order) for order in neglected))
            if number % _FORGET_EVERY_ROUNDS == 0:
                with self._told_once():
                    await asyncio.to_thread(self._forget)
            await asyncio.sleep(ROUND_S)

    async def _see_to(self, owner_id: str, thread_id: str) -> None:
        with self._told_once():
            async with self._shops.of(owner_id) as shop:
                await shop.threads.find(thread_id)

    def _forget(self) -> None:
        self._upkeep.drop_leftovers()
        stores = [self._database.of(owner_id) for owner_id in self._upkeep.owners_with_runs(self._keep_for)]
        for store in stores:
            store.runs.forget(self._keep_for)
        if stores:
            stores[0].scrub(keep_backups=True)  # They share one journal.

    @contextmanager
    def _told_once(self) -> Iterator[None]:
        """No fault may end the rounds, and a lasting one must not fill the log."""
        try:
            yield
        except Exception as error:
            if str(error) not in self._troubles | self._last_rounds_troubles:
                is_ours = not isinstance(error, GoodfellowError | HTTPException)
                _log.warning("Stored orders could not be seen to. %s", "" if is_ours else error, exc_info=is_ours)
            self._troubles.add(str(error))
