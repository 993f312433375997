"""Children's rows, on every kind of database."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from sqlalchemy import event

from goodfellow.core.errors import StorageError
from goodfellow.store.tales.children import tables_of_a_child
from goodfellow.store.tales.expiry import Cutoffs, owners_with_old_rows
from goodfellow.store.tales.transcripts import Summary
from goodfellow.tales.family.privacy.retention import apply_retention
from tests.support.store.local import open_database

NOW = datetime.now(UTC)
TODAY = NOW.date()


def fill(store, user_id):
    store.children.add(user_id, "profile", most=9)
    store.days.add(user_id, TODAY, played_ms=5)
    store.transcripts.add(user_id, Summary("one", NOW, 1, 0), "part")
    store.stories.save(user_id, "one", "story", finished=True)
    store.books.revise(user_id, "one", lambda _: "book", finished=True)
    store.heroes.save(user_id, "hero")
    store.previews.save(user_id, "preview")
    store.rewards.earn(user_id, "one", "first", "jump", 15)
    store.rewards.award(user_id, "bunny_hop")
    store.rewards.add_to_tally(user_id, "questions", 1)


def tables_with_rows(store, user_id):
    return {table.name for table in tables_of_a_child() if store.children.rows(user_id, table)}


def test_erasing_takes_every_row_of_one_child_and_nothing_is_saved_for_them_afterwards(new_store):
    store, neighbour = new_store(), new_store()
    for home, user_id in ((store, "ada"), (store, "bo"), (neighbour, "ada")):
        fill(home, user_id)
    held = store.with_check(partial(store.children.hold, "ada"))

    assert sorted(store.children.erase("ada")) == ["book", "hero", "part", "preview", "profile", "story"]
    with pytest.raises(StorageError, match="no such child"):
        held.heroes.save("ada", "hero")
    store.days.add("ada", TODAY, played_ms=5)

    assert store.children.with_rows() == ["bo"]
    every_table = {table.name for table in tables_of_a_child()}
    assert tables_with_rows(store, "bo") == tables_with_rows(neighbour, "ada") == every_table


def test_only_what_is_older_is_forgotten(database, new_store):
    fill(store := new_store(), "ada")
    before, after = NOW - timedelta(days=2), NOW + timedelta(days=2)

    nothing_old = Cutoffs(words=before, books=before, unfinished=after, profiles=before)

    for change, documents in (
        ({}, []),
        ({"words": after}, ["part", "preview"]),
        ({"books": after}, ["book", "story"]),
        ({"profiles": after}, ["hero", "profile"]),
    ):
        cutoffs = nothing_old._replace(**change)
        assert owners_with_old_rows(database.engine, [store.owner_id], cutoffs) == [store.owner_id] * bool(documents)
        assert sorted(store.children.forget(cutoffs)) == documents


def test_households_with_nothing_due_cost_no_query_of_their_own(tmp_path, monkeypatch):
    monkeypatch.setattr("goodfellow.store.tales.expiry.OWNERS_A_PAGE", 8)
    statements = []
    with open_database(tmp_path) as database:
        for number in range(20):
            database.add_owner(owner_id := f"home-{number:02}")
            database.of(owner_id).children.add("ada", "profile", most=1)
        event.listen(database.engine, "before_execute", lambda _, statement, *__: statements.append(statement))
        apply_retention(database)
        assert 0 < len(statements) < 10
        apply_retention(database, datetime.now(UTC) + timedelta(days=366))
        assert not any(database.of(owner_id).children.all() for owner_id in database.owners())


def test_two_servers_lose_no_minute_and_pass_no_limit(servers, new_store):
    fill(store := new_store(), "ada")
    tomorrow = TODAY + timedelta(days=1)

    def write(number):
        theirs = servers[number % 2].of(store.owner_id)
        theirs.days.add("ada", tomorrow, played_ms=10, active_ms=1)
        theirs.transcripts.add("ada", Summary("one", NOW + timedelta(seconds=number), 1, 1), str(number))
        return theirs.children.add(f"child{number}", "profile", most=4)

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(write, range(1, 9))) == 3
    assert store.days.since("ada", tomorrow) == {tomorrow: (80, 8)}
    assert store.transcripts.summaries("ada") == [("one", NOW, 9, 8)]
    assert store.transcripts.parts("ada", "one") == ["part", *"12345678"]
