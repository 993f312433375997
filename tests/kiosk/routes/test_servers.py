"""Two servers on one database."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import select, update

from goodfellow.core.errors import StorageError
from goodfellow.kiosk.hosting import upkeep
from goodfellow.store.kiosk.holds import Holds
from goodfellow.store.kiosk.letters import Letters
from goodfellow.store.kiosk.runs import Runs
from goodfellow.store.sql.engine import transaction
from goodfellow.store.tables.kiosk import holds
from tests.support.kiosk.api import (
    AT_PAYMENT,
    ORDER,
    begin_and_hang_up,
    console,
    events_in,
    held_with_a_full_cart,
    on_kiosk,
    replay,
    run,
    session,
)

BELL, COUNTER = "/api/kiosk/bell", {"device": "counter"}


@pytest.fixture
async def other(client, shop):
    async with shop.serving() as other:
        yield other


@pytest.fixture
def fall_asleep(shop, monkeypatch):
    """Whoever has a hold now neither renews it nor reads letters, as if suspended, and its holds lapse."""
    asleep, renew, collect = set(), Holds.renew, Letters.collect
    monkeypatch.setattr(Holds, "renew", lambda own, all_, **time: renew(own, all_ - asleep, **time) | (all_ & asleep))
    monkeypatch.setattr(Letters, "collect", lambda own, holders: collect(own, holders - asleep))

    def fall_asleep(lapse_in_s=0):
        with transaction(shop.database.engine) as connection:
            asleep.update(connection.scalars(select(holds.c.holder)))
            connection.execute(update(holds).values(expires_at=datetime.now(UTC) + timedelta(seconds=lapse_in_s)))

    return fall_asleep


async def test_a_server_that_starts_leaves_a_live_run_alone_and_can_watch_and_change_it(client, shop):
    await held_with_a_full_cart(client, shop, checkout="press")

    async with shop.serving() as other:
        assert (await session(other))["status"] == "running"
        assert (await other.post("/agent/start", json={"instruction": ORDER, "thread_id": "t"})).status_code == 409
        assert (await other.post("/agent/start", json={"instruction": ORDER} | COUNTER)).status_code == 409
        words = {"thread_id": "t", "response": "make that three"}
        async with other.stream("POST", "/agent/respond", json=words) as reply:
            shop.let_go.set()
            await reply.aread()

        events = events_in(reply)
        assert events == await replay(client)
        assert (await other.get(events[1]["snapshot"]["screenshot_url"])).headers["content-type"] == "image/jpeg"
    assert on_kiosk(shop.counter) == ({"아메리카노": 3}, True)
    assert len(shop.opened) == 1


async def test_a_stop_reaches_the_server_that_drives_the_run(client, other, shop):
    await held_with_a_full_cart(client, shop)
    taps = shop.counter.taps

    assert (await other.post("/agent/interrupt", json={"thread_id": "t"})).json()["status"] == "aborted"

    assert (await replay(other))[-1]["outcome"] == {"type": "cancelled"}
    assert (shop.counter.taps, shop.counter.is_open) == (taps, False)


async def test_an_answer_sent_to_both_servers_at_once_is_used_once(client, other, shop):
    async with shop.serving() as third:
        asked = (await run(third, "start", instruction="아아 한 잔", device="counter"))[-1]["result"]["interrupt"]
    answer = {"thread_id": "t", "response": "포장", "interrupt_id": asked["interrupt_id"]}

    replies = await asyncio.gather(*(server.post("/agent/respond", json=answer) for server in (client, other)))

    assert sorted(reply.status_code for reply in replies) == [200, 409]
    heard = [event["metadata"]["heard"] for event in await replay(client) if "metadata" in event]
    assert heard == ["아아 한 잔", "포장"]
    assert on_kiosk(shop.counter) == ({"아메리카노": 1}, False)


async def test_a_new_order_through_another_server_replaces_the_waiting_one_and_its_cart(client, other, shop):
    await run(client, "start", instruction=ORDER, device="counter")

    await run(other, "start", instruction="a hot latte to go", device="counter", checkout="press")

    assert on_kiosk(shop.counter) == ({"카페라떼": 1}, True)


async def test_words_through_another_server_keep_the_kiosk_awake_longer(client, other, shop, monkeypatch):
    spells = asyncio.Queue()

    async def keep_awake(_agent):
        await spells.put(over := asyncio.Event())
        await over.wait()
        return False

    monkeypatch.setattr("goodfellow.kiosk.runners.base.BaseAgent.keep_awake", keep_awake)
    await run(client, "start", instruction=ORDER, device="counter")
    await run(other, "respond", response="say that again")

    (await spells.get()).set()
    second_spell = await spells.get()
    assert (await session(other))["waiting_human"]
    second_spell.set()

    await shop.counter.closed.wait()
    assert on_kiosk(shop.counter) == ({}, False)


async def test_an_answer_for_a_server_that_has_died_is_used_once_its_hold_lapses(client, other, shop, fall_asleep):
    await run(client, "start", instruction=ORDER, device="counter")
    fall_asleep(lapse_in_s=0.5)

    assert (await run(other, "respond", response="yes"))[-1]["result"]["status"] == "finished"

    assert on_kiosk(shop.counter) == AT_PAYMENT


async def test_a_run_is_taken_over_unasked_and_its_old_server_wakes_to_no_effect(shop, fall_asleep, monkeypatch):
    monkeypatch.setattr(upkeep, "ROUND_S", 0.1)
    async with shop.serving() as first, shop.serving() as second, console(second) as until:
        await held_with_a_full_cart(first, shop, checkout="press")
        shop.hold_when = lambda _device: False
        fall_asleep()
        await until(lambda overview: [order["status"] for order in overview["orders"]] == ["finished"])
        events, taps = await replay(second), shop.counter.taps

        shop.counter.closed.clear()
        shop.let_go.set()
        await shop.counter.closed.wait()

        assert await replay(first) == events
        assert (await session(first))["status"] == "finished"
    assert (on_kiosk(shop.counter), shop.counter.taps) == (AT_PAYMENT, taps)


async def test_an_answer_that_was_collected_but_never_acknowledged_is_not_sent_again(client, other, monkeypatch):
    monkeypatch.setattr("goodfellow.kiosk.hosting.holds._REPLY_WITHIN_S", 1)
    monkeypatch.setattr(Letters, "reply", lambda *_: None)
    await run(client, "start", instruction="아아 한 잔")

    reply = await other.post("/agent/respond", json={"thread_id": "t", "response": "포장"})

    assert (reply.status_code, "see how it stands" in reply.text) == (503, True)
    assert [event["metadata"]["heard"] for event in await replay(other) if "metadata" in event][1:] == ["포장"]


async def test_a_stop_whose_server_died_with_it_in_hand_still_stops_the_order(client, other, fall_asleep, monkeypatch):
    await run(client, "start", instruction="아아 한 잔")
    collect = Letters.collect

    def collect_and_die(letters, holders):
        if collect(letters, holders):
            fall_asleep()
        return []

    monkeypatch.setattr(Letters, "collect", collect_and_die)

    assert (await other.post("/agent/interrupt", json={"thread_id": "t"})).json()["status"] == "aborted"


def refuse(*_arguments, **_options):
    raise StorageError("The disk is full.")


async def test_an_answer_that_cannot_be_saved_is_refused_and_can_be_given_again(client, shop, monkeypatch):
    asked = (await run(client, "start", instruction=ORDER, device="counter"))[-1]["result"]["interrupt"]
    answer = {"thread_id": "t", "response": "yes", "interrupt_id": asked["interrupt_id"]}
    with monkeypatch.context() as full_disk:
        full_disk.setattr(Runs, "save", refuse)
        assert (await client.post("/agent/respond", json=answer)).status_code == 503
        assert (await session(client))["waiting_human"]
    assert on_kiosk(shop.counter) == ({"아메리카노": 2}, False)

    await run(client, "respond", **answer)

    assert on_kiosk(shop.counter) == AT_PAYMENT


async def test_a_stop_that_could_not_be_saved_still_holds_when_the_disk_has_room(client, shop, monkeypatch):
    await held_with_a_full_cart(client, shop, checkout="press")
    with monkeypatch.context() as full_disk:
        full_disk.setattr(Runs, "save", refuse)
        await client.post("/agent/interrupt", json={"thread_id": "t"})

    assert (await session(client))["status"] == "failed"
    assert (on_kiosk(shop.counter), len(shop.opened)) == (({"아메리카노": 2}, False), 1)


async def test_a_console_on_one_server_hears_the_bell_and_sees_the_orders_of_another(client, other, shop):
    shop.hold_when = lambda _device: True
    assert not (await client.post(BELL, json=COUNTER)).json()["reached"]
    async with console(other) as until:
        await until(lambda overview: overview["calls"])
        assert (await client.get(BELL, params=COUNTER)).json()["reached"]
        await begin_and_hang_up(client, instruction=ORDER)
        await until(lambda overview: [order["instruction"] for order in overview["orders"]] == [ORDER])
        await other.delete(BELL, params=COUNTER)

    assert (await client.get(BELL, params=COUNTER)).json() is None


async def test_nicknames_added_through_both_servers_at_once_are_all_kept(client, other):
    added = {"할머니 커피": client, "늘 먹던 거": other, "부드러운 거": client}
    path = "/api/kiosk/nicknames?device=counter"

    await asyncio.gather(*(to.post(path, json={"nickname": name, "item": "라떼"}) for name, to in added.items()))

    assert {pair["nickname"] for pair in (await client.get(path)).json()["nicknames"]} == set(added)
