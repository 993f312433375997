"""Where each story has got to, as a JSON document that only Tales reads."""

from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Engine, delete, func, select, update

from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.sql.writes import upsert
from goodfellow.store.tables.tales import stories


class Stories:
    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._engine = engine
        self._owner_id = owner_id

    def load(self, user_id: str, session_id: str) -> str | None:
        wanted = select(stories.c.document).where(self._of(user_id), stories.c.session_id == session_id)
        with reading(self._engine) as connection:
            document: str | None = connection.scalar(wanted)
        return document

    def claim(self, user_id: str, session_id: str, holder: str) -> str | None:
        """The story, which whoever held it before, on any server, can no longer save."""
        own = self._of(user_id) & (stories.c.session_id == session_id)
        with transaction(self._engine) as connection:
            document: str | None = connection.scalar(
                update(stories).where(own).values(holder=holder).returning(stories.c.document)
            )
        return document

    def save(self, user_id: str, session_id: str, document: str, *, finished: bool, holder: str | None = None) -> bool:
        """False, with nothing saved, if a `holder` is given and the story has another by now."""
        key = {"owner_id": self._owner_id, "user_id": user_id, "session_id": session_id}
        row = {**key, "document": document, "finished": finished, "saved_at": datetime.now(UTC), "holder": holder}
        is_held = stories.c.holder.is_(None) | (stories.c.holder == holder)
        with transaction(self._engine) as connection:
            return upsert(connection, stories, row, only_if=is_held if holder else None)

    def last_finished(self, user_id: str) -> str | None:
        finished = select(stories.c.document).where(self._of(user_id), stories.c.finished)
        with reading(self._engine) as connection:
            document: str | None = connection.scalar(finished.order_by(stories.c.saved_at.desc()).limit(1))
        return document

    def count_finished(self, user_id: str) -> int:
        with reading(self._engine) as connection:
            return connection.scalar(select(func.count()).where(self._of(user_id), stories.c.finished)) or 0

    def forget_unfinished(self, *, saved_before: datetime) -> None:
        abandoned = (stories.c.owner_id == self._owner_id) & ~stories.c.finished & (stories.c.saved_at < saved_before)
        with transaction(self._engine) as connection:
            connection.execute(delete(stories).where(abandoned))

    def _of(self, user_id: str) -> ColumnElement[bool]:
        return (stories.c.owner_id == self._owner_id) & (stories.c.user_id == user_id)
