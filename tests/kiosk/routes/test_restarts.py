import json
from datetime import timedelta

import httpx
import pytest

from goodfellow.core.settings import Settings
from goodfellow.kiosk.hosting import registry
from tests.support.kiosk.api import CART, ORDER, begin_and_hang_up, events_in, on_kiosk, replay, run, session
from tests.support.server.serving import serving
from tests.support.store.local import open_store


@pytest.fixture
def killed_waiting(tmp_path, monkeypatch):
    """The events of an order whose server, a real process, was killed at the checkout question."""
    with serving(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False, timeout=200) as client:
        events = events_in(client.post("/agent/start", json={"instruction": ORDER, "thread_id": "t"}))
        server.process.kill()
        server.process.wait()
    assert "Traceback" not in server.errors()
    monkeypatch.setenv("GOODFELLOW_HOME", str(server.home))
    return events


async def test_a_waiting_order_survives_kill_9_and_is_rebuilt_on_a_kiosk_that_has_reset(killed_waiting, shop):
    asked = killed_waiting[-1]["result"]["interrupt"]["interrupt_id"]

    async with shop.serving() as client:
        assert (await session(client))["waiting_human"]
        after = await run(client, "respond", response="yes", interrupt_id=asked)
        assert await replay(client) == killed_waiting + after

    # The first practice kiosk died with its server.
    assert on_kiosk(shop.opened[0]) == ({"아메리카노": 2}, True)
    result = after[-1]["result"]
    assert (result["status"], result["cart"], result["total"]) == ("finished", CART, 6000)


@pytest.fixture
async def killed_mid_run(shop):
    """The store and the kiosk as they stand when a server dies with the cart just filled."""
    shop.hold_when = lambda device: device.kiosk.record.cart
    async with shop.serving() as client:
        await begin_and_hang_up(client, instruction=ORDER, device="counter", checkout="press")
        await shop.held.wait()
        record, events = shop.store.runs.load("t").document, shop.store.runs.events("t")
    with open_store(Settings().home) as store:
        store.runs.delete("t")
        store.runs.begin("t", "dead", record, "running")
        for _, event in events:
            store.runs.append_event("t", event)
    return json.loads(events[0][1])["runId"]


async def test_a_run_that_was_killed_goes_on_without_repeating_a_tap(shop, killed_mid_run):
    async with shop.serving() as client:
        events = await replay(client)

    assert on_kiosk(shop.counter) == ({"아메리카노": 2}, True)
    assert [event["runId"] for event in events if "runId" in event] == [killed_mid_run] * 2


async def test_a_run_that_was_killed_long_ago_fails_and_touches_nothing(shop, killed_mid_run, monkeypatch):
    monkeypatch.setattr(registry, "RESUME_WITHIN", timedelta(0))
    taps = shop.counter.taps
    async with shop.serving() as client:
        assert "check the kiosk's cart" in (await replay(client))[-1]["message"]
        assert (await session(client))["status"] == "failed"
    assert shop.counter.taps == taps


async def test_shutting_down_stops_what_runs_and_keeps_what_waits(shop):
    async with shop.serving() as client:
        await run(client, "start", instruction="아아 한 잔", thread_id="waiting")
        shop.hold_when = lambda _device: True
        await begin_and_hang_up(client, instruction=ORDER)
        await shop.held.wait()
    assert [device.is_open for device in shop.opened] == [False, False]

    async with shop.serving() as client:
        assert (await replay(client))[-1]["result"]["status"] == "aborted"
        assert (await session(client, "waiting"))["waiting_human"]
        stopped = await client.post("/agent/interrupt", json={"thread_id": "waiting"})

    assert stopped.json()["status"] == "aborted"
    assert len(shop.opened) == 2
