"""Named locks between servers. A hold that is not renewed expires, so a dead server holds nothing."""

from collections.abc import Collection

from sqlalchemy import Connection, Engine, delete, select, update

from goodfellow.core.errors import StorageError
from goodfellow.store.sql.clock import now
from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.sql.writes import upsert
from goodfellow.store.tables.kiosk import holds


class HoldLostError(StorageError):
    """What was to be changed has passed to another server."""


class Holds:
    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._engine = engine
        self._owner_id = owner_id
        self._own = holds.c.owner_id == owner_id

    def take(self, name: str, holder: str, *, for_s: float) -> bool:
        hold = {"owner_id": self._owner_id, "name": name, "holder": holder}
        with transaction(self._engine) as connection:
            until = {"expires_at": now(connection, plus_s=for_s)}
            return upsert(connection, holds, hold | until, only_if=holds.c.expires_at <= now(connection))

    def renew(self, holders: Collection[str], *, for_s: float) -> set[str]:
        """Those that still have their holds. One that has lapsed is kept if nobody took it."""
        theirs = self._own & holds.c.holder.in_(holders)
        with transaction(self._engine) as connection:
            connection.execute(update(holds).where(theirs).values(expires_at=now(connection, plus_s=for_s)))
            return set(connection.scalars(select(holds.c.holder).where(theirs)))

    def release(self, holder: str) -> None:
        with transaction(self._engine) as connection:
            connection.execute(delete(holds).where(self._own, holds.c.holder == holder))

    def holder_of(self, name: str) -> str | None:
        named = select(holds.c.holder).where(self._own, holds.c.name == name)
        with reading(self._engine) as connection:
            holder: str | None = connection.scalar(named.where(holds.c.expires_at > now(connection)))
        return holder

    def has_any(self, prefix: str) -> bool:
        named = select(holds.c.name).where(self._own, holds.c.name.startswith(prefix, autoescape=True)).limit(1)
        with reading(self._engine) as connection:
            return connection.scalar(named.where(holds.c.expires_at > now(connection))) is not None


def confirm(connection: Connection, owner_id: str, holder: str) -> None:
    """Raises HoldLostError, or else nobody can take the hold until the transaction ends."""
    held = select(holds.c.name).where(holds.c.owner_id == owner_id, holds.c.holder == holder)
    if connection.scalar(held.with_for_update()) is None:
        raise HoldLostError("Another server has taken this order over: try again.")
