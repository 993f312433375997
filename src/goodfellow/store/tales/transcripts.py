"""What was said in each story. A transcript grows in parts, each a JSON document that only Tales reads."""

import secrets
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Engine, delete, func, insert, select

from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.tables.family import transcripts


class Summary(NamedTuple):
    session_id: str
    began_at: datetime
    stops: int
    worries: int


class Transcripts:
    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._engine = engine
        self._owner_id = owner_id

    def add(self, user_id: str, part: Summary, document: str) -> None:
        keys = {"owner_id": self._owner_id, "user_id": user_id, "part_id": secrets.token_hex(8)}
        with transaction(self._engine) as connection:
            connection.execute(insert(transcripts).values(**keys, **part._asdict(), document=document))

    def summaries(self, user_id: str) -> list[Summary]:
        """One for each story, the newest first."""
        began_at = func.min(transcripts.c.began_at)
        wanted = (
            select(transcripts.c.session_id, began_at, func.sum(transcripts.c.stops), func.sum(transcripts.c.worries))
            .where(self._of(user_id))
            .group_by(transcripts.c.session_id)
            .order_by(began_at.desc())
        )
        with reading(self._engine) as connection:
            return [Summary(*row) for row in connection.execute(wanted)]

    def parts(self, user_id: str, session_id: str) -> list[str]:
        wanted = select(transcripts.c.document).where(self._of(user_id), transcripts.c.session_id == session_id)
        with reading(self._engine) as connection:
            return list(connection.scalars(wanted.order_by(transcripts.c.began_at)))

    def delete(self, user_id: str, session_id: str) -> bool:
        """False if there was no such transcript."""
        doomed = delete(transcripts).where(self._of(user_id), transcripts.c.session_id == session_id)
        with transaction(self._engine) as connection:
            return bool(connection.execute(doomed).rowcount)

    def _of(self, user_id: str) -> ColumnElement[bool]:
        return (transcripts.c.owner_id == self._owner_id) & (transcripts.c.user_id == user_id)
