import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import update

from goodfellow.kiosk.memory.menus import Menus
from goodfellow.store.kiosk import runs
from goodfellow.store.kiosk.holds import HoldLostError
from goodfellow.store.kiosk.run_upkeep import RunUpkeep
from goodfellow.store.sql.engine import transaction
from goodfellow.store.tables import kiosk as tables

DAY = timedelta(days=1)


@pytest.fixture
def store(new_store):
    return new_store()


@pytest.fixture
def at_once(servers, store):
    """What eight callers on two servers get from doing a thing together."""

    def at_once(do):
        with ThreadPoolExecutor(8) as pool:
            return list(pool.map(lambda n: do(servers[n % 2].of(store.owner_id), f"caller {n}"), range(8)))

    return at_once


def backdate(database, store, column, *which):
    with transaction(database.engine) as connection:
        own = update(column.table).where(column.table.c.owner_id == store.owner_id, *which)
        connection.execute(own.values({column: datetime.now(UTC) - 2 * DAY}))


def test_only_the_latest_holder_can_save(store):
    store.runs.begin("thread", "first", "begun", "running")

    assert store.runs.claim("thread", "second") == "begun"
    assert store.runs.save("thread", "second", "theirs", "finished")
    assert not store.runs.save("thread", "first", "late", "failed")
    assert store.runs.load("thread").document == "theirs"


def test_events_are_numbered_on_across_orders_and_the_oldest_go(store, monkeypatch):
    monkeypatch.setattr(runs, "MOST_EVENTS", 2)
    picture = store.media.put(b"picture", "jpg")
    store.runs.begin("thread", "holder", "{}", "running")
    store.runs.append_event("thread", "one", picture)
    assert (store.runs.has_screenshot("thread", picture), store.runs.has_screenshot("other", picture)) == (True, False)
    store.runs.begin("thread", "holder", "{}", "running")

    numbers = [store.runs.append_event("thread", event) for event in ("two", "three")]

    assert (numbers, store.runs.events("thread")) == ([2, 3], [(2, "two"), (3, "three")])
    assert store.runs.events("thread", after=2) == [(3, "three")]
    assert store.media.read(picture) is None


def test_old_runs_go_with_their_events_and_screenshots(store, monkeypatch):
    monkeypatch.setattr(runs, "MOST_RUNS", 2)
    pictures = {}
    for thread in ("a", "b", "c"):
        store.runs.begin(thread, "holder", "{}", "finished")
        pictures[thread] = store.media.put(b"picture", "jpg")
        store.runs.append_event(thread, "{}", pictures[thread])
    assert [run.thread_id for run in store.runs.recent()] == ["c", "b"]

    store.runs.delete("b")

    assert [bool(store.runs.events(thread)) for thread in pictures] == [False, False, True]
    assert [bool(store.media.read(name)) for name in pictures.values()] == [False, False, True]


def test_what_is_old_is_forgotten_unless_a_server_has_it(database, store):
    pictures = {}
    for thread in ("old", "held", "reused"):
        store.runs.begin(thread, "holder", "{}", "finished")
        pictures[thread] = store.media.put(b"picture", "jpg")
        store.runs.append_event(thread, "old words", pictures[thread])
    store.holds.take("thread/held", "server", for_s=600)
    store.sentences.save("old.wav", "old words")
    assert store.owner_id not in RunUpkeep(database.engine).owners_with_runs(DAY)
    backdate(database, store, tables.runs.c.saved_at, tables.runs.c.thread_id != "reused")
    for table in (tables.run_events, tables.sentences):
        backdate(database, store, table.c.created_at)
    store.runs.append_event("reused", "new words")
    store.sentences.save("new.wav", "new words")

    assert store.owner_id in RunUpkeep(database.engine).owners_with_runs(DAY)
    store.runs.forget(DAY)
    RunUpkeep(database.engine).drop_leftovers()

    assert [store.runs.events(thread) for thread in pictures] == [[], [(1, "old words")], [(2, "new words")]]
    assert [bool(store.runs.load(thread)) for thread in pictures] == [False, True, True]
    assert [bool(store.media.read(name)) for name in pictures.values()] == [False, True, False]
    assert [store.sentences.load(name) for name in ("old.wav", "new.wav")] == [None, "new words"]


def test_an_order_is_neglected_if_it_runs_with_no_live_server_or_has_waited_too_long(database, store):
    for thread, status in {"live": "running", "dead": "running", "new": "needs_human", "old": "needs_human"}.items():
        store.runs.begin(thread, "holder", "{}", status)
    store.holds.take("thread/live", "one", for_s=600)
    store.holds.take("thread/dead", "another", for_s=0)
    backdate(database, store, tables.runs.c.saved_at, tables.runs.c.thread_id == "old")

    neglected = RunUpkeep(database.engine).neglected(DAY)

    assert {thread for owner_id, thread in neglected if owner_id == store.owner_id} == {"dead", "old"}
    assert (store.runs.load("old").idle_for.days, store.runs.load("new").idle_for.days) == (2, 0)


def test_a_lease_is_anothers_only_once_it_has_run_out_whoever_owns_them(store, new_store):
    ours, theirs, device = store.leases, new_store().leases, secrets.token_hex()
    assert ours.take(device, "thread", "first", for_s=600)
    assert not ours.take(device, "another thread", "second", for_s=600)
    assert not theirs.take(device, "thread", "second", for_s=600)
    assert ours.renew(device, "first", for_s=0)

    assert theirs.take(device, "thread", "second", for_s=600)

    assert not ours.renew(device, "first", for_s=600)
    ours.release(device, "first")
    assert not ours.take(device, "thread", "third", for_s=600)


def test_of_many_at_once_only_one_gets_a_device_a_hold_a_letter_or_the_webhook(store, at_once):
    device = secrets.token_hex()
    store.leases.take(device, "dead", "dead", for_s=0)
    store.holds.take("name", "dead", for_s=0)
    store.letters.post("holder", "words")
    at_once(lambda own, caller: own.staff_calls.ring("door", None if "1" in caller else "thread"))

    assert sum(at_once(lambda own, caller: own.leases.take(device, caller, caller, for_s=600))) == 1
    assert sum(at_once(lambda own, caller: own.holds.take("name", caller, for_s=600))) == 1
    assert sum(at_once(lambda own, _: len(own.letters.collect(["holder"])))) == 1
    assert sum(at_once(lambda own, _: own.staff_calls.begin_webhook("door", again_after_s=60))) == 1
    assert [(call.thread_id, call.webhook) for call in store.staff_calls.unanswered()] == [("thread", "sending")]


def test_a_server_whose_hold_was_taken_can_change_nothing(store):
    store.runs.begin("thread", "agent", "{}", "running")
    store.holds.take("thread/thread", "asleep", for_s=0)
    assert store.runs.append_event("thread", "lapsed, but not yet taken", under="asleep") == 1

    assert store.holds.take("thread/thread", "awake", for_s=600)

    assert store.holds.renew(["asleep", "awake"], for_s=600) == {"awake"}
    with pytest.raises(HoldLostError):
        store.runs.append_event("thread", "late", under="asleep")
    with pytest.raises(HoldLostError):
        store.runs.claim("thread", "asleep", under="asleep")


def test_a_letter_is_either_withdrawn_or_collected(store):
    withdrawn, collected = (store.letters.post("holder", words) for words in ("one", "two"))
    assert store.letters.withdraw(withdrawn)

    assert store.letters.collect(["holder"]) == [(collected, "holder", "two")]
    assert not store.letters.withdraw(collected)
    store.letters.reply(collected, "done")
    assert store.letters.reply_to(collected) == "done"


def test_a_webhook_whose_server_died_counts_as_failed(database, store):
    store.staff_calls.ring("door", None)
    store.staff_calls.begin_webhook("door", again_after_s=60)
    backdate(database, store, tables.staff_calls.c.webhook_at)

    assert [call.webhook for call in store.staff_calls.unanswered()] == ["failed"]


def test_nicknames_that_are_set_on_two_servers_at_once_are_all_kept(servers, new_store):
    owner_id, items = new_store().owner_id, [f"item {letter}" for letter in "abcdefgh"]
    menus = [Menus(store.atlases, store.preferences) for store in (server.of(owner_id) for server in servers)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda on, item: on.set_nicknames(item, [f"my {item}"]), menus * 4, items))
    assert sorted(menus[0].nicknames()) == items
