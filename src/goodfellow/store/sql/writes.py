"""Writes that stay right when two servers make them at once, on SQLite and on PostgreSQL."""

import hashlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from sqlalchemy import ColumnElement, Connection, Table, func, select

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite


def insert_if_absent(connection: Connection, table: Table, row: Mapping[str, Any]) -> bool:
    """False, with nothing changed, if a row has this key already."""
    return _wrote(connection, _insert(connection, table).values(**row).on_conflict_do_nothing())


def upsert(
    connection: Connection,
    table: Table,
    row: Mapping[str, Any],
    *,
    changes: Mapping[str, Any] | None = None,
    only_if: ColumnElement[bool] | None = None,
) -> bool:
    """Insert the row. If its key is taken, make the `changes` to that row: by default, the rest of `row`.

    In `changes` and `only_if`, the table's columns stand for the row that is there. False if `only_if` did not hold.
    """
    key = table.primary_key.columns.keys()
    if changes is None:
        changes = {name: value for name, value in row.items() if name not in key}
    inserted = _insert(connection, table).values(**row)
    return _wrote(connection, inserted.on_conflict_do_update(index_elements=key, set_=changes, where=only_if))


def lock(connection: Connection, *name: str) -> None:
    """Keep out, until this transaction ends, every other that locks this name. Call it before reading what to write.

    A transaction on SQLite has the whole store to itself already.
    """
    if connection.dialect.name == "postgresql":
        digest = hashlib.blake2b(repr(name).encode(), digest_size=8).digest()
        connection.execute(select(func.pg_advisory_xact_lock(int.from_bytes(digest, signed=True))))


def _insert(connection: Connection, table: Table) -> "postgresql.Insert | sqlite.Insert":
    if connection.dialect.name == "postgresql":
        from sqlalchemy.dialects import postgresql

        return postgresql.insert(table)
    from sqlalchemy.dialects import sqlite

    return sqlite.insert(table)


def _wrote(connection: Connection, statement: "postgresql.Insert | sqlite.Insert") -> bool:
    return connection.execute(statement, execution_options={"preserve_rowcount": True}).rowcount > 0
