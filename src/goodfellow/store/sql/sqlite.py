"""The store as one SQLite file."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event

from goodfellow.core.errors import StorageError
from goodfellow.core.files import atomic_file, disk_full_message, is_disk_full, is_draft

LOCK_TIMEOUT_S = 15
BACKUP_FOLDER = "backups"

# Every writer waits while the log is being emptied, so this must be well under their patience.
_READERS_TIMEOUT_S = 5
_PRAGMAS = (
    "foreign_keys = ON",
    # With less than this, a power cut can take back the last things that a person was told were saved.
    "synchronous = FULL",
    "secure_delete = ON",
    "journal_size_limit = 8388608",
)


class Sqlite:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._backups = path.parent / BACKUP_FOLDER
        self._writer = threading.Lock()
        self.name = f"store {path}"
        self.engine: Engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": LOCK_TIMEOUT_S, "isolation_level": None},
            pool_size=8,
            max_overflow=32,
            pool_timeout=LOCK_TIMEOUT_S,
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", _set_pragmas)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        # SQLite's own wait is a sleep and a retry, which under load leaves some writers asleep for seconds.
        if not self._writer.acquire(timeout=LOCK_TIMEOUT_S):
            raise StorageError(f"The {self.name} has been busy for {LOCK_TIMEOUT_S} seconds: try again.")
        try:
            with self.engine.begin() as connection:
                # Left to itself, sqlite3 runs schema changes outside any transaction, and a reader that goes on to
                # write fails at once when another process holds the lock. Taking the lock first mends both.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        finally:
            self._writer.release()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    def prepare(self) -> None:
        """With a write-ahead log, readers and the writer never wait for each other. The file remembers the choice."""
        deadline = time.monotonic() + LOCK_TIMEOUT_S
        while True:
            try:
                with closing(self._connect()) as connection:
                    connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.Error as error:
                # Of two processes that switch at once, SQLite refuses one without waiting.
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise StorageError(self.explain(error)) from error
                time.sleep(0.05)

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self.writing() as connection:
            yield connection

    def back_up(self, connection: Connection, name: str) -> None:
        # A connection that holds the write lock cannot be copied from, but it keeps the file still for one that can.
        try:
            with (
                atomic_file(self._backups / f"{name}.sqlite3") as draft,
                closing(self._connect()) as source,
                closing(sqlite3.connect(draft)) as copy,
            ):
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
        except (OSError, sqlite3.Error) as error:
            is_full = is_disk_full(error) if isinstance(error, OSError) else _code(error) == sqlite3.SQLITE_FULL
            cause = "the disk is full" if is_full else str(error)
            raise StorageError(
                f"The {self.name} was not upgraded, because no backup could be made in {self._backups} ({cause})."
            ) from error

    def backups(self) -> list[str]:
        return [path.stem for path in self._backups.glob("*.sqlite3")]

    def drop_backup(self, name: str) -> None:
        try:
            (self._backups / f"{name}.sqlite3").unlink(missing_ok=True)
        except OSError as error:
            raise StorageError(f"A backup in {self._backups} could not be deleted ({error.strerror}).") from error

    def scrub(self) -> None:
        """`secure_delete` blanks what is deleted in the file, but the log keeps old pages until it is emptied."""
        try:
            with self._writer, closing(self._connect(_READERS_TIMEOUT_S)) as connection:
                # Copies that a kill cut short.
                for draft in filter(is_draft, self._backups.glob(".*")):
                    with suppress(OSError):
                        draft.unlink()
                was_busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.Error as error:
            raise StorageError(self.explain(error)) from error
        if was_busy:
            raise StorageError(f"Another program is reading {self._path}, so its log still holds deleted rows.")

    def explain(self, error: BaseException) -> str:
        path = self._path
        match _code(error):
            case sqlite3.SQLITE_FULL:
                return disk_full_message(path.parent)
            case sqlite3.SQLITE_IOERR:
                return f"The disk refused to read or write {path}: check that it is connected and not full."
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                return f"The store {path} is damaged: restore a copy, or move it aside to start afresh."
            case sqlite3.SQLITE_BUSY:
                return f"Another program has kept {path} locked for {LOCK_TIMEOUT_S} seconds: close it and try again."
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                return f"The store {path} cannot be written: check its permissions and that the disk is not full."
            case _:
                return f"The store {path} could not be used ({error})."

    def _connect(self, timeout_s: float = LOCK_TIMEOUT_S) -> sqlite3.Connection:
        return sqlite3.connect(self._path, timeout=timeout_s, isolation_level=None)


def _set_pragmas(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
