"""Upgrades, on both kinds of database."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import inspect, text

from goodfellow.core.errors import StorageError
from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.store.backups import backup_name
from goodfellow.store.database import FILE_NAME
from goodfellow.store.schema import MIGRATIONS, known_revisions, migrate, upgrade
from goodfellow.store.sql.engine import attach, backend_of, reading, transaction
from goodfellow.store.sql.postgres import Postgres
from goodfellow.store.sql.postgres_url import connection_parameters
from goodfellow.store.sql.sqlite import BACKUP_FOLDER, Sqlite
from goodfellow.wiring.store import check_storage, database_from
from tests.support.store.fixtures import database_with, settings_with
from tests.support.store.postgres import run_sql

NEXT_RELEASE = """
from alembic import op
revision, down_revision = "9999", "{latest}"
def upgrade():
    op.execute("DELETE FROM atlases")
    op.drop_table("heroes")
    {last_step}
"""


class OnSqlite:
    def __init__(self, home):
        self.home, self.environment = home, {"GOODFELLOW_HOME": home}

    def backend(self):
        return Sqlite(self.home / FILE_NAME)

    def restore(self, backup):
        shutil.copy(self.home / BACKUP_FOLDER / f"{backup}.sqlite3", self.home / FILE_NAME)


class OnPostgres:
    def __init__(self, home, url):
        self._url, self.environment = url, {"GOODFELLOW_HOME": home, "GOODFELLOW_DATABASE_URL": url}

    def backend(self):
        return Postgres(connection_parameters(self._url), 2)

    def restore(self, backup):
        run_sql(self._url, f"ALTER SCHEMA public RENAME TO newer; ALTER SCHEMA {backup} RENAME TO public")


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    if request.param == "sqlite":
        return OnSqlite(tmp_path)
    return OnPostgres(tmp_path, request.getfixturevalue("postgres").new_database())


def next_release(folder, last_step=""):
    migrations = shutil.copytree(MIGRATIONS, folder / "migrations")
    source = NEXT_RELEASE.format(latest=known_revisions()[-1], last_step=last_step)
    (migrations / "versions" / "9999_next.py").write_text(source, encoding="utf-8")
    return migrations


def shape(engine):
    with reading(engine) as connection:
        found = inspect(connection)
        parts = (found.get_multi_columns, found.get_multi_pk_constraint, found.get_multi_foreign_keys)
        return [repr(sorted(part().items())) for part in (*parts, found.get_multi_indexes)]


def first_releases_store(place):
    backend = place.backend()
    with transaction(attach(backend)) as connection:
        upgrade(connection, "0001")
        connection.execute(text("INSERT INTO atlases (owner_id, kiosk_key, document) VALUES ('local', 'cafe', '{}')"))
    backend.engine.dispose()


def test_servers_that_start_together_upgrade_once_after_one_backup(place):
    first_releases_store(place)
    with ThreadPoolExecutor(3) as pool:
        databases = list(pool.map(database_from, [settings_with(**place.environment)] * 3))
    for database in databases:
        with database:
            assert database.of(LOCAL_OWNER).atlases.load("cafe") == "{}"
            (backup,) = backend_of(database.engine).backups()
            assert backup.endswith("_schema_0001")


def test_a_newer_store_is_refused_and_its_backup_takes_its_place(place, tmp_path):
    with database_with(**place.environment) as database:
        database.of(LOCAL_OWNER).atlases.save("cafe", "{}")
        backend, before = backend_of(database.engine), shape(database.engine)
        assert backend.backups() == []
        migrate(backend, next_release(tmp_path))
        (backup,) = backend.backups()

    for opening in (database_with, lambda **environment: check_storage(settings_with(**environment))):
        with pytest.raises(StorageError, match="newer Goodfellow"):
            opening(**place.environment)

    place.restore(backup)
    with database_with(**place.environment) as database:
        database.of(LOCAL_OWNER).scrub()  # It drops backups, which this no longer is.
        assert (database.of(LOCAL_OWNER).atlases.load("cafe"), shape(database.engine)) == ("{}", before)


def test_a_failed_upgrade_leaves_the_store_as_it_was(place, tmp_path):
    with database_with(**place.environment) as database:
        database.of(LOCAL_OWNER).atlases.save("cafe", "{}")
        before = shape(database.engine)
        with pytest.raises(StorageError):
            migrate(backend_of(database.engine), next_release(tmp_path, 'op.drop_table("no_such_table")'))
    with database_with(**place.environment) as database:
        assert (database.of(LOCAL_OWNER).atlases.load("cafe"), shape(database.engine)) == ("{}", before)


def test_three_backups_are_kept_for_thirty_days_and_none_after_a_deletion(place):
    first, first_tried_before, second, third, fourth, old = (
        backup_name(f"000{schema}", datetime.now(UTC) - timedelta(days=days))
        for schema, days in ((5, 0), (5, 0.5), (4, 1), (3, 29), (2, 29.5), (1, 31))
    )
    with database_with(**place.environment) as database:
        backend = backend_of(database.engine)

        def tidied_with(*names):
            for name in names:
                with backend.migrating() as connection:
                    backend.back_up(connection, name)
            database.tidy()
            return set(backend.backups())

        assert tidied_with(third, old) == {third}
        assert tidied_with(first, first_tried_before, second, fourth) == {first, second, third}
        database.of(LOCAL_OWNER).scrub()
        assert backend.backups() == []


def test_not_a_byte_of_a_newer_file_changes(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = (tmp_path / FILE_NAME).read_bytes()

    with pytest.raises(StorageError, match="newer Goodfellow"):
        database_with(GOODFELLOW_HOME=tmp_path)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {FILE_NAME: before}


def test_there_is_no_upgrade_without_a_backup(tmp_path):
    first_releases_store(place := OnSqlite(tmp_path))
    (tmp_path / BACKUP_FOLDER).touch()

    with pytest.raises(StorageError, match="was not upgraded, because no backup could be made"):
        database_with(**place.environment)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        assert connection.execute("SELECT version_num FROM alembic_version").fetchall() == [("0001",)]


def test_checking_a_store_makes_nothing(tmp_path):
    home = tmp_path / "home"
    assert str(home) in check_storage(settings_with(GOODFELLOW_HOME=home))
    assert not home.exists()
