"""Kiosk runs by thread: each one's record and numbered events, as JSON documents that only Kiosk reads."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, Engine, Select, Table, delete, exists, func, insert, select, update

from goodfellow.store.kiosk.holds import confirm
from goodfellow.store.media.files import Media
from goodfellow.store.sql.clock import now
from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.sql.writes import upsert
from goodfellow.store.tables.kiosk import holds, run_events, runs

MOST_RUNS = 1000
MOST_LISTED = 100
MOST_EVENTS = 2000
"""Of one thread. Older ones go, with their screenshots."""
THREAD_HOLD = "thread/"
"""With a thread's id, the name of the hold that a server has while it drives or changes that thread."""


@dataclass(frozen=True)
class StoredRun:
    thread_id: str
    status: str
    document: str
    started_at: datetime
    idle_for: timedelta


class Runs:
    """A record has one `holder`, whoever began or claimed it last, so two servers cannot both drive a run.

    A change that is made `under` the holder of the thread's hold is refused if that hold has passed to another.
    """

    def __init__(self, engine: Engine, owner_id: str, media: Media) -> None:
        self._engine = engine
        self._owner_id = owner_id
        self._media = media

    def begin(self, thread_id: str, holder: str, document: str, status: str) -> None:
        """A new order on a thread replaces its record, and its events are numbered on."""
        run = {"owner_id": self._owner_id, "thread_id": thread_id, "holder": holder, "document": document}
        latest = select(runs.c.saved_at).where(runs.c.owner_id == self._owner_id).order_by(runs.c.saved_at.desc())
        with transaction(self._engine) as connection:
            begun = now(connection)
            upsert(connection, runs, run | {"status": status, "started_at": begun, "saved_at": begun})
            too_old = connection.scalar(latest.offset(MOST_RUNS).limit(1))
            screenshots = self._drop_unheld(connection, runs.c.saved_at <= too_old) if too_old else []
        self._media.delete(*screenshots)

    def delete(self, thread_id: str) -> None:
        with transaction(self._engine) as connection:
            connection.execute(delete(runs).where(self._of(runs, thread_id)))
            screenshots = _drop_events(connection, self._of(run_events, thread_id))
        self._media.delete(*screenshots)

    def forget(self, older_than: timedelta) -> None:
        """Threads that have been left alone for so long, and the events of earlier orders on threads still in use."""
        later = run_events.alias()
        # A thread's last event stays, since the next is numbered from it.
        is_followed = exists().where(
            later.c.owner_id == run_events.c.owner_id,
            later.c.thread_id == run_events.c.thread_id,
            later.c.number > run_events.c.number,
        )
        with transaction(self._engine) as connection:
            since = now(connection, plus_s=-older_than.total_seconds())
            screenshots = self._drop_unheld(connection, runs.c.saved_at <= since)
            is_old = (run_events.c.owner_id == self._owner_id) & (run_events.c.created_at <= since)
            screenshots += _drop_events(connection, is_old & is_followed)
        self._media.delete(*screenshots)

    def claim(self, thread_id: str, holder: str, *, under: str | None = None) -> str | None:
        """The record, which its earlier holder can no longer save."""
        with transaction(self._engine) as connection:
            if under:
                confirm(connection, self._owner_id, under)
            connection.execute(update(runs).where(self._of(runs, thread_id)).values(holder=holder))
            document: str | None = connection.scalar(select(runs.c.document).where(self._of(runs, thread_id)))
        return document

    def save(self, thread_id: str, holder: str, document: str, status: str) -> bool:
        """False, with nothing saved, if the run has another holder by now."""
        held = update(runs).where(self._of(runs, thread_id), runs.c.holder == holder)
        with transaction(self._engine) as connection:
            saved = connection.execute(held.values(document=document, status=status, saved_at=now(connection)))
        return bool(saved.rowcount)

    def load(self, thread_id: str) -> StoredRun | None:
        return next(iter(self._read(select(runs).where(self._of(runs, thread_id)))), None)

    def recent(self) -> list[StoredRun]:
        own = select(runs).where(runs.c.owner_id == self._owner_id)
        return self._read(own.order_by(runs.c.started_at.desc()).limit(MOST_LISTED))

    def append_event(
        self, thread_id: str, document: str, screenshot: str | None = None, *, under: str | None = None
    ) -> int:
        """Its number, from 1. `screenshot` names a media file, which is deleted with the event."""
        own, screenshots = self._of(run_events, thread_id), []
        with transaction(self._engine) as connection:
            if under:
                confirm(connection, self._owner_id, under)
            number: int = (connection.scalar(select(func.max(run_events.c.number)).where(own)) or 0) + 1
            event = {"thread_id": thread_id, "number": number, "document": document, "screenshot": screenshot}
            connection.execute(insert(run_events), event | {"owner_id": self._owner_id})
            if number > MOST_EVENTS:
                screenshots = _drop_events(connection, own & (run_events.c.number <= number - MOST_EVENTS))
        self._media.delete(*screenshots)
        return number

    def events(self, thread_id: str, after: int = 0) -> list[tuple[int, str]]:
        later = select(run_events).where(self._of(run_events, thread_id), run_events.c.number > after)
        with reading(self._engine) as connection:
            return [(row.number, row.document) for row in connection.execute(later.order_by(run_events.c.number))]

    def has_screenshot(self, thread_id: str, name: str) -> bool:
        named = select(run_events.c.number).where(self._of(run_events, thread_id), run_events.c.screenshot == name)
        with reading(self._engine) as connection:
            return connection.scalar(named.limit(1)) is not None

    def _read(self, query: Select[Any]) -> list[StoredRun]:
        with reading(self._engine) as connection:
            rows = connection.execute(query.add_columns(now(connection).label("now"))).all()
        return [StoredRun(r.thread_id, r.status, r.document, r.started_at, r.now - r.saved_at) for r in rows]

    def _drop_unheld(self, connection: Connection, which: ColumnElement[bool]) -> list[str]:
        """The names of their screenshots."""
        screenshots = []
        droppable = (runs.c.owner_id == self._owner_id) & which & ~is_held(connection)
        for thread_id in connection.scalars(select(runs.c.thread_id).where(droppable).order_by(runs.c.thread_id)).all():
            # Asked again, since a new order may have come to the thread meanwhile.
            if connection.execute(delete(runs).where(droppable, runs.c.thread_id == thread_id)).rowcount:
                screenshots += _drop_events(connection, self._of(run_events, thread_id))
        return screenshots

    def _of(self, table: Table, thread_id: str) -> ColumnElement[bool]:
        return (table.c.owner_id == self._owner_id) & (table.c.thread_id == thread_id)


def is_held(connection: Connection) -> ColumnElement[bool]:
    """Of a row of `runs`: whether a live server has it."""
    return exists().where(
        holds.c.owner_id == runs.c.owner_id,
        holds.c.name == THREAD_HOLD + runs.c.thread_id,
        holds.c.expires_at > now(connection),
    )


def _drop_events(connection: Connection, which: ColumnElement[bool]) -> list[str]:
    """The names of their screenshots."""
    names = connection.scalars(select(run_events.c.screenshot).where(which)).all()
    connection.execute(delete(run_events).where(which))
    return [name for name in names if name]
