"""Each story's book, as a JSON document that only Tales reads. It has no date until its story has ended."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Engine, delete, select

from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.sql.writes import lock, upsert
from goodfellow.store.tables.tales import books
from goodfellow.store.tales.expiry import is_abandoned_book


class FinishedBook(NamedTuple):
    session_id: str
    document: str
    finished_at: datetime


class Books:
    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._engine = engine
        self._owner_id = owner_id

    def load(self, user_id: str, session_id: str) -> str | None:
        wanted = select(books.c.document).where(self._of(user_id), books.c.session_id == session_id)
        with reading(self._engine) as connection:
            document: str | None = connection.scalar(wanted)
        return document

    def revise(
        self, user_id: str, session_id: str, revised: Callable[[str | None], str | None], *, finished: bool = False
    ) -> None:
        """Replace the document, if any, with what `revised` makes of it, unless that is None. Nobody comes between."""
        book = self._of(user_id) & (books.c.session_id == session_id)
        with transaction(self._engine) as connection:
            # The lock is for a book that has no row yet, and the row's own is against its deletion.
            lock(connection, self._owner_id, "book", user_id, session_id)
            row = connection.execute(
                select(books.c.document, books.c.finished_at).where(book).with_for_update()
            ).first()
            if (document := revised(row.document if row else None)) is None:
                return
            finished_at = (row and row.finished_at) or (datetime.now(UTC) if finished else None)
            key = {"owner_id": self._owner_id, "user_id": user_id, "session_id": session_id}
            upsert(connection, books, {**key, "document": document, "finished_at": finished_at})

    def finished(self, user_id: str, session_id: str | None = None) -> list[FinishedBook]:
        """The newest first. With a session, only its book."""
        wanted = select(books.c.session_id, books.c.document, books.c.finished_at).where(
            self._of(user_id), books.c.finished_at.is_not(None)
        )
        if session_id is not None:
            wanted = wanted.where(books.c.session_id == session_id)
        with reading(self._engine) as connection:
            rows = connection.execute(wanted.order_by(books.c.finished_at.desc())).all()
        return [FinishedBook(*row) for row in rows]

    def delete(self, user_id: str, session_id: str) -> list[str]:
        """Delete a finished book. Gives the documents that went, so that their files can go too."""
        return self._delete(self._of(user_id) & (books.c.session_id == session_id) & books.c.finished_at.is_not(None))

    def delete_abandoned(self) -> list[str]:
        """Likewise for every unfinished book whose story can no longer go on."""
        return self._delete((books.c.owner_id == self._owner_id) & is_abandoned_book())

    def _delete(self, which: ColumnElement[bool]) -> list[str]:
        with transaction(self._engine) as connection:
            return list(connection.scalars(delete(books).where(which).returning(books.c.document)))

    def _of(self, user_id: str) -> ColumnElement[bool]:
        return (books.c.owner_id == self._owner_id) & (books.c.user_id == user_id)
