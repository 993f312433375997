"""A server's periodic clean-up of expired rows and stray files. Several servers may do it at once."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from goodfellow.core.errors import StorageError
from goodfellow.store.database import Database
from goodfellow.tales.family.privacy.retention import apply_retention

Chore = Callable[[Database], object]

CHORES: Sequence[Chore] = (apply_retention, Database.tidy)
EVERY_S = 3600

_NOT_DONE = "Old rows and files could not be cleared away, which will be tried again."

_log = logging.getLogger(__name__)


@asynccontextmanager
async def housekeeping(
    database: Database, chores: Sequence[Chore] = CHORES, every_s: float = EVERY_S
) -> AsyncIterator[None]:
    """At the start, since a family's server seldom runs for an hour, and then at intervals."""

    async def keep_house() -> None:
        while True:
            for chore in chores:
                try:
                    await asyncio.to_thread(chore, database)
                except StorageError as error:
                    _log.warning("%s %s", _NOT_DONE, error)
                except Exception:
                    _log.exception(_NOT_DONE)
            await asyncio.sleep(every_s)

    keeping = asyncio.create_task(keep_house())
    try:
        yield
    finally:
        keeping.cancel()
        await asyncio.wait([keeping])
