import pytest

from goodfellow.store import runs
from goodfellow.store.database import open_store


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path) as store:
        yield store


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


def test_a_lease_is_anothers_only_once_it_has_run_out(store):
    leases = store.leases
    assert leases.take("adb", "one", "first", for_s=600)
    assert not leases.take("adb", "two", "second", for_s=600)
    assert leases.renew("adb", "first", for_s=0)

    assert leases.take("adb", "two", "second", for_s=600)

    assert not leases.renew("adb", "first", for_s=600)
    leases.release("adb", "first")
    assert not leases.take("adb", "three", "third", for_s=600)
