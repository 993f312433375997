"""The database's clock, which every server agrees on."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import ColumnElement, Connection, func, literal, type_coerce

from goodfellow.store.tables.base import UtcDateTime


def now(connection: Connection, *, plus_s: float = 0) -> ColumnElement[datetime]:
    later = timedelta(seconds=plus_s)
    if connection.dialect.name == "postgresql":
        return type_coerce(func.now() + later, UtcDateTime())
    # All who share a SQLite file share its machine's clock.
    return literal(datetime.now(UTC) + later, UtcDateTime())
