import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from fastapi import FastAPI, Response
from sqlalchemy import update

from goodfellow.core.errors import StorageError
from goodfellow.core.settings import Settings
from goodfellow.kiosk.hosting.staff_webhook import post_call
from goodfellow.kiosk.wire.console import StaffCall
from goodfellow.server.runtime.background import in_background
from goodfellow.server.runtime.ports import address_of, take_port
from goodfellow.store.kiosk.staff_calls import StaffCalls
from goodfellow.store.sql.engine import transaction
from goodfellow.store.tables.kiosk import runs
from tests.support.kiosk.api import ORDER, console, on_kiosk, run

BELL, NICKNAMES = "/api/kiosk/bell", "/api/kiosk/nicknames"
COUNTER = {"device": "counter"}


@pytest.fixture
async def webhook(monkeypatch):
    """Answers with each of its `statuses` in turn."""
    app = FastAPI()
    app.bodies, app.statuses = [], []

    @app.post("/hook/")
    async def hook(body: dict):
        app.bodies.append(body)
        return Response(status_code=app.statuses.pop(0))

    with take_port("127.0.0.1", 0) as listener:
        monkeypatch.setenv("GOODFELLOW_STAFF_WEBHOOK_URL", f"{address_of(listener)}/hook/")
        async with in_background(app, listener, lifespan=False):
            yield app


async def test_the_console_sees_an_order_and_a_spoken_call_for_staff(client):
    async with console(client) as until:
        await run(client, "start", instruction="아아 한 잔", device="counter")
        await run(client, "respond", response="직원 좀 불러 주세요")
        overview = await until(lambda overview: overview["calls"])

    assert overview["devices"] == ["practice", "counter"]
    assert [(order["instruction"], order["status"]) for order in overview["orders"]] == [("아아 한 잔", "needs_human")]
    assert [(call["device"], call["thread_id"], call["reached"]) for call in overview["calls"]] == [
        ("counter", "t", True)
    ]


async def test_words_said_with_no_question_open_can_ask_for_staff_or_a_repeat_or_be_only_an_answer(client):
    asides = {
        "직원 불러 주세요": "staff",
        "다시 말해 줘": "repeat",
        "stop": "cancel",
        ORDER: None,
        "ok 3": None,
        "": None,
    }
    answers = ["OK, thank you", "네 알겠어요", "아니요"]

    for words in [*asides, *answers]:
        found = (await client.post("/api/kiosk/aside", json=COUNTER | {"words": words})).json()
        assert found == {"aside": asides.get(words), "is_yes_or_no": words in answers}, words


async def test_a_call_rings_once_through_a_restart_until_it_is_answered(shop):
    async with shop.serving() as client:
        first, again = [(await client.post(BELL, json=COUNTER)).json() for _ in range(2)]
        assert (await client.post(BELL, json={"device": "elsewhere"})).status_code == 422
    assert first == again
    assert not first["reached"]

    async with shop.serving() as client, console(client) as until:
        assert (await until(bool))["calls"] == [first | {"reached": True}]
        await client.delete(BELL, params=COUNTER)
        await until(lambda overview: not overview["calls"])
        assert (await client.get(BELL, params=COUNTER)).json() is None


async def test_the_bell_rings_on_a_full_disk(shop, webhook, monkeypatch):
    def refuse(*_arguments):
        raise StorageError("The disk is full.")

    monkeypatch.setattr(StaffCalls, "ring", refuse)
    webhook.statuses.append(204)
    async with shop.serving() as client, console(client) as until:
        assert (await client.post(BELL, json=COUNTER)).json()["webhook"] == "sent"
        await until(lambda overview: overview["calls"])
        await client.delete(BELL, params=COUNTER)
        await until(lambda overview: not overview["calls"])


async def test_the_webhook_is_told_once_and_tried_again_only_if_it_failed(shop, webhook, caplog):
    webhook.statuses += [500, 204]
    async with shop.serving() as client:
        calls = [(await client.post(BELL, json=COUNTER)).json() for _ in range(3)]

    assert [(call["webhook"], call["reached"]) for call in calls] == [("failed", False), ("sent", True), ("sent", True)]
    assert [(body["event"], body["device"]) for body in webhook.bodies] == [("staff_called", "counter")] * 2
    assert "answered 500" in caplog.text


async def test_a_webhook_that_never_answers_is_given_up_and_its_address_is_not_logged(caplog):
    call = StaffCall(device="counter", thread_id=None, called_at=datetime.now(UTC), webhook=None)
    with take_port("127.0.0.1", 0) as silent:
        assert not await post_call(f"{address_of(silent)}/secret", call, deadline_s=0.2)
    assert "TimeoutError" in caplog.text
    assert "secret" not in caplog.text


async def test_a_nickname_orders_its_item_until_it_is_removed(client, shop):
    for nickname in ("할머니 커피", "늘 먹던 거"):
        await client.post(NICKNAMES, params=COUNTER, json={"nickname": nickname, "item": "카페라떼"})
    taken = await client.post(NICKNAMES, params=COUNTER, json={"nickname": "할머니 커피", "item": "아메리카노"})
    assert (taken.status_code, "already means 카페라떼" in taken.text) == (422, True)

    await run(client, "start", instruction="따뜻한 할머니 커피 한 잔 포장이요", device="counter", checkout="press")
    left = (await client.delete(NICKNAMES, params=COUNTER | {"nickname": "할머니 커피"})).json()

    assert on_kiosk(shop.counter) == ({"카페라떼": 1}, True)
    assert left["nicknames"] == [{"nickname": "늘 먹던 거", "item": "카페라떼"}]
    assert "카페라떼" in left["items"]


def screenshots():
    return list(Settings().home.rglob("*.jpg"))


async def test_an_order_is_forgotten_with_its_screenshots_after_the_hours_that_are_set(shop, monkeypatch):
    monkeypatch.setenv("GOODFELLOW_KEEP_ORDERS_HOURS", "2")
    async with shop.serving() as client:
        await run(client, "start", instruction="아아 한 잔")
    assert await asyncio.to_thread(screenshots)
    with transaction(shop.database.engine) as connection:
        connection.execute(update(runs).values(saved_at=datetime.now(UTC) - timedelta(hours=3)))

    async with shop.serving() as client, console(client) as until:
        await until(lambda overview: not overview["orders"])

    assert not await asyncio.to_thread(screenshots)


async def test_an_order_that_has_ended_can_be_deleted_with_its_screenshots(client):
    await run(client, "start", instruction=ORDER)
    assert (await client.delete("/api/kiosk/orders/t")).status_code == 409
    await client.post("/agent/interrupt", json={"thread_id": "t"})
    assert await asyncio.to_thread(screenshots)

    await client.delete("/api/kiosk/orders/t")

    assert (await client.get("/agent/session/t")).status_code == 404
    assert not await asyncio.to_thread(screenshots)
