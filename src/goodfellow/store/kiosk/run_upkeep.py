"""Queries over every owner's kiosk runs, for resuming abandoned ones and deleting old ones."""

from datetime import timedelta

from sqlalchemy import Engine, delete, select, union

from goodfellow.store.kiosk.runs import is_held
from goodfellow.store.sql.clock import now
from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.tables.kiosk import holds, leases, letters, run_events, runs, sentences

LEFTOVERS_KEPT_S = 15 * 60


class RunUpkeep:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def neglected(self, wait_at_most: timedelta) -> list[tuple[str, str]]:
        """The owners and threads of orders that run with no server, or have waited too long."""
        with reading(self._engine) as connection:
            since = now(connection, plus_s=-wait_at_most.total_seconds())
            is_due = (runs.c.status == "running") | ((runs.c.status == "needs_human") & (runs.c.saved_at <= since))
            found = select(runs.c.owner_id, runs.c.thread_id).where(is_due, ~is_held(connection))
            return [(owner_id, thread_id) for owner_id, thread_id in connection.execute(found)]

    def owners_with_runs(self, older_than: timedelta) -> list[str]:
        with reading(self._engine) as connection:
            since = now(connection, plus_s=-older_than.total_seconds())
            of_runs = select(runs.c.owner_id).where(runs.c.saved_at <= since)
            of_events = select(run_events.c.owner_id).where(run_events.c.created_at <= since)
            return list(connection.scalars(union(of_runs, of_events)))

    def drop_leftovers(self) -> None:
        """Sentences that have been said by now, and what dead servers left behind."""
        for moment in (sentences.c.created_at, letters.c.created_at, holds.c.expires_at, leases.c.expires_at):
            with transaction(self._engine) as connection:
                connection.execute(delete(moment.table).where(moment <= now(connection, plus_s=-LEFTOVERS_KEPT_S)))
