"""Owners, and what every other table has in common."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
    func,
)

# A later migration can only alter a constraint that has a name.
metadata = MetaData(
    naming_convention={"pk": "pk_%(table_name)s", "fk": "fk_%(table_name)s_%(column_0_name)s"},
)

owners = Table("owners", metadata, Column("id", String, primary_key=True))

marks = Table("marks", metadata, Column("mark", String, primary_key=True))
"""How the names of this store's files begin, so that it never takes another store's for strays."""


class UtcDateTime(TypeDecorator[datetime]):
    """Written in UTC, and read back with its time zone, which SQLite forgets."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return _in_utc(value) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return _in_utc(value) if value else None


def _in_utc(moment: datetime) -> datetime:
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def owned(name: str, *columns: Column[Any]) -> Table:
    return Table(
        name,
        metadata,
        Column("owner_id", String, ForeignKey(owners.c.id, ondelete="CASCADE"), primary_key=True),
        *columns,
        Column("created_at", UtcDateTime(), nullable=False, server_default=func.now()),
    )


preferences = owned(
    "preferences",
    Column("name", String, primary_key=True),
    Column("document", Text, nullable=False),
)
