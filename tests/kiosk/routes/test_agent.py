import io
import json

import pytest
from PIL import Image

from goodfellow.core.errors import DeviceError, StorageError
from goodfellow.kiosk.hosting import capacity
from goodfellow.store.kiosk.runs import Runs
from tests.support.kiosk.api import (
    AT_PAYMENT,
    CART,
    ORDER,
    begin_and_hang_up,
    events_in,
    held_with_a_full_cart,
    on_kiosk,
    replay,
    run,
    session,
    spoken,
)

UNCLEAR = "a unicorn"


async def test_an_order_streams_one_snapshot_a_step(client, shop):
    body = {"instruction": ORDER, "checkout": "press", "model": "any", "colour": "blue"}
    events = started, *steps, speech, finished = events_in(await client.post("/agent/start", json=body))

    assert on_kiosk(shop.opened[0]) == AT_PAYMENT
    assert not shop.counter.taps
    assert [event["id"] for event in events] == list(range(1, len(events) + 1))
    assert (started["type"], started["metadata"]) == ("RUN_STARTED", {"heard": ORDER, "device": "practice"})
    *touches, last = [step["snapshot"] for step in steps]
    assert [step["iteration"] for step in (*touches, last)] == list(range(1, len(steps) + 1))
    assert {(step["status"], step["interrupt"]) for step in touches} == {("running", None)}
    clicks = [step for step in touches if step["action"] == "CLICK"]
    assert len(clicks) == shop.opened[0].taps
    for ymin, xmin, ymax, xmax in (click["box_2d"] for click in clicks):
        assert 0 <= ymin < ymax <= 1000
        assert 0 <= xmin < xmax <= 1000
    assert (last["status"], last["action"], last["box_2d"], len(last["plan"])) == ("finished", "FINISH", None, 1)
    result = finished["result"]
    assert (result["status"], result["cart"], result["total"]) == ("finished", CART, 6000)
    assert (speech["name"], speech["value"]["text"]) == ("tts_generated", result["message"])
    assert (finished["threadId"], finished["runId"]) == (started["threadId"], started["runId"])
    assert not shop.opened[0].is_open


async def test_each_step_has_the_screenshot_that_it_was_decided_on(client):
    events = await run(client, "start", instruction=ORDER, thread_id="손님 #1?")
    urls = [event["snapshot"]["screenshot_url"] for event in events if event.get("snapshot", {}).get("box_2d")]

    widths = [Image.open(io.BytesIO((await client.get(url)).content)).width for url in urls]
    assert widths == list(range(100, 100 + len(urls)))
    assert (await client.get(f"/agent/session/another/screenshots/{urls[0].rpartition('/')[2]}")).status_code == 404


async def test_a_question_ends_the_stream_and_the_answer_starts_a_new_run(client, shop):
    started, *_, step, speech, waiting, finished = await run(client, "start", instruction=ORDER)

    asked = finished["result"]["interrupt"]
    assert (asked["reason"], asked["options"]) == ("CONFIRMATION_REQUIRED", ["Yes", "No"])
    assert (step["snapshot"]["action"], step["snapshot"]["interrupt"]) == ("INTERRUPT", asked)
    assert speech["value"]["text"] == asked["question"]
    assert (waiting["name"], waiting["value"]) == ("waiting_human", asked | {"thread_id": "t"})
    assert finished["outcome"]["interrupts"][0]["id"] == asked["interrupt_id"]
    iteration = step["snapshot"]["iteration"]
    expected = {"thread_id": "t", "waiting_human": True, "iteration": iteration, "status": "needs_human"}
    assert await session(client) == expected
    assert on_kiosk(shop.opened[0]) == ({"아메리카노": 2}, False)

    resumed = await run(client, "respond", response=" Yes ")

    assert resumed[0]["runId"] != started["runId"]
    assert resumed[-1]["result"]["status"] == "finished"
    assert on_kiosk(shop.opened[0]) == AT_PAYMENT
    assert (await client.post("/agent/respond", json={"thread_id": "t", "response": "yes"})).status_code == 409
    assert (await client.post("/agent/interrupt", json={"thread_id": "t"})).json()["status"] == "finished"


async def test_an_answer_with_an_id_never_answers_a_later_question(client, shop):
    first = (await run(client, "start", instruction="아아 한 잔"))[-1]["result"]["interrupt"]
    second = (await run(client, "respond", response="포장", interrupt_id=first["interrupt_id"]))[-1]["result"][
        "interrupt"
    ]

    late = {"thread_id": "t", "response": "네", "interrupt_id": first["interrupt_id"]}
    assert (await client.post("/agent/respond", json=late)).status_code == 409

    assert second["reason"] == "CONFIRMATION_REQUIRED"
    assert (await session(client))["waiting_human"]
    assert on_kiosk(shop.opened[0]) == ({"아메리카노": 1}, False)


async def test_words_that_are_no_answer_get_a_reply_and_leave_the_question_open(client):
    asked = (await run(client, "start", instruction="아아 한 잔 포장이요"))[-1]["result"]["interrupt"]

    again = await run(client, "respond", response="다시 말해 줘")
    price = await run(client, "respond", response="아메리카노 얼마예요?")

    assert again[-1]["result"]["interrupt"] == price[-1]["result"]["interrupt"] == asked
    assert spoken(again) == [asked["question"]]
    assert "3,000" in spoken(price)[0]


async def test_a_change_of_mind_joins_the_run_that_is_under_way(client, shop):
    await held_with_a_full_cart(client, shop, checkout="press")
    async with client.stream("POST", "/agent/respond", json={"thread_id": "t", "response": "make that three"}) as reply:
        shop.let_go.set()
        await reply.aread()

    events = events_in(reply)
    assert [event["type"] for event in events if event["type"].startswith("RUN")] == ["RUN_STARTED", "RUN_FINISHED"]
    assert [event["metadata"]["heard"] for event in events if "metadata" in event] == [ORDER, "make that three"]
    assert on_kiosk(shop.counter) == ({"아메리카노": 3}, True)


async def test_a_run_outlives_its_stream_and_the_missed_events_can_be_fetched(client, shop):
    await held_with_a_full_cart(client, shop, checkout="press")
    async with client.stream("GET", "/agent/session/t/events", headers={"Last-Event-ID": "2"}) as reconnected:
        shop.let_go.set()
        await reconnected.aread()

    whole = await replay(client)
    assert events_in(reconnected) == whole[2:]
    assert whole[-1]["result"]["status"] == "finished"
    assert on_kiosk(shop.counter) == AT_PAYMENT
    caught_up = await client.get("/agent/session/t/events", headers={"Last-Event-ID": str(whole[-1]["id"])})
    assert caught_up.status_code == 204


async def test_stop_makes_no_further_tap(client, shop):
    await held_with_a_full_cart(client, shop)
    taps = shop.counter.taps

    assert (await client.post("/agent/interrupt", json={"thread_id": "t"})).json()["status"] == "aborted"
    assert (await replay(client))[-1]["outcome"] == {"type": "cancelled"}
    assert shop.counter.taps == taps
    assert on_kiosk(shop.counter) == ({"아메리카노": 2}, False)


async def test_stop_does_not_wait_for_a_kiosk_that_hangs(client, shop, monkeypatch):
    monkeypatch.setattr("goodfellow.kiosk.hosting.open_thread.GRACE_S", 0)
    shop.hangs = True
    await held_with_a_full_cart(client, shop)

    assert (await client.post("/agent/interrupt", json={"thread_id": "t"})).json()["status"] == "aborted"
    assert (await replay(client))[-1]["result"]["status"] == "aborted"
    assert not shop.counter.is_open


@pytest.mark.parametrize(("route", "body"), [("interrupt", {"empty_cart": True}), ("respond", {"response": "cancel"})])
async def test_an_abort_empties_the_cart(client, shop, route, body):
    await run(client, "start", instruction=ORDER, device="counter")

    await client.post(f"/agent/{route}", json={"thread_id": "t"} | body)

    assert (await replay(client))[-1]["result"]["status"] == "aborted"
    assert on_kiosk(shop.counter) == ({}, False)


async def test_a_waiting_order_keeps_its_kiosk_until_the_customer_has_clearly_gone(client, shop, monkeypatch):
    monkeypatch.setattr("goodfellow.kiosk.steps.station.AWAKE_FOR_S", 24)
    await run(client, "start", instruction=ORDER, device="counter")
    another = {"instruction": UNCLEAR, "device": "counter"}
    assert (await client.post("/agent/start", json=another)).status_code == 409

    shop.idles.set()
    await shop.counter.closed.wait()

    assert (await session(client))["status"] == "aborted"
    assert on_kiosk(shop.counter) == ({}, False)
    await begin_and_hang_up(client, **another)


async def test_a_new_order_on_a_waiting_thread_replaces_it_and_its_cart(client, shop):
    await run(client, "start", instruction=ORDER, device="counter")

    events = await run(client, "start", instruction="a hot latte to go", device="counter", checkout="press")

    assert on_kiosk(shop.counter) == ({"카페라떼": 1}, True)
    assert await replay(client) == events


@pytest.mark.parametrize(
    ("failure", "told"), [(DeviceError("The kiosk went dark."), "went dark"), (RuntimeError("a secret"), "log has")]
)
async def test_a_fault_ends_the_run_with_an_error_and_frees_the_kiosk(client, shop, failure, told):
    shop.failure = failure
    last = (await run(client, "start", instruction=ORDER, device="counter"))[-1]

    assert last["type"] == "RUN_ERROR"
    assert told in last["message"]
    assert (await session(client))["status"] == "failed"
    assert not shop.counter.is_open


async def test_a_full_disk_stops_the_touches_and_still_ends_the_stream(client, shop, monkeypatch):
    def refuse(*_arguments, **_options):
        raise StorageError("The disk is full.")

    await held_with_a_full_cart(client, shop, checkout="press")
    async with client.stream("GET", "/agent/session/t/events") as watching:
        monkeypatch.setattr(Runs, "append_event", refuse)
        monkeypatch.setattr(Runs, "save", refuse)
        shop.let_go.set()
        await watching.aread()

    assert events_in(watching)[-1]["type"] == "RUN_ERROR"
    assert on_kiosk(shop.counter) == ({"아메리카노": 2}, False)


REFUSED = [
    ("start", '{"instruction": " ", "thread_id": "t"}', 422, "The order is empty"),
    ("start", json.dumps({"instruction": "latte " * 400, "thread_id": "t"}), 422, "2,000"),
    ("start", "{}", 422, "The field instruction is missing"),
    ("start", '{"instruction": 3}', 422, "instruction is wrong"),
    ("start", r'{"instruction": "\ud800"}', 422, "instruction is wrong"),
    ("start", '{"instruction": "tea", "checkout": "pay"}', 422, "'ask', 'stop' or 'press'"),
    ("start", '{"instruction": "tea", "thread_id": "a/b"}', 422, "thread_id is wrong: it must"),
    ("start", json.dumps({"instruction": "tea", "thread_id": "t" * 129}), 422, "128"),
    ("start", '{"instruction": "tea", "device": "adb:stand-in"}', 422, "choose from practice, counter"),
    ("start", "two lattes", 422, "JSON object"),
    ("start", '{"instruction": "라떼"}'.encode("cp949"), 422, "UTF-8"),
    ("start", "[" * 30_000, 422, "JSON object"),
    ("start", "[]", 422, "JSON object"),
    ("start", "", 422, "JSON object"),
    ("start", '{"threadId": "t", "messages": []}', 422, "runId is missing"),
    ("start", '{"threadId": "t", "runId": "r", "messages": []}', 422, "role is user"),
    ("respond", '{"thread_id": "nobody", "response": "yes"}', 404, "not known"),
    ("respond", '{"thread_id": "t", "response": " "}', 422, "answer is empty"),
    ("respond", '{"thread_id": "t", "response": "?!"}', 422, "answer is empty"),
    ("respond", json.dumps({"thread_id": "t", "response": "y" * 501}), 422, "500"),
    ("interrupt", '{"thread_id": "nobody"}', 404, "not known"),
]


async def test_a_bad_request_gets_one_sentence_and_changes_nothing(client):
    before = await run(client, "start", instruction=ORDER)

    for route, body, status, words in REFUSED:
        response = await client.post(f"/agent/{route}", content=body, headers={"Content-Type": "application/json"})
        assert (response.status_code, words in response.json()["detail"]) == (status, True), (body, response.text)
    assert (await client.post("/agent/start", json={"instruction": "tea " * 20_000})).status_code == 413
    assert (await client.get("/agent/session/t/events", headers={"Last-Event-ID": "x"})).status_code == 422

    assert await replay(client) == before


@pytest.fixture
def one_at_a_time(monkeypatch):
    monkeypatch.setenv("GOODFELLOW_MAX_ORDERS_PER_SHOP", "1")
    monkeypatch.setattr(capacity, "OPEN_FOR_EACH_RUNNING", 1)


async def test_only_so_many_orders_run_at_once_and_one_on_a_thread(one_at_a_time, client, shop):
    await run(client, "start", instruction="아아 한 잔", thread_id="waiting")
    await held_with_a_full_cart(client, shop)

    assert (await client.post("/agent/start", json={"instruction": ORDER, "thread_id": "t"})).status_code == 409
    assert (await client.post("/agent/start", json={"instruction": ORDER})).status_code == 429
    assert (await client.post("/agent/respond", json={"thread_id": "waiting", "response": "포장"})).status_code == 429


async def test_a_waiting_order_that_has_to_make_room_is_not_lost(one_at_a_time, client, shop):
    await run(client, "start", instruction=ORDER, device="counter")
    await run(client, "start", instruction="아아 한 잔", thread_id="later")
    assert not shop.counter.is_open

    await run(client, "respond", response="yes")

    assert on_kiosk(shop.counter) == AT_PAYMENT


async def test_openapi_describes_the_bodies_the_events_and_the_refusals(client):
    description = (await client.get("/openapi.json")).json()

    assert {path for path in description["paths"] if path.startswith(("/agent", "/api/kiosk"))} == {
        *(f"/agent/{route}" for route in ("start", "respond", "interrupt")),
        *(f"/agent/session/{{thread_id}}{rest}" for rest in ("", "/events", "/screenshots/{name}")),
    }
    start = description["paths"]["/agent/start"]["post"]
    assert all(name in json.dumps(start["requestBody"]) for name in ("StartBody", "RunInput"))
    assert "StepEvent" in json.dumps(start["responses"]["200"]["content"]["text/event-stream"])
    assert start["responses"]["422"]["content"]["application/json"]["schema"]["$ref"].endswith("/Refusal")
