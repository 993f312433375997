"""Bringing a store up to this release's schema."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from goodfellow.core.errors import StorageError
from goodfellow.store.backups import backup_name, drop_backups
from goodfellow.store.sql.engine import Backend, explained

MIGRATIONS = Path(__file__).parent / "migrations"


def known_revisions(migrations: Path = MIGRATIONS) -> list[str]:
    """Read from the files' names, so that an up-to-date store opens without importing Alembic."""
    return sorted(path.name.partition("_")[0] for path in (migrations / "versions").glob("[0-9]*.py"))


def stored_revision(backend: Backend, known: list[str]) -> str | None:
    """None for a store that is still empty. Refuses one from a newer release, and changes nothing."""
    with explained(backend, backend.reading) as connection:
        return _revision(backend, connection, known)


def migrate(backend: Backend, migrations: Path = MIGRATIONS) -> None:
    """All of the upgrade is made, after a backup, or none of it is."""
    known = known_revisions(migrations)
    is_current = stored_revision(backend, known) == known[-1]
    backend.prepare()
    if is_current:
        return
    try:
        with explained(backend, backend.migrating) as connection:
            # Another server may have been first.
            if (revision := _revision(backend, connection, known)) == known[-1]:
                return
            if revision is not None:
                backend.back_up(connection, backup_name(revision, datetime.now(UTC)))
            upgrade(connection, known[-1], migrations)
    finally:
        # After a failure too, or a server that is restarted for ever would fill the disk with copies.
        with suppress(StorageError):
            drop_backups(backend)


def upgrade(connection: Connection, revision: str, migrations: Path = MIGRATIONS) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    command.upgrade(config, revision)


def _revision(backend: Backend, connection: Connection, known: list[str]) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and not re.fullmatch("[0-9]{4}", revision):
        raise StorageError(f"The {backend.name} is another program's: give Goodfellow a database of its own.")
    if revision is not None and revision not in known:
        raise StorageError(
            f"The {backend.name} was written by a newer Goodfellow, and has been left as it is: "
            "upgrade Goodfellow, or restore the backup that the newer one made."
        )
    return revision
