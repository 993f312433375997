import io
import json
from contextlib import AsyncExitStack, asynccontextmanager

import httpx
import pytest
from ag_ui.core import Event
from PIL import Image
from pydantic import TypeAdapter

from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.routes.router import kiosk_router
from goodfellow.kiosk.routes.thread import MAX_SCREENSHOTS
from goodfellow.kiosk.routes.threads import MAX_RUNNING, MAX_THREADS, Threads
from tests.support.scripted_agent import BOX, ScriptedAgents
from tests.support.serving import client_of

AG_UI_EVENT = TypeAdapter(Event)
CART = [{"item": "아메리카노", "quantity": 2, "options": ["ICE"]}]
ASKED = {"reason": "MISSING_INFO", "question": "Eat in or take out?", "options": ["매장", "포장"]}


@pytest.fixture
def agents():
    return ScriptedAgents()


@pytest.fixture
def threads(agents):
    return Threads(agents.open)


@pytest.fixture
async def client(threads):
    async with client_of(kiosk_router(threads), stop_work=threads.stop_all) as client:
        yield client


def parse(frame):
    assert frame.startswith("data: ")
    AG_UI_EVENT.validate_json(frame.removeprefix("data: "))
    return json.loads(frame.removeprefix("data: "))


async def run(client, route, **body):
    response = await client.post(f"/agent/{route}", json=body)
    assert response.headers["content-type"].startswith("text/event-stream"), response.text
    return [parse(frame) for frame in response.text.removesuffix("\n\n").split("\n\n")]


@asynccontextmanager
async def held(client, thread_id="t"):
    """An order that has announced its first touch and not made it. Gives the events still to come."""
    body = {"instruction": "hold tap tap", "thread_id": thread_id}
    async with client.stream("POST", "/agent/start", json=body) as response:
        events = (parse(line) async for line in response.aiter_lines() if line)
        assert [(await anext(events))["type"] for _ in range(2)] == ["RUN_STARTED", "STATE_SNAPSHOT"]
        yield events


async def session(client, thread_id="t"):
    return (await client.get(f"/agent/session/{thread_id}")).json()


async def test_an_order_streams_one_snapshot_a_step(client, agents):
    started, touch, last, finished = await run(client, "start", instruction="tap", model="any", colour="blue")

    ids = {"threadId": started["threadId"], "runId": started["runId"]}
    assert started == {"type": "RUN_STARTED", **ids}
    assert touch["snapshot"] | {"screenshot_url": None} == {
        "status": "running",
        "iteration": 1,
        "thought": "Step 1",
        "action": "CLICK",
        "box_2d": list(BOX),
        "interrupt": None,
        "plan": ["Add it", "Pay"],
        "cart": CART,
        "total": 9000,
        "screenshot_url": None,
    }
    assert (last["snapshot"]["action"], last["snapshot"]["status"]) == ("FINISH", "finished")
    result = {"status": "finished", "message": "It is finished.", "cart": CART, "total": 9000, "interrupt": None}
    assert finished == {"type": "RUN_FINISHED", **ids, "result": result}
    assert agents[0].closed.is_set()


async def test_checkout_is_asked_about_unless_the_caller_says_otherwise(client, agents):
    await run(client, "start", instruction="tap")
    await run(client, "start", instruction="tap", checkout="press")
    assert [agent.request.checkout for agent in agents] == ["ask", "press"]


async def test_a_question_ends_the_stream_and_the_answer_starts_a_new_run(client, agents):
    started, snapshot, waiting, finished = await run(client, "start", instruction="ask tap", thread_id="t")

    assert snapshot["snapshot"]["interrupt"] == finished["result"]["interrupt"] == ASKED
    assert waiting == {"type": "CUSTOM", "name": "waiting_human", "value": ASKED | {"thread_id": "t"}}
    assert finished["outcome"]["interrupts"][0]["message"] == ASKED["question"]
    assert await session(client) == {"thread_id": "t", "waiting_human": True, "iteration": 1, "status": "needs_human"}
    assert not agents[0].closed.is_set()

    resumed = await run(client, "respond", thread_id="t", response=" 포장 ")

    assert resumed[0]["threadId"] == "t"
    assert resumed[0]["runId"] != started["runId"]
    assert (agents[0].replies, agents[0].touches) == (["포장"], 1)
    assert await session(client) == {"thread_id": "t", "waiting_human": False, "iteration": 3, "status": "finished"}
    assert (await client.post("/agent/respond", json={"thread_id": "t", "response": "포장"})).status_code == 409


async def test_each_step_has_its_own_screenshot_until_there_are_too_many(client):
    events = await run(client, "start", instruction="tap " * MAX_SCREENSHOTS, thread_id="손님 #1?")
    oldest, *kept = [await client.get(event["snapshot"]["screenshot_url"]) for event in events[1:-1]]

    assert oldest.status_code == 404
    assert [Image.open(io.BytesIO(reply.content)).width for reply in kept] == list(range(2, MAX_SCREENSHOTS + 2))


async def test_stop_prevents_the_touch_that_was_announced(client, agents):
    async with held(client) as events:
        await client.post("/agent/interrupt", json={"thread_id": "t"})
        (finished,) = [event async for event in events]

    assert (finished["result"]["status"], finished["outcome"]) == ("aborted", {"type": "cancelled"})
    assert agents[0].touches == 0


async def test_stop_ends_an_order_that_waits(client, agents):
    await run(client, "start", instruction="ask tap", thread_id="t")

    assert (await client.post("/agent/interrupt", json={"thread_id": "t"})).json()["status"] == "aborted"
    assert agents[0].closed.is_set()
    assert (await client.post("/agent/respond", json={"thread_id": "t", "response": "yes"})).status_code == 409


async def test_stop_leaves_a_finished_order_finished(client):
    await run(client, "start", instruction="tap", thread_id="t")
    assert (await client.post("/agent/interrupt", json={"thread_id": "t"})).json()["status"] == "finished"


async def test_a_dropped_client_stops_the_touches(client, agents):
    async with held(client):
        pass
    await agents[0].closed.wait()

    assert agents[0].touches == 0
    assert (await session(client))["status"] == "aborted"


async def test_shutting_down_stops_every_order_and_ends_its_stream(agents, threads):
    async with httpx.AsyncClient(trust_env=False, timeout=60) as watcher, AsyncExitStack() as watching:
        async with client_of(kiosk_router(threads), stop_work=threads.stop_all) as client:
            watcher.base_url = client.base_url
            await run(client, "start", instruction="ask")
            events = await watching.enter_async_context(held(watcher))
        assert [event["result"]["status"] async for event in events] == ["aborted"]
    assert [agent.closed.is_set() for agent in agents] == [True, True]


async def test_a_known_failure_is_told_in_its_own_words(client, agents):
    agents.failure = DeviceError("The kiosk went dark.")
    events = await run(client, "start", instruction="tap fail", thread_id="t")

    assert events[-1] == {"type": "RUN_ERROR", "message": "The kiosk went dark."}
    assert (await session(client))["status"] == "failed"
    assert agents[0].closed.is_set()


async def test_an_unknown_failure_goes_to_the_log_and_not_to_the_client(client, caplog):
    events = await run(client, "start", instruction="fail")

    assert events[-1]["type"] == "RUN_ERROR"
    assert "secret" not in events[-1]["message"]
    assert "a secret detail" in caplog.text


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("start", '{"instruction": " "}', 422, "The order is empty."),
        ("start", "{}", 422, "instruction is missing"),
        ("start", '{"instruction": 3}', 422, "instruction is wrong"),
        ("start", r'{"instruction": "\ud800"}', 422, "instruction is wrong"),
        ("start", '{"instruction": "tap", "checkout": "pay"}', 422, "'ask', 'stop' or 'press'"),
        ("start", '{"instruction": "tap", "thread_id": "a/b"}', 422, "thread_id is wrong: it must"),
        ("start", json.dumps({"instruction": "tap", "thread_id": "t" * 129}), 422, "128"),
        ("start", "two lattes", 422, "JSON object"),
        ("start", "[]", 422, "JSON object"),
        ("start", "", 422, "JSON object"),
        ("respond", '{"thread_id": "nobody", "response": "yes"}', 404, "not known"),
        ("respond", '{"thread_id": "t", "response": " "}', 422, "answer is empty"),
        ("respond", json.dumps({"thread_id": "t", "response": "y" * 501}), 422, "500"),
        ("interrupt", '{"thread_id": "nobody"}', 404, "not known"),
    ],
)
async def test_a_bad_request_gets_one_sentence_and_changes_nothing(client, route, body, status, words):
    await run(client, "start", instruction="ask", thread_id="t")
    response = await client.post(f"/agent/{route}", content=body, headers={"Content-Type": "application/json"})

    assert response.status_code == status
    assert words in response.json()["detail"]
    assert (await session(client))["waiting_human"]


async def test_a_huge_body_is_refused(client, agents):
    assert (await client.post("/agent/start", json={"instruction": "tap " * 20_000})).status_code == 413
    assert not agents


async def test_a_new_order_replaces_a_waiting_one_on_its_thread_unless_it_is_refused(client, agents):
    await run(client, "start", instruction="ask", thread_id="t")
    await client.post("/agent/start", json={"instruction": "", "thread_id": "t"})
    assert not agents[0].closed.is_set()

    await run(client, "start", instruction="tap", thread_id="t")
    assert agents[0].closed.is_set()
    assert (await session(client))["status"] == "finished"


async def test_a_running_order_takes_neither_another_order_nor_an_answer(client):
    async with held(client):
        assert (await client.post("/agent/start", json={"instruction": "tap", "thread_id": "t"})).status_code == 409
        assert (await client.post("/agent/respond", json={"thread_id": "t", "response": "yes"})).status_code == 409
        assert (await session(client))["status"] == "running"


async def test_only_so_many_orders_run_at_once(client):
    await run(client, "start", instruction="ask", thread_id="t")
    async with AsyncExitStack() as stack:
        for number in range(MAX_RUNNING):
            await stack.enter_async_context(held(client, str(number)))
        assert (await client.post("/agent/start", json={"instruction": "tap"})).status_code == 429
        assert (await client.post("/agent/respond", json={"thread_id": "t", "response": "yes"})).status_code == 429


async def test_ended_orders_are_forgotten_before_waiting_ones(client, agents):
    await run(client, "start", instruction="ask", thread_id="t")
    await run(client, "start", instruction="tap", thread_id="ended")
    for _ in range(MAX_THREADS - 1):
        await run(client, "start", instruction="ask")
    assert (await client.get("/agent/session/ended")).status_code == 404
    assert (await session(client))["waiting_human"]

    await run(client, "start", instruction="ask")
    assert (await client.get("/agent/session/t")).status_code == 404
    assert agents[0].closed.is_set()
