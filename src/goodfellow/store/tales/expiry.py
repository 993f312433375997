"""Which of the children's rows have been kept for long enough, and whose they are."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Engine, Table, exists, select, union

from goodfellow.store.sql.engine import reading
from goodfellow.store.tables import owners, preferences
from goodfellow.store.tables.family import children, days, previews, transcripts
from goodfellow.store.tables.tales import books, stories

OWNERS_A_PAGE = 500


class Cutoffs(NamedTuple):
    """What is older goes."""

    words: datetime
    books: datetime
    unfinished: datetime
    profiles: datetime


def old_rows(cutoffs: Cutoffs) -> list[tuple[Table, ColumnElement[bool]]]:
    """In the order in which to delete them. An old profile is not among them, since it takes every row with it."""
    return [
        (transcripts, transcripts.c.began_at < cutoffs.words),
        (previews, previews.c.created_at < cutoffs.words),
        (stories, stories.c.saved_at < cutoffs.books),
        (stories, ~stories.c.finished & (stories.c.saved_at < cutoffs.unfinished)),
        (books, books.c.finished_at < cutoffs.books),
        (books, is_abandoned_book()),
        (days, days.c.day < cutoffs.books.date()),
    ]


def is_old_profile(cutoffs: Cutoffs) -> ColumnElement[bool]:
    return children.c.seen_at < cutoffs.profiles


def is_abandoned_book() -> ColumnElement[bool]:
    """It is unfinished, and its story can no longer go on."""
    same = (stories.c[key] == books.c[key] for key in ("owner_id", "user_id", "session_id"))
    return books.c.finished_at.is_(None) & ~exists().where(*same, ~stories.c.finished).correlate(books)


def owners_with_old_rows(engine: Engine, among: Collection[str], cutoffs: Cutoffs) -> list[str]:
    kinds = (*old_rows(cutoffs), (children, is_old_profile(cutoffs)))
    wanted = union(*(select(table.c.owner_id).where(table.c.owner_id.in_(among), is_old) for table, is_old in kinds))
    with reading(engine) as connection:
        return list(connection.scalars(wanted))


def owners_by_preference(engine: Engine, name: str) -> Iterator[dict[str, str | None]]:
    """Every owner, a page at a time, with their document of that name."""
    theirs = (preferences.c.owner_id == owners.c.id) & (preferences.c.name == name)
    wanted = select(owners.c.id, preferences.c.document).outerjoin(preferences, theirs).order_by(owners.c.id)
    last = ""
    while True:
        with reading(engine) as connection:
            page = connection.execute(wanted.where(owners.c.id > last).limit(OWNERS_A_PAGE)).all()
        if not page:
            return
        yield {row.id: row.document for row in page}
        last = page[-1].id
