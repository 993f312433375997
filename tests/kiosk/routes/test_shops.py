"""Several shops on one server, and their customers' tablets."""

import httpx
import pytest

from goodfellow.core.errors import DeviceError
from goodfellow.voice.ports import Audio
from tests.support.kiosk.api import ORDER, begin_and_hang_up, console, events_in, run, session
from tests.support.models import silence
from tests.support.server.serving import bearer

BELL, NICKNAMES = "/api/kiosk/bell", "/api/kiosk/nicknames?device=practice"
SHORT = "아아 한 잔"


@pytest.fixture(autouse=True)
def two_shops(shop, monkeypatch):
    monkeypatch.setenv(
        "GOODFELLOW_DEVICES", "counter=adb:stand-in, seoul/door=adb:10.1.2.3:5555, seoul/same=adb:stand-in"
    )
    monkeypatch.setenv("GOODFELLOW_MAX_ORDERS", "2")
    monkeypatch.setenv("GOODFELLOW_MAX_ORDERS_PER_SHOP", "1")


@pytest.fixture
async def signed_in(two_shops, client, shop):
    clients = []

    def signed_in(owner_id, kiosk=None):
        headers = bearer(shop.database, owner_id, kiosk)
        clients.append(httpx.AsyncClient(base_url=client.base_url, headers=headers, trust_env=False, timeout=60))
        return clients[-1]

    yield signed_in
    for one in clients:
        await one.aclose()


async def reaches(client, events):
    """The statuses of all that can be asked about the thread."""
    asked = [
        await client.get("/agent/session/t"),
        await client.get("/agent/session/t/events"),
        await client.get(events[1]["snapshot"]["screenshot_url"]),
        await client.post("/agent/respond", json={"thread_id": "t", "response": "포장"}),
        await client.post("/agent/interrupt", json={"thread_id": "t"}),
        await client.post("/agent/interrupt", json={"thread_id": "t", "empty_cart": True}),
    ]
    return {response.status_code for response in asked}


async def test_a_shop_sees_nothing_of_another(signed_in):
    home, seoul = signed_in("local"), signed_in("seoul")
    events = await run(home, "start", instruction=SHORT, device="counter")
    await home.post(BELL, json={"device": "practice"})
    await home.post(NICKNAMES, json={"nickname": "할머니 커피", "item": "카페라떼"})

    assert await reaches(seoul, events) == {404}
    assert (await seoul.delete("/api/kiosk/orders/t")).status_code == 404
    assert (await seoul.get(BELL, params={"device": "practice"})).json() is None
    await seoul.delete(BELL, params={"device": "practice"})
    assert (await seoul.get("/api/kiosk/nicknames?device=counter")).json() == {"nicknames": [], "items": []}
    async with console(seoul) as until:
        assert await until(bool) == {"devices": ["practice", "door", "same"], "models": [], "orders": [], "calls": []}
    for name in ("counter", "local/counter", "seoul/door", "adb:stand-in"):
        assert (await seoul.post("/agent/start", json={"instruction": ORDER, "device": name})).status_code == 422
    # The same kiosk under another shop's name, and on a thread of the same id.
    taken = await seoul.post("/agent/start", json={"instruction": ORDER, "device": "same", "thread_id": "t"})
    assert taken.status_code == 409

    assert (await session(home))["waiting_human"]
    assert (await home.get(BELL, params={"device": "practice"})).json()


async def test_a_sentence_is_spoken_by_any_server_but_only_to_its_shop(signed_in, shop, monkeypatch):
    class Speaker:
        async def speak(self, _text, *, pace):
            return Audio(silence(0.1), 16_000)

    async def speaker(_models):
        return Speaker()

    monkeypatch.setattr("goodfellow.wiring.models.Models.speaker", speaker)
    url = (await signed_in("local").post("/tts/synthesize", json={"text": "Hi", "language": "en"})).json()["audio_url"]

    assert (await signed_in("seoul").get(url)).status_code == 404
    async with shop.serving() as other:
        assert (await other.get(url)).content.startswith(b"RIFF")


async def test_a_tablet_orders_only_at_its_kiosk_and_reaches_only_its_own_orders(signed_in):
    staff, tablet, next_tablet = signed_in("local"), signed_in("local", "counter"), signed_in("local", "counter")
    assert (await tablet.post("/agent/start", json={"instruction": SHORT, "device": "practice"})).status_code == 422
    events = await run(tablet, "start", instruction=SHORT)
    assert events[0]["metadata"]["device"] == "counter"

    assert await reaches(next_tablet, events) == {404}
    as_ag_ui = {"threadId": "t", "runId": "r", "messages": [{"id": "1", "role": "user", "content": "포장"}]}
    for body in ({"thread_id": "t", "instruction": ORDER}, as_ag_ui):
        assert (await next_tablet.post("/agent/start", json=body)).status_code == 404
    assert (await tablet.post(BELL, json={"device": "counter"})).status_code == 200
    assert (await tablet.delete(BELL, params={"device": "counter"})).status_code == 403
    assert (await tablet.get(NICKNAMES)).status_code == 403
    assert (await session(staff))["waiting_human"]
    assert (await session(tablet))["waiting_human"]


async def test_runs_are_limited_for_a_shop_and_for_the_server(signed_in, shop):
    shop.hold_when = lambda _device: True
    refusals = []
    for owner_id in ("local", "local", "seoul", "busan"):
        async with signed_in(owner_id).stream("POST", "/agent/start", json={"instruction": ORDER}) as response:
            refusals.append(response.status_code == 429 and (await response.aread()).decode())

    assert (refusals[0], refusals[2]) == (False, False)
    assert "this shop" in refusals[1]
    assert "This server is running as many" in refusals[3]


async def test_a_fault_names_the_kiosk_and_only_the_log_has_its_address(signed_in, shop, caplog):
    shop.failure = DeviceError("The Android device 10.1.2.3:5555 was not found (connected: stand-in).")
    seoul = signed_in("seoul")
    await begin_and_hang_up(seoul, instruction=ORDER, device="door")

    told = events_in(await seoul.get("/agent/session/t/events"))[-1]["message"]

    assert told == "The Android device “door” was not found."
    assert "10.1.2.3:5555" in caplog.text
