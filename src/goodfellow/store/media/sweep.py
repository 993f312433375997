"""Deleting the files that a kill has left with no row."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import Engine, String, select

from goodfellow.store import tables
from goodfellow.store.media.files import NAME, MediaBackend
from goodfellow.store.media.marks import MARK_DIGITS, Marks
from goodfellow.store.sql.engine import reading

GRACE = timedelta(hours=1)
"""A file is put before the row that names it is saved."""


def sweep(engine: Engine, files: MediaBackend, owner_id: str, grace: timedelta) -> int:
    """How many went. A file whose mark this store does not know may be another's, so it stays."""
    settled = datetime.now(UTC) - grace
    marks = {
        name: found[0][:MARK_DIGITS]
        for name, written_at in files.written(owner_id).items()
        if written_at <= settled and (found := NAME.search(name))
    }
    known = Marks(engine).known_among(set(marks.values()))
    ours = {name for name, mark in marks.items() if mark in known}
    strays = ours and ours - named_in_rows(engine, owner_id)
    files.delete(owner_id, strays)
    return len(strays)


def named_in_rows(engine: Engine, owner_id: str) -> set[str]:
    """In any text at all, so that a new table or document cannot forget to say that it holds a name."""
    names: set[str] = set()
    with reading(engine) as connection:
        for table in tables.metadata.sorted_tables:
            if "owner_id" in table.c:
                texts = select(*(column for column in table.c if isinstance(column.type, String)))
                for row in connection.execute(
                    texts.where(table.c.owner_id == owner_id).execution_options(yield_per=500)
                ):
                    names.update(NAME.findall(" ".join(filter(None, row))))
    return names
