import asyncio
import json
from contextlib import AsyncExitStack

import pytest

from goodfellow.tales.routes.chat_stream import MAX_DRAFTS, chat_router
from tests.support.server.serving import client_of
from tests.support.tales.scripted import ScriptedEngine
from tests.support.tales.story_team import (
    PASS,
    ScriptedModel,
    ScriptedParts,
    ScriptedWriter,
    engine_of,
    orchestrator_of,
    team_of,
)


def router_with(writer):
    return chat_router(engine_of(ScriptedParts(orchestrator_of(team_of(ScriptedModel(PASS), writer)))))


async def test_progress_and_then_the_story_come_as_lines_of_json():
    async with client_of(router_with(ScriptedWriter())) as client:
        response = await client.post("/api/chat_stream", json={"topic": "otters", "age": 9})
        assert (await client.get("/openapi.json")).status_code == 200
    *progress, last = map(json.loads, response.text.splitlines())
    assert response.headers["content-type"] == "application/x-ndjson"
    assert {tuple(each) for each in progress} == {("type", "agent", "said", "seconds")}
    assert (last["type"], last["source"], last["blueprint"]["title"]) == ("drafted", "written", "Juno and the River")


async def test_progress_arrives_while_the_work_goes_on_and_leaving_stops_it():
    writer = ScriptedWriter(stalls=True)
    async with client_of(router_with(writer)) as client:
        async with client.stream("POST", "/api/chat_stream", json={"topic": "otters"}) as response:
            lines = response.aiter_lines()
            assert json.loads(await anext(lines))["type"] == "progress"
            await writer.began.wait()
            assert not writer.stopped.is_set()
        await writer.stopped.wait()


async def test_only_so_many_streams_are_open_at_once():
    engine = ScriptedEngine(*(asyncio.Future() for _ in range(MAX_DRAFTS)))
    async with client_of(chat_router(engine)) as client, AsyncExitStack() as streams:
        opening = (client.stream("POST", "/api/chat_stream", json={"topic": "otters"}) for _ in range(MAX_DRAFTS + 1))
        statuses = [(await streams.enter_async_context(stream)).status_code for stream in opening]

    assert statuses == [200] * MAX_DRAFTS + [429]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ("{}", "topic"),
        ('{"topic": " "}', "topic"),
        ('{"topic": "\\ud800"}', "topic"),
        ('{"topic": "otters", "age": 3}', "age"),
    ],
)
async def test_a_wrong_wish_is_refused_before_any_stream(body, field):
    async with client_of(router_with(ScriptedWriter())) as client:
        response = await client.post("/api/chat_stream", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 422
    assert f"field {field}" in response.json()["detail"]
