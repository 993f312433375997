"""The schema. A change here needs a new file in migrations/versions."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
    func,
    true,
)

LOCAL_OWNER = "local"
"""Whoever uses this machine."""

# A later migration can only alter a constraint that has a name.
metadata = MetaData(
    naming_convention={"pk": "pk_%(table_name)s", "fk": "fk_%(table_name)s_%(column_0_name)s"},
)

owners = Table("owners", metadata, Column("id", String, primary_key=True))


class _Moment(TypeDecorator[datetime]):
    """Written in UTC, and read back with its time zone, which SQLite forgets."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value and not value.tzinfo else value


def _owned(name: str, *columns: Column[Any]) -> Table:
    return Table(
        name,
        metadata,
        Column("owner_id", String, ForeignKey(owners.c.id, ondelete="CASCADE"), primary_key=True),
        *columns,
        Column("created_at", _Moment(), nullable=False, server_default=func.now()),
    )


rewards = _owned(
    "rewards",
    Column("user_id", String, primary_key=True),
    Column("session_id", String, primary_key=True),
    Column("challenge_id", String, primary_key=True),
    Column("move", String, nullable=False),
    Column("energy", Integer, nullable=False),
    Column("verified", Boolean, nullable=False, server_default=true()),
)

stories = _owned(
    "stories",
    Column("user_id", String, primary_key=True),
    Column("session_id", String, primary_key=True),
    Column("document", Text, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("saved_at", _Moment(), nullable=False),
)

badges = _owned(
    "badges",
    Column("user_id", String, primary_key=True),
    Column("badge", String, primary_key=True),
)

tallies = _owned(
    "tallies",
    Column("user_id", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("amount", Integer, nullable=False),
)

atlases = _owned(
    "atlases",
    Column("kiosk_key", String, primary_key=True),
    Column("document", Text, nullable=False),
)

heroes = _owned(
    "heroes",
    Column("user_id", String, primary_key=True),
    Column("document", Text, nullable=False),
)

books = _owned(
    "books",
    Column("user_id", String, primary_key=True),
    Column("session_id", String, primary_key=True),
    Column("document", Text, nullable=False),
    Column("finished_at", _Moment()),
)

preferences = _owned(
    "preferences",
    Column("name", String, primary_key=True),
    Column("document", Text, nullable=False),
)

runs = _owned(
    "runs",
    Column("thread_id", String, primary_key=True),
    Column("holder", String, nullable=False),
    Column("status", String, nullable=False),
    Column("document", Text, nullable=False),
    Column("started_at", _Moment(), nullable=False),
    Column("saved_at", _Moment(), nullable=False),
)

run_events = _owned(
    "run_events",
    Column("thread_id", String, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("document", Text, nullable=False),
    Column("screenshot", String),
)

leases = _owned(
    "leases",
    Column("device", String, primary_key=True),
    Column("thread_id", String, nullable=False),
    Column("holder", String, nullable=False),
    Column("expires_at", _Moment(), nullable=False),
)
