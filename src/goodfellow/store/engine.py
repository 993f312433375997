"""Connections to SQLite, and its failures put into words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

from goodfellow.core.errors import StorageError

LOCK_TIMEOUT_S = 15


def sqlite_engine(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": LOCK_TIMEOUT_S, "isolation_level": None},
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def enforce_foreign_keys(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")

    # Left to itself, sqlite3 runs schema changes outside any transaction, and a reader that goes on to write
    # fails at once when another process holds the lock. Taking the lock first makes both wait their turn.
    @event.listens_for(engine, "begin")
    def lock_first(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


@contextmanager
def transaction(engine: Engine) -> Iterator[Connection]:
    """Everything in the block is on the disk when it ends, or none of it is."""
    try:
        with engine.begin() as connection:
            yield connection
    except DBAPIError as error:
        raise StorageError(_explain(error, Path(str(engine.url.database)))) from error


def _explain(error: DBAPIError, path: Path) -> str:
    primary_code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
    match primary_code:
        case sqlite3.SQLITE_FULL:
            return f"The disk that holds {path.parent} is full: free some space and try again."
        case sqlite3.SQLITE_IOERR:
            return f"The disk refused to read or write {path}: check that it is connected and not full."
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return f"The store {path} is damaged: restore a copy, or move it aside to start afresh."
        case sqlite3.SQLITE_BUSY:
            return f"Another program has kept {path} locked for {LOCK_TIMEOUT_S} seconds: close it and try again."
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return f"The store {path} cannot be written: check its permissions and that the disk is not full."
        case _:
            return f"The store {path} could not be used ({error.orig})."
