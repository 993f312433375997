"""Messages between servers: requests for the one that has a hold, and its replies. Each is collected at most once."""

from collections.abc import Collection
from typing import NamedTuple
from uuid import uuid4

from sqlalchemy import ColumnElement, Engine, delete, insert, select, update

from goodfellow.store.sql.clock import now
from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.tables.kiosk import letters


class Letter(NamedTuple):
    id: str
    holder: str
    document: str


class Letters:
    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._engine = engine
        self._owner_id = owner_id

    def post(self, holder: str, document: str) -> str:
        """Its id."""
        letter_id = uuid4().hex
        letter = insert(letters).values(owner_id=self._owner_id, id=letter_id, holder=holder, document=document)
        with transaction(self._engine) as connection:
            connection.execute(letter.values(is_collected=False, created_at=now(connection)))
        return letter_id

    def collect(self, holders: Collection[str]) -> list[Letter]:
        """Oldest first."""
        if not holders:
            return []
        waiting = select(letters.c.id, letters.c.holder, letters.c.document).order_by(letters.c.created_at)
        theirs = (letters.c.owner_id == self._owner_id) & letters.c.holder.in_(holders) & ~letters.c.is_collected
        with reading(self._engine) as connection:
            found = [Letter(*row) for row in connection.execute(waiting.where(theirs))]
        if not found:
            return []
        # The words need not stay in the store once they are in hand.
        taken = update(letters).where(theirs).values(is_collected=True, document="")
        with transaction(self._engine) as connection:
            return [letter for letter in found if connection.execute(taken.where(letters.c.id == letter.id)).rowcount]

    def reply(self, letter_id: str, reply: str) -> None:
        with transaction(self._engine) as connection:
            connection.execute(update(letters).where(self._of(letter_id)).values(reply=reply))

    def reply_to(self, letter_id: str) -> str | None:
        with reading(self._engine) as connection:
            reply: str | None = connection.scalar(select(letters.c.reply).where(self._of(letter_id)))
        return reply

    def withdraw(self, letter_id: str) -> bool:
        """True if it has not been collected, and now never will be."""
        uncollected = delete(letters).where(self._of(letter_id), ~letters.c.is_collected)
        with transaction(self._engine) as connection:
            return bool(connection.execute(uncollected).rowcount)

    def discard(self, letter_id: str) -> None:
        with transaction(self._engine) as connection:
            connection.execute(delete(letters).where(self._of(letter_id)))

    def _of(self, letter_id: str) -> ColumnElement[bool]:
        return (letters.c.owner_id == self._owner_id) & (letters.c.id == letter_id)
