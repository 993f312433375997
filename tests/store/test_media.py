"""What holds wherever media is kept."""

import os
import secrets
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from pydantic import ValidationError

from goodfellow.core.errors import GoodfellowError, StorageError
from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.core.settings import wrong_setting
from goodfellow.store.database import FILE_NAME, MEDIA_FOLDER
from goodfellow.store.media.bucket import BucketLocation, S3Credentials, s3_bucket
from goodfellow.store.media.folder import Folder
from goodfellow.wiring.store import check_storage
from tests.support.store.fixtures import database_with, settings_with
from tests.support.store.local import open_database

AT_ONCE = timedelta(seconds=-60)


@pytest.fixture(scope="module", params=["folder", "s3", "google", "google on Cloud Run"])
def database(request, tmp_path_factory):
    environment = {}
    if request.param == "s3":
        environment = request.getfixturevalue("s3").new_bucket()
    elif request.param != "folder":
        environment = request.getfixturevalue("google_storage").environment(on_cloud_run="Run" in request.param)
    with database_with(GOODFELLOW_HOME=tmp_path_factory.mktemp("home"), **environment) as database:
        yield database


def test_a_file_is_kept_until_it_is_deleted(new_store):
    media = new_store().media
    contents = [b"", b"one", secrets.token_bytes(6_000_000), b"four"]
    with ThreadPoolExecutor(4) as pool:
        names = list(pool.map(lambda content: media.put(content, "png"), contents))
    for _ in "12":
        media.delete(names[-1])
    assert [media.read(name) for name in names] == [*contents[:-1], None]


def test_no_name_leads_to_another_owners_file(new_store):
    ours, theirs = new_store(), new_store()
    name = theirs.media.put(b"private", "png")
    for way in (name, f"../{theirs.owner_id}/{name}"):
        ours.media.delete(way)
        assert ours.media.read(way) is None
    assert theirs.media.read(name) == b"private"


def test_removing_an_owner_takes_all_their_files_and_none_of_a_namesakes(database):
    names = {}
    for owner_id in ("oak", "oak-2"):
        database.add_owner(owner_id)
        names[owner_id] = [database.of(owner_id).media.put(b"picture", "png") for _ in range(3)]
    database.remove_owner("oak")
    assert [database.of("oak").media.read(name) for name in names["oak"]] == [None] * 3
    assert [database.of("oak-2").media.read(name) for name in names["oak-2"]] == [b"picture"] * 3


def test_a_sweep_takes_only_settled_files_that_no_row_names(database, new_store):
    store = new_store()
    in_a_book, in_a_hero, stray = (store.media.put(b"picture", "jpg") for _ in range(3))
    store.books.revise("child", "story", lambda _: f'{{"pictures": {{"A meadow": "{in_a_book}"}}}}')
    store.heroes.save("child", f"/media/{in_a_hero}")

    assert database.sweep(store.owner_id) == 0
    assert database.sweep(store.owner_id, AT_ONCE) == 1
    assert [store.media.read(name) for name in (in_a_book, in_a_hero, stray)] == [b"picture", b"picture", None]


def test_a_new_store_never_sweeps_away_an_old_ones_files(s3, tmp_path):
    bucket = s3.new_bucket()
    with (
        database_with(GOODFELLOW_HOME=tmp_path / "old", **bucket) as old,
        database_with(GOODFELLOW_HOME=tmp_path / "new", **bucket) as new,
    ):
        old.of(LOCAL_OWNER).media.put(b"picture", "jpg")
        assert (new.sweep(LOCAL_OWNER, AT_ONCE), old.sweep(LOCAL_OWNER, AT_ONCE)) == (0, 1)


def test_a_copy_of_the_rows_never_sweeps_away_files_that_came_after_it(tmp_path, monkeypatch):
    monkeypatch.setattr("goodfellow.store.media.marks.MARK_LIFE_S", 0)
    with open_database(tmp_path) as database, closing(sqlite3.connect(tmp_path / "copy")) as copy:
        media = database.of(LOCAL_OWNER).media
        earlier = media.put(b"stray", "jpg")
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as rows:
            rows.backup(copy)
        later = media.put(b"picture", "jpg")
    (tmp_path / "copy").replace(tmp_path / FILE_NAME)
    with open_database(tmp_path) as restored:
        restored.sweep(LOCAL_OWNER, AT_ONCE)
    assert (media.read(earlier), media.read(later)) == (None, b"picture")


def test_a_file_is_not_taken_back_if_its_row_was_saved_after_all(new_store):
    store = new_store()
    saved, unsaved = (store.media.put(b"picture", "jpg") for _ in "12")
    store.heroes.save("child", saved)
    store.discard_unsaved(saved, unsaved)
    assert (store.media.read(saved), store.media.read(unsaved)) == (b"picture", None)


def test_tidying_sweeps_up_after_a_kill(tmp_path):
    with open_database(tmp_path) as database:
        folder = tmp_path / MEDIA_FOLDER / LOCAL_OWNER
        stray = folder / database.of(LOCAL_OWNER).media.put(b"picture", "jpg")
        half_written, a_persons = folder / f".{stray.name}.0000.unfinished", folder / "notes.txt"
        for path in (stray, half_written, a_persons):
            path.touch()
            os.utime(path, (0, 0))
        database.tidy()
        assert list(folder.iterdir()) == [a_persons]


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="could not be used"):
        Folder(tmp_path / "file").write("ours", "name", b"one")


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ({"AWS_SECRET_ACCESS_KEY": "a-wrong-secret"}, "refused the credentials"),
        ({"AWS_ACCESS_KEY_ID": "nobody"}, "refused the credentials"),
        ({"AWS_ACCESS_KEY_ID": ""}, "needs AWS_ACCESS_KEY_ID"),
        ({"AWS_ACCESS_KEY_ID": "two\nlines"}, "AWS_ACCESS_KEY_ID"),
        ({"AWS_REGION": "Asia Pacific\n(Seoul)"}, "AWS_REGION"),
        ({"GOODFELLOW_MEDIA_URL": "s3://missing"}, "The bucket missing does not exist"),
        ({"GOODFELLOW_MEDIA_URL": ""}, "GOODFELLOW_MEDIA_URL must name a bucket"),
        ({"GOODFELLOW_MEDIA_URL": "gs://pictures"}, "set GOOGLE_APPLICATION_CREDENTIALS"),
        ({"GOODFELLOW_MEDIA_URL": "gs://pictures", "GOOGLE_APPLICATION_CREDENTIALS": "none.json"}, "JSON key"),
    ],
)
def test_a_wrong_bucket_is_named_at_the_start(s3, change, sentence):
    with pytest.raises(GoodfellowError, match=sentence):
        check_storage(settings_with(**s3.new_bucket() | change))


def test_a_missing_google_bucket_or_token_is_named(google_storage, monkeypatch):
    environment = google_storage.environment(on_cloud_run=True)
    with pytest.raises(StorageError, match="does not exist"):
        check_storage(settings_with(**environment | {"GOODFELLOW_MEDIA_URL": "gs://missing"}))
    monkeypatch.setattr(google_storage, "gives_tokens", False)
    with pytest.raises(GoodfellowError, match="no access token"):
        check_storage(settings_with(**environment))


def test_a_bucket_that_dies_is_named_and_serves_again_when_it_is_back(s3):
    with database_with(**s3.new_bucket()) as database:
        media = database.of(LOCAL_OWNER).media
        name = media.put(b"picture", "png")
        s3.stop()
        try:
            with pytest.raises(StorageError, match="cannot be reached"):
                media.read(name)
        finally:
            s3.start()
        assert media.read(name) == b"picture"


def test_a_bucket_that_never_answers_is_given_up_on():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        place = BucketLocation("pictures", endpoint=f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(StorageError, match="cannot be reached"):
            s3_bucket(place, S3Credentials("id", "secret"), "us-east-1", deadline_s=0.05).write("ours", "name", b"one")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MEDIA_URL", "https://storage.example.com/pictures"),
        ("MEDIA_URL", "s3://"),
        ("MEDIA_URL", "s3://pictures/../other"),
        ("MEDIA_URL", "gs://pictures//ours"),
        ("MEDIA_ENDPOINT", "storage.example.com:9000"),
        ("MEDIA_ENDPOINT", "https://storage example.com"),
        ("DATABASE_CONNECTIONS", "0"),
    ],
)
def test_a_wrong_setting_is_named(name, value):
    with pytest.raises(ValidationError) as refusal:
        settings_with(**{f"GOODFELLOW_{name}": value})
    assert f"GOODFELLOW_{name} is wrong" in str(wrong_setting(refusal.value))


@pytest.mark.parametrize(
    ("module", "setting", "extra"),
    [
        ("sql.postgres", {"GOODFELLOW_DATABASE_URL": "postgres:///none?host=/nonexistent"}, "postgres"),
        ("media.bucket", {"GOODFELLOW_MEDIA_URL": "s3://pictures"}, "buckets"),
    ],
)
def test_a_missing_extra_is_named(monkeypatch, module, setting, extra):
    monkeypatch.setitem(sys.modules, f"goodfellow.store.{module}", None)
    with pytest.raises(GoodfellowError, match=rf"install goodfellow\[{extra}\]"):
        database_with(**setting)
