"""Heroic Energy: one row for each challenge that a child met."""

from sqlalchemy import ColumnElement, Engine, exists, func, insert, select

from goodfellow.store.engine import transaction
from goodfellow.store.tables import rewards


class Rewards:
    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._engine = engine
        self._owner_id = owner_id

    def earn(self, user_id: str, session_id: str, challenge_id: str, move: str, energy: int) -> bool:
        """Pay for a challenge. False if it has been paid for already."""
        paid = exists().where(self._in_session(user_id, session_id), rewards.c.challenge_id == challenge_id)
        with transaction(self._engine) as connection:
            if connection.scalar(select(paid)):
                return False
            connection.execute(
                insert(rewards).values(
                    owner_id=self._owner_id,
                    user_id=user_id,
                    session_id=session_id,
                    challenge_id=challenge_id,
                    move=move,
                    energy=energy,
                )
            )
        return True

    def energy(self, user_id: str, session_id: str) -> int:
        total = select(func.sum(rewards.c.energy)).where(self._in_session(user_id, session_id))
        with transaction(self._engine) as connection:
            return connection.scalar(total) or 0

    def _in_session(self, user_id: str, session_id: str) -> ColumnElement[bool]:
        columns = rewards.c
        return (columns.owner_id == self._owner_id) & (columns.user_id == user_id) & (columns.session_id == session_id)
