"""One owner's PIN, and the browsers that have entered it lately."""

from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Engine, delete, insert, select, update

from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.sql.writes import lock
from goodfellow.store.tables.access import pins, unlocks


class Pins:
    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._engine = engine
        self._owner_id = owner_id

    def digest(self) -> str | None:
        with reading(self._engine) as connection:
            digest: str | None = connection.scalar(select(pins.c.digest).where(pins.c.owner_id == self._owner_id))
        return digest

    def replace(self, old: str | None, new: str | None) -> bool:
        """Locks every browser. False, with nothing changed, if the digest is no longer `old`."""
        mine = pins.c.owner_id == self._owner_id
        with transaction(self._engine) as connection:
            lock(connection, self._owner_id, "pin")
            if connection.scalar(select(pins.c.digest).where(mine)) != old:
                return False
            connection.execute(delete(pins).where(mine))
            connection.execute(delete(unlocks).where(unlocks.c.owner_id == self._owner_id))
            if new:
                connection.execute(insert(pins).values(owner_id=self._owner_id, digest=new))
        return True

    def unlock(self, digest: str, until: datetime) -> None:
        is_over = unlocks.c.expires_at <= datetime.now(UTC)
        with transaction(self._engine) as connection:
            connection.execute(delete(unlocks).where(unlocks.c.owner_id == self._owner_id, is_over))
            connection.execute(insert(unlocks).values(owner_id=self._owner_id, digest=digest, expires_at=until))

    def unlocked_until(self, digest: str) -> datetime | None:
        with reading(self._engine) as connection:
            until: datetime | None = connection.scalar(select(unlocks.c.expires_at).where(self._open(digest)))
        return until

    def prolong(self, digest: str, until: datetime) -> bool:
        """False if it has run out already."""
        with transaction(self._engine) as connection:
            prolonged = connection.execute(update(unlocks).where(self._open(digest)).values(expires_at=until))
            return bool(prolonged.rowcount)

    def lock(self, digest: str) -> None:
        with transaction(self._engine) as connection:
            connection.execute(delete(unlocks).where(self._open(digest)))

    def _open(self, digest: str) -> ColumnElement[bool]:
        is_mine = (unlocks.c.owner_id == self._owner_id) & (unlocks.c.digest == digest)
        return is_mine & (unlocks.c.expires_at > datetime.now(UTC))
