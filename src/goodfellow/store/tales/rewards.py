"""What a child has earned: a row for each challenge that they met, their badges, and running tallies."""

from sqlalchemy import ColumnElement, Engine, Table, func, select

from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.sql.writes import insert_if_absent, upsert
from goodfellow.store.tables.tales import badges, rewards, tallies


class Rewards:
    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._engine = engine
        self._owner_id = owner_id

    def earn(
        self, user_id: str, session_id: str, challenge_id: str, move: str, energy: int, *, verified: bool = True
    ) -> bool:
        """Pay for a challenge. False if it has been paid for already."""
        key = {"owner_id": self._owner_id, "user_id": user_id, "session_id": session_id, "challenge_id": challenge_id}
        with transaction(self._engine) as connection:
            return insert_if_absent(connection, rewards, {**key, "move": move, "energy": energy, "verified": verified})

    def energy(self, user_id: str, session_id: str) -> int:
        total = select(func.sum(rewards.c.energy)).where(self._in_session(user_id, session_id))
        with reading(self._engine) as connection:
            return connection.scalar(total) or 0

    def verified_moves(self, user_id: str) -> dict[str, int]:
        """How many challenges the camera saw the child meet, by move, in all their stories."""
        counts = select(rewards.c.move, func.count()).where(self._of(rewards, user_id), rewards.c.verified)
        with reading(self._engine) as connection:
            return dict(connection.execute(counts.group_by(rewards.c.move)).all())

    def award(self, user_id: str, badge: str) -> bool:
        """False if the child has this badge already."""
        with transaction(self._engine) as connection:
            return insert_if_absent(
                connection, badges, {"owner_id": self._owner_id, "user_id": user_id, "badge": badge}
            )

    def badges(self, user_id: str) -> set[str]:
        with reading(self._engine) as connection:
            return set(connection.scalars(select(badges.c.badge).where(self._of(badges, user_id))))

    def add_to_tally(self, user_id: str, name: str, amount: int) -> None:
        row = {"owner_id": self._owner_id, "user_id": user_id, "name": name, "amount": amount}
        with transaction(self._engine) as connection:
            upsert(connection, tallies, row, changes={"amount": tallies.c.amount + amount})

    def tallies(self, user_id: str) -> dict[str, int]:
        amounts = select(tallies.c.name, tallies.c.amount).where(self._of(tallies, user_id))
        with reading(self._engine) as connection:
            return dict(connection.execute(amounts).all())

    def _in_session(self, user_id: str, session_id: str) -> ColumnElement[bool]:
        return self._of(rewards, user_id) & (rewards.c.session_id == session_id)

    def _of(self, table: Table, user_id: str) -> ColumnElement[bool]:
        return (table.c.owner_id == self._owner_id) & (table.c.user_id == user_id)
