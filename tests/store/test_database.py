import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, insert, inspect

from goodfellow.core.errors import StorageError
from goodfellow.store import tables
from goodfellow.store.database import FILE_NAME, Store, open_store
from goodfellow.store.engine import sqlite_engine, transaction


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path) as store:
        yield store


@pytest.fixture
def engine(store, tmp_path):
    engine = sqlite_engine(tmp_path / FILE_NAME)
    yield engine
    engine.dispose()


def test_the_migrations_build_exactly_the_schema(engine):
    with transaction(engine) as connection:
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert compare_metadata(context, tables.metadata) == []
        # Alembic does not compare primary keys.
        for name, table in tables.metadata.tables.items():
            built = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert built == table.primary_key.columns.keys()


def test_every_row_has_an_owner():
    for table in set(tables.metadata.sorted_tables) - {tables.owners}:
        assert table.c.owner_id.references(tables.owners.c.id)
        assert table.c.owner_id.primary_key


def test_an_owner_sees_only_their_own_rows(store, engine, tmp_path):
    with transaction(engine) as connection:
        connection.execute(insert(tables.owners).values(id="neighbour"))
    neighbour = Store(engine, tmp_path, "neighbour")
    store.rewards.earn("child", "story", "first", "arms_up", 15)
    store.atlases.save("cafe", '"ours"')

    assert (neighbour.rewards.energy("child", "story"), neighbour.atlases.load("cafe")) == (0, None)
    assert neighbour.rewards.earn("child", "story", "first", "arms_up", 15)
    neighbour.atlases.save("cafe", '"theirs"')
    assert (store.rewards.energy("child", "story"), store.atlases.load("cafe")) == (15, '"ours"')


def test_energy_adds_up_within_one_childs_story(store):
    for child, story, challenge in [("a", "1", "x"), ("a", "1", "y"), ("a", "2", "x"), ("b", "1", "x")]:
        assert store.rewards.earn(child, story, challenge, "arms_up", 15)
    assert [store.rewards.energy("a", story) for story in "123"] == [30, 15, 0]


def test_a_challenge_is_paid_once_however_many_ask_at_once(store):
    with ThreadPoolExecutor(8) as pool:
        paid = list(pool.map(lambda _: store.rewards.earn("child", "story", "first", "arms_up", 15), range(16)))
    assert (paid.count(True), store.rewards.energy("child", "story")) == (1, 15)


def test_the_last_atlas_saved_is_there_after_reopening(tmp_path):
    home = tmp_path / "우리 집 100% #1" / "home"
    with open_store(home) as store:
        store.atlases.save("카페", "{}")
        store.atlases.save("카페", '{"메뉴": []}')
    with open_store(home) as store:
        assert (store.atlases.load("카페"), store.atlases.load("other")) == ('{"메뉴": []}', None)


OPEN_WHEN_TOLD = """
import pathlib, sys
from goodfellow.store.database import open_store
print(flush=True)
sys.stdin.read()
open_store(pathlib.Path(sys.argv[1])).rewards.earn("child", "story", sys.argv[2], "arms_up", 1)
print("alembic" in sys.modules)
"""


def test_of_several_processes_opening_a_new_home_one_migrates_and_the_rest_skip_alembic(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    processes = [subprocess.Popen([sys.executable, "-c", OPEN_WHEN_TOLD, tmp_path, name], **pipes) for name in "abc"]
    for process in processes:
        process.stdout.readline()
    with ThreadPoolExecutor(len(processes)) as pool:
        migrated = sorted(pool.map(lambda process: process.communicate()[0].strip(), processes))

    assert migrated == ["False", "False", "True"]
    with open_store(tmp_path) as store:
        assert store.rewards.energy("child", "story") == 3


def test_a_store_from_a_newer_release_is_refused_untouched(store, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = (tmp_path / FILE_NAME).read_bytes()

    with pytest.raises(StorageError, match="newer Goodfellow"):
        open_store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_damaged_store_is_named(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database " * 100)
    with pytest.raises(StorageError, match=f"{FILE_NAME} is damaged"):
        open_store(tmp_path)


def test_a_home_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="GOODFELLOW_HOME"):
        open_store(tmp_path / "file" / "home")


def test_a_full_disk_is_named_and_loses_nothing(store, engine, tmp_path):
    # At its page limit SQLite fails exactly as it does when the disk is full.
    event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA max_page_count = 20"))
    cramped = Store(engine, tmp_path, tables.LOCAL_OWNER)
    cramped.atlases.save("cafe", "{}")

    with pytest.raises(StorageError, match="is full: free some space"):
        cramped.atlases.save("cafe", "x" * 1_000_000)
    assert cramped.atlases.load("cafe") == "{}"
    assert cramped.rewards.earn("child", "story", "first", "arms_up", 15)
