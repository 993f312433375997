"""Bringing a store up to this release's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from goodfellow.core.errors import StorageError

_MIGRATIONS = Path(__file__).parent / "migrations"


def migrate(connection: Connection) -> None:
    # Revisions are read from the files' names, so that an up-to-date store opens without importing Alembic.
    known = sorted(path.name.partition("_")[0] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))
    current = _revision(connection)
    if current == known[-1]:
        return
    if current is not None and current not in known:
        raise StorageError(
            f"The store {connection.engine.url.database} was written by a newer Goodfellow: "
            "upgrade, or set GOODFELLOW_HOME to another folder."
        )

    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision
