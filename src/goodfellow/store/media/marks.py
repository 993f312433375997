"""File name prefixes, by which a store tells its own files from another's in the same folder or bucket."""

import secrets
import time
from collections.abc import Collection

from sqlalchemy import Engine, insert, select

from goodfellow.store import tables
from goodfellow.store.sql.engine import reading, transaction

MARK_DIGITS = 10
MARK_LIFE_S = 600

_MOST_IN_A_QUERY = 1000


class Marks:
    """A file's name begins with a mark, which is put on record first and used only for a while.

    So a restored backup, or any other copy of the rows, does not take the files that came after it for its own strays.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._current: tuple[str, float] | None = None

    def current(self) -> str:
        """Threads that ask at once may each make one, which does no harm."""
        current = self._current
        if not current or not 0 <= time.time() - current[1] < MARK_LIFE_S:
            current = secrets.token_hex(MARK_DIGITS // 2), time.time()
            with transaction(self._engine) as connection:
                connection.execute(insert(tables.marks).values(mark=current[0]))
            self._current = current
        return current[0]

    def known_among(self, marks: Collection[str]) -> set[str]:
        column, asked, known = tables.marks.c.mark, list(marks), set[str]()
        for start in range(0, len(asked), _MOST_IN_A_QUERY):
            with reading(self._engine) as connection:
                known.update(connection.scalars(select(column).where(column.in_(asked[start:][:_MOST_IN_A_QUERY]))))
        return known
