"""Transactions that behave alike on every database, and fail with a StorageError of one sentence."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol

from sqlalchemy import Connection, Engine, event, exc

from goodfellow.core.errors import StorageError

# PostgreSQL's text cannot hold a NUL, and UTF-8 cannot hold half of a surrogate pair.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Backend(Protocol):
    """What differs from one kind of database to another."""

    name: str
    """For the middle of a sentence, after "the". It holds no secret."""
    engine: Engine

    def writing(self) -> AbstractContextManager[Connection]: ...

    def reading(self) -> AbstractContextManager[Connection]: ...

    def prepare(self) -> None:
        """Called once the store is known to be one that this release may change."""

    def migrating(self) -> AbstractContextManager[Connection]:
        """A transaction that only one server is in at a time, and that may take long."""

    def back_up(self, connection: Connection, name: str) -> None:
        """Copy the whole store, from inside `migrating`."""

    def backups(self) -> list[str]: ...

    def drop_backup(self, name: str) -> None: ...

    def scrub(self) -> None:
        """Remove what is left of deleted rows."""

    def explain(self, error: BaseException) -> str:
        """One sentence for an error of the driver's."""


def attach(backend: Backend) -> Engine:
    """The backend's engine, made fit for `transaction` and `reading`."""
    backend.engine.update_execution_options(backend=backend)
    event.listen(backend.engine, "before_cursor_execute", _with_storable_text, retval=True)
    return backend.engine


def checked(engine: Engine, check: Callable[[Connection], None]) -> Engine:
    """The same engine, on which every `transaction` begins with `check`."""
    return engine.execution_options(checks=(*engine.get_execution_options().get("checks", ()), check))


def backend_of(engine: Engine) -> Backend:
    backend: Backend = engine.get_execution_options()["backend"]
    return backend


@contextmanager
def transaction(engine: Engine) -> Iterator[Connection]:
    """Everything in the block is on the disk when it ends, or none of it is. Never open one inside another."""
    backend = backend_of(engine)
    with explained(backend, backend.writing) as connection:
        for check in engine.get_execution_options().get("checks", ()):
            check(connection)
        yield connection


def reading(engine: Engine) -> AbstractContextManager[Connection]:
    """The store as it stood at one moment. It waits for no writer, and holds none up."""
    backend = backend_of(engine)
    return explained(backend, backend.reading)


@contextmanager
def explained(backend: Backend, begin: Callable[[], AbstractContextManager[Connection]]) -> Iterator[Connection]:
    try:
        with begin() as connection:
            yield connection
    except exc.DBAPIError as error:
        raise StorageError(backend.explain(error.orig or error)) from error
    except exc.TimeoutError as error:
        raise StorageError(f"Every connection to the {backend.name} is busy: try again.") from error


def _with_storable_text(
    _connection: object, _cursor: object, statement: str, parameters: Any, _context: object, _many: bool
) -> tuple[str, Any]:
    return statement, _storable(parameters)


def _storable(value: object) -> object:
    match value:
        case str():
            return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", value)
        case dict():
            return {name: _storable(one) for name, one in value.items()}
        case list() | tuple():
            return type(value)(map(_storable, value))
        case _:
            return value
