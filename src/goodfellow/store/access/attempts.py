"""Counting guesses at a secret, across restarts and servers."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import ColumnElement, Engine, delete, insert, select

from goodfellow.store.sql.engine import transaction
from goodfellow.store.sql.writes import lock
from goodfellow.store.tables.access import attempts

FIRST_WAIT = timedelta(minutes=1)
LONGEST_WAIT = timedelta(hours=1)
FORGOTTEN_AFTER = timedelta(days=1)

_MOST_DOUBLINGS = 16


class Attempts:
    """After `free` tries in a row, each further one must wait twice as long as the last."""

    def __init__(self, engine: Engine, owner_id: str, subject: str, *, free: int) -> None:
        self._engine = engine
        self._owner_id = owner_id
        self._subject = subject
        self._free = free

    def begin(self) -> timedelta | None:
        """Counts a try before it is judged, so that many at once gain nothing. Or gives how long it must wait."""
        now = datetime.now(UTC)
        with transaction(self._engine) as connection:
            lock(connection, self._owner_id, "attempts")
            is_old = attempts.c.last_at < now - FORGOTTEN_AFTER
            connection.execute(delete(attempts).where(attempts.c.owner_id == self._owner_id, is_old))
            row = connection.execute(select(attempts.c.tries, attempts.c.last_at).where(self._mine())).first()
            tries, last_at = row or (0, now)
            if tries >= self._free:
                wait: timedelta = min(FIRST_WAIT * 2 ** min(tries - self._free, _MOST_DOUBLINGS), LONGEST_WAIT)
                if (passed := now - last_at) < wait:
                    return wait - max(passed, timedelta())
            connection.execute(delete(attempts).where(self._mine()))
            counted = {"owner_id": self._owner_id, "subject": self._subject, "tries": tries + 1, "last_at": now}
            connection.execute(insert(attempts).values(counted))
        return None

    def forget(self) -> None:
        with transaction(self._engine) as connection:
            connection.execute(delete(attempts).where(self._mine()))

    def _mine(self) -> ColumnElement[bool]:
        return (attempts.c.owner_id == self._owner_id) & (attempts.c.subject == self._subject)
