"""The store in PostgreSQL, which any number of servers can share."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.conninfo import make_conninfo
from sqlalchemy import Connection, create_engine, text

from goodfellow.store.sql import postgres_backups
from goodfellow.store.sql.engine import explained
from goodfellow.store.sql.writes import lock

T = TypeVar("T")

DEADLINE_S = 15
"""For a statement, and for a turn at a connection."""
MIGRATION_DEADLINE_S = 1800

_DEFAULTS = {"application_name": "goodfellow", "connect_timeout": "10", "keepalives_idle": "60"}

_WRONG_OPTION = "was not tried, because an option in GOODFELLOW_DATABASE_URL has a wrong value"
# The first that fits is told: a certificate too may "not exist", and a response be "invalid".
_REFUSALS = {
    "authentication failed": "refused the user or the password: check GOODFELLOW_DATABASE_URL",
    "no password supplied": "wants a password: put it in GOODFELLOW_DATABASE_URL",
    "certificate": "could not be trusted: check sslmode and sslrootcert in GOODFELLOW_DATABASE_URL",
    "does not exist": "has not been made, or its user has not: create both, or check GOODFELLOW_DATABASE_URL",
    "pg_hba.conf": "does not let this machine in: check its pg_hba.conf, and whether it needs sslmode=require",
    "too many": "has no connection to spare: lower GOODFELLOW_DATABASE_CONNECTIONS, or raise its own limit",
    "connection slots": "has no connection to spare: lower GOODFELLOW_DATABASE_CONNECTIONS, or raise its own limit",
    "does not support SSL": "does not offer the encryption that sslmode in GOODFELLOW_DATABASE_URL asks for",
    "invalid response": "did not answer as PostgreSQL does: check the port in GOODFELLOW_DATABASE_URL",
    "invalid": _WRONG_OPTION,
    "bad value": _WRONG_OPTION,
    "timeout expired": "did not answer in time: check that it is running, and try again",
}
_UNREACHABLE = "cannot be reached: check that it is running, and try again"
# By SQLSTATE or its class: https://www.postgresql.org/docs/current/errcodes-appendix.html
_FAILURES = {
    "08": _UNREACHABLE,
    "25006": "is read-only: give GOODFELLOW_DATABASE_URL the primary server",
    "3F000": "has no schema in which this user may make tables: grant it CREATE on one",
    "40": "was changed by another server at the same moment: try again",
    "42501": "does not let this user make or change what it must: make the user the database's owner",
    "42P07": "has another program's tables: give Goodfellow a database of its own",
    "53100": "has a full disk: free some space and try again",
    "54000": "cannot keep a name that long",
    "57014": "took too long to answer: try again",
    "57P": _UNREACHABLE,
}


class _Connection(psycopg.Connection[Any]):
    """PostgreSQL's own deadline is no help when it is PostgreSQL that has frozen."""

    patience_s: float = DEADLINE_S

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        try:
            return super().wait(gen, interval, timeout or self.patience_s)
        except psycopg.OperationalError as error:
            if error.sqlstate is None:
                self.close()
            raise


class Postgres:
    def __init__(self, parameters: Mapping[str, str], max_connections: int, deadline_s: float = DEADLINE_S) -> None:
        self._conninfo = make_conninfo("", **{**_DEFAULTS, **parameters, "client_encoding": "utf8"})
        self._deadline_s = deadline_s
        place = ":".join(filter(None, (parameters.get("host", "this machine"), parameters.get("port"))))
        self.name = " ".join(filter(None, ("PostgreSQL database", parameters.get("dbname"), "on", place)))
        # The URL holds no secret, so nothing that prints the engine can give one away.
        self.engine = create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            pool_size=max_connections,
            max_overflow=0,
            pool_timeout=deadline_s,
            pool_pre_ping=True,
            hide_parameters=True,
            isolation_level="READ COMMITTED",
            use_native_hstore=False,
        )

    def writing(self) -> AbstractContextManager[Connection]:
        return self.engine.begin()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            yield connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)

    def prepare(self) -> None:
        """Its journal is its administrator's to choose."""

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            try:
                with connection.begin():
                    driver = connection.connection.driver_connection
                    assert isinstance(driver, _Connection)
                    _set_deadlines(driver, MIGRATION_DEADLINE_S)
                    lock(connection, "migration", connection.scalar(text("SELECT current_schema()")))
                    yield connection
            finally:
                # Its long deadlines must not go back to the pool with it.
                connection.invalidate()

    def back_up(self, connection: Connection, name: str) -> None:
        postgres_backups.make(connection, name)

    def backups(self) -> list[str]:
        with explained(self, self.reading) as connection:
            return postgres_backups.names(connection)

    def drop_backup(self, name: str) -> None:
        with explained(self, self.writing) as connection:
            postgres_backups.drop(connection, name)

    def scrub(self) -> None:
        """Its own vacuum reuses the room of deleted rows, and no client can do better."""

    def explain(self, error: BaseException) -> str:
        # The server's own words may quote a row, so they are searched but never repeated.
        if state := getattr(error, "sqlstate", None):
            found = (words for start, words in _FAILURES.items() if state.startswith(start))
        elif isinstance(error, psycopg.OperationalError):
            found = (words for sign, words in {**_REFUSALS, "": _UNREACHABLE}.items() if sign in str(error))
        else:
            found = (words for sign, words in _REFUSALS.items() if sign in str(error))
        return f"The {self.name} {next(found, f'could not be used ({type(error).__name__})')}."

    def _connect(self) -> _Connection:
        # A pooler in front of the server may not know prepared statements.
        connection = _Connection.connect(self._conninfo, prepare_threshold=None)
        try:
            _set_deadlines(connection, self._deadline_s)
            connection.commit()
        except BaseException:
            connection.close()
            raise
        return connection


def _set_deadlines(connection: _Connection, deadline_s: float) -> None:
    connection.patience_s = 1.5 * deadline_s
    # The second frees the locks of a server that has frozen in the middle of a transaction.
    connection.execute(
        "SELECT set_config('statement_timeout', %s, false),"
        " set_config('idle_in_transaction_session_timeout', %s, false)",
        [str(round(1000 * deadline_s)), str(round(4000 * deadline_s))],
    )
