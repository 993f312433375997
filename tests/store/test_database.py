"""The store as one SQLite file."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event

from goodfellow.core.errors import StorageError
from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.store import tables
from goodfellow.store.database import FILE_NAME
from tests.support.store.local import open_database, open_store
from tests.support.tales.family import files_holding


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path) as store:
        yield store


def test_every_row_has_an_owner():
    for table in set(tables.metadata.sorted_tables) - {tables.owners, tables.marks}:
        assert table.c.owner_id.references(tables.owners.c.id)
        assert table.c.owner_id.primary_key


def test_the_last_atlas_saved_is_there_after_reopening(tmp_path):
    home = tmp_path / "우리 집 100% #1" / "home"
    with open_store(home) as store:
        store.atlases.save("카페", "{}")
        store.atlases.save("카페", '{"메뉴": []}')
    with open_store(home) as store:
        assert (store.atlases.load("카페"), store.atlases.load("other")) == ('{"메뉴": []}', None)


OPEN_WHEN_TOLD = """
import pathlib, sys
from tests.support.store.local import open_database
print(flush=True)
sys.stdin.read()
open_database(pathlib.Path(sys.argv[1])).of("local").rewards.earn("child", "story", sys.argv[2], "arms_up", 1)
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


def test_a_damaged_store_is_named(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database " * 100)
    with pytest.raises(StorageError, match=f"{FILE_NAME} is damaged"):
        open_database(tmp_path)


def test_a_home_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="GOODFELLOW_HOME"):
        open_database(tmp_path / "file" / "home")


def test_a_full_disk_is_named_and_loses_nothing(tmp_path):
    with open_database(tmp_path) as database:
        store = database.of(LOCAL_OWNER)
        store.atlases.save("cafe", "{}")
        # At its page limit SQLite fails exactly as it does when the disk is full.
        event.listen(database.engine, "checkout", lambda driver, *_: driver.execute("PRAGMA max_page_count = 100"))

        with pytest.raises(StorageError, match="is full: free some space"):
            store.atlases.save("cafe", "x" * 1_000_000)
        assert store.atlases.load("cafe") == "{}"
        assert store.rewards.earn("child", "story", "first", "arms_up", 15)


def test_reading_goes_on_while_another_program_is_writing(store, tmp_path):
    store.atlases.save("cafe", "{}")
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert store.atlases.load("cafe") == "{}"


def test_once_scrubbed_no_file_holds_what_was_deleted_or_replaced(store, tmp_path):
    for repeats in (1, 5000, 30):
        store.heroes.save("child", "a secret " * repeats)
        store.heroes.save(f"friend {repeats}", "a friend " * repeats)
    store.heroes.delete("child")
    assert files_holding(tmp_path, "a secret")

    store.scrub()
    assert (files_holding(tmp_path, "a secret"), files_holding(tmp_path, "a friend")) == ([], [FILE_NAME])
