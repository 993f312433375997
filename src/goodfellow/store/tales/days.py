"""For how long each child played and moved, by the household's own days."""

from datetime import UTC, date, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Engine, insert, select, update

from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.tables.family import children, days


class Day(NamedTuple):
    played_ms: int = 0
    active_ms: int = 0


class Days:
    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._engine = engine
        self._owner_id = owner_id

    def add(self, user_id: str, day: date, *, played_ms: int = 0, active_ms: int = 0) -> None:
        """Nothing is kept for a child with no profile."""
        child = update(children).where(children.c.owner_id == self._owner_id, children.c.user_id == user_id)
        more = {"played_ms": days.c.played_ms + played_ms, "active_ms": days.c.active_ms + active_ms}
        first = {"played_ms": played_ms, "active_ms": active_ms}
        with transaction(self._engine) as connection:
            # This also locks the child, so two servers cannot both begin the day.
            if not connection.execute(child.values(seen_at=datetime.now(UTC))).rowcount:
                return
            if not connection.execute(update(days).where(self._of(user_id), days.c.day == day).values(more)).rowcount:
                connection.execute(insert(days).values(owner_id=self._owner_id, user_id=user_id, day=day, **first))

    def since(self, user_id: str, first: date) -> dict[date, Day]:
        wanted = select(days.c.day, days.c.played_ms, days.c.active_ms).where(self._of(user_id), days.c.day >= first)
        with reading(self._engine) as connection:
            return {day: Day(played_ms, active_ms) for day, played_ms, active_ms in connection.execute(wanted)}

    def _of(self, user_id: str) -> ColumnElement[bool]:
        return (days.c.owner_id == self._owner_id) & (days.c.user_id == user_id)
