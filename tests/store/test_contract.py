"""What holds on every kind of database, with two servers using it at once."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, timezone

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, inspect, select

from goodfellow.core.errors import InputError, StorageError
from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.store import tables
from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.sql.writes import upsert

WRITERS = 8


@pytest.fixture
def store(new_store):
    return new_store()


@pytest.fixture
def at_once(servers, store):
    """Runs `write(store, number)` in several threads together, half of them on each server."""
    together = threading.Barrier(WRITERS)

    def run(write):
        def one(number):
            together.wait(timeout=60)
            return write(servers[number % 2].of(store.owner_id), number)

        with ThreadPoolExecutor(WRITERS) as pool:
            return list(pool.map(one, range(WRITERS)))

    return run


def test_the_migrations_build_exactly_the_schema(database):
    with reading(database.engine) as connection:
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert compare_metadata(context, tables.metadata) == []
        # Alembic does not compare primary keys.
        for name, table in tables.metadata.tables.items():
            built = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert built == table.primary_key.columns.keys()


def test_an_owner_sees_only_their_own_rows(store, new_store):
    neighbour = new_store()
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
    assert store.rewards.verified_moves("a") == {"arms_up": 3}


def test_a_challenge_and_a_badge_are_each_given_once(store, at_once):
    paid = at_once(lambda store, _: store.rewards.earn("child", "story", "first", "arms_up", 15))
    awarded = at_once(lambda store, _: store.rewards.award("child", "jumper"))
    assert (paid.count(True), store.rewards.energy("child", "story")) == (1, 15)
    assert (awarded.count(True), store.rewards.badges("child")) == (1, {"jumper"})


def test_a_tally_misses_nothing_and_outgrows_32_bits(store, at_once):
    at_once(lambda store, _: store.rewards.add_to_tally("child", "active_ms", 2**30))
    assert store.rewards.tallies("child") == {"active_ms": WRITERS * 2**30}


def test_a_new_document_may_be_saved_by_many(store, at_once):
    at_once(lambda store, number: store.atlases.save("cafe", str(number)))
    assert int(store.atlases.load("cafe")) in range(WRITERS)


def test_a_new_story_has_one_holder_until_it_is_claimed(store, at_once):
    saved = at_once(lambda store, n: store.stories.save("child", "story", str(n), finished=False, holder=str(n)))
    assert saved.count(True) == 1
    first = str(saved.index(True))
    assert store.stories.claim("child", "story", "later") == first
    assert not store.stories.save("child", "story", "stale", finished=False, holder=first)
    assert store.stories.save("child", "story", "the end", finished=True, holder="later")
    assert (store.stories.last_finished("child"), store.stories.count_finished("child")) == ("the end", 1)


def test_no_page_of_a_book_is_lost_and_it_is_deleted_once(store, at_once):
    at_once(lambda store, n: store.books.revise("child", "story", lambda pages: f"{pages or ''}{n}", finished=True))
    (book,) = store.books.finished("child")
    assert sorted(book.document) == [str(number) for number in range(WRITERS)]
    assert abs(book.finished_at - datetime.now(UTC)) < timedelta(hours=1)
    assert [gone for gone in at_once(lambda store, _: store.books.delete("child", "story")) if gone] == [
        [book.document]
    ]


def test_only_a_book_whose_story_cannot_go_on_is_abandoned(store):
    for story in ("going", "gone"):
        store.books.revise("child", story, lambda _, story=story: story)
    store.stories.save("child", "going", "{}", finished=False)
    assert (store.books.delete_abandoned(), store.books.load("child", "going")) == (["gone"], "going")


def test_a_time_means_the_same_in_any_zone(store):
    store.stories.save("child", "story", "{}", finished=False)
    now, hour = datetime.now(UTC), timedelta(hours=1)
    store.stories.forget_unfinished(saved_before=(now - hour).astimezone(timezone(9 * hour)))
    assert store.stories.load("child", "story") == "{}"
    store.stories.forget_unfinished(saved_before=(now + hour).astimezone(timezone(-9 * hour)))
    assert store.stories.load("child", "story") is None


@pytest.mark.parametrize(
    ("text", "kept"), [("a\0b", "a�b"), ("\ud83d!", "�!"), ("'; %s :x \\ 카페 🐉", "'; %s :x \\ 카페 🐉"), ("", "")]
)
def test_any_text_can_be_a_key_or_a_document(store, text, kept):
    store.atlases.save(text, text)
    assert store.atlases.load(text) == kept


def test_a_reader_neither_waits_for_a_writer_nor_sees_it(servers, store):
    documents = select(tables.preferences.c.document).where(tables.preferences.c.owner_id == store.owner_id)
    store.preferences.save("voice", "old")
    with reading(servers[0].engine) as reader:
        with transaction(servers[1].engine) as writer:
            upsert(writer, tables.preferences, {"owner_id": store.owner_id, "name": "voice", "document": "new"})
            assert reader.scalar(documents) == "old"
        assert reader.scalar(documents) == "old"
    store.preferences.save("pace", "slow")
    assert store.preferences.load("voice") == "new"


def test_a_write_whose_check_fails_is_not_made(store):
    def refuse(_connection):
        raise InputError("No.")

    store.atlases.save("cafe", "before")
    with pytest.raises(InputError):
        store.with_check(refuse).with_check(lambda _: None).atlases.save("cafe", "after")
    assert store.with_check(refuse).atlases.load("cafe") == "before"


def test_a_removed_owner_leaves_nothing_and_can_write_no_more(database, store, new_store):
    neighbour, pictures = new_store(), []
    for one in (store, neighbour):
        one.rewards.earn("child", "story", "first", "arms_up", 15)
        pictures.append(one.media.put(b"picture", "png"))

    assert [database.remove_owner(store.owner_id) for _ in "12"] == [True, False]

    assert store.owner_id not in database.owners()
    with reading(database.engine) as connection:
        assert not connection.scalar(select(func.count()).where(tables.tales.rewards.c.owner_id == store.owner_id))
    assert (store.media.read(pictures[0]), neighbour.media.read(pictures[1])) == (None, b"picture")
    assert neighbour.rewards.energy("child", "story") == 15
    with pytest.raises(StorageError):
        store.atlases.save("cafe", "{}")


def test_the_local_owner_is_emptied_but_stays(database):
    local = database.of(LOCAL_OWNER)
    local.atlases.save("cafe", "{}")
    database.remove_owner(LOCAL_OWNER)
    assert (local.atlases.load("cafe"), database.add_owner(LOCAL_OWNER)) == (None, False)


@pytest.mark.parametrize("owner_id", ["", "..", "a/b", "Local", "x" * 65, "a\n"])
def test_an_owners_id_is_safe_as_a_folders_name(database, owner_id):
    with pytest.raises(InputError, match="An owner's id"):
        database.add_owner(owner_id)
