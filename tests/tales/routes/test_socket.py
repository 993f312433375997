import asyncio
import json
import socket
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import pytest
import uvicorn
from fastapi import FastAPI
from websockets import ConnectionClosed, connect

from goodfellow.core.errors import ModelError
from goodfellow.tales.live.patience import Patience
from goodfellow.tales.routes.link import MAX_MESSAGE_BYTES
from goodfellow.tales.routes.router import MAX_STORIES, story_router
from tests.support.figure import UP, holding
from tests.support.tales import ASKING, MOVING, ScriptedModel, ScriptedTranscriber, scripted_cast, speech


def opening(rate_hz=16_000):
    return json.dumps({"type": "mirror_opened", "sample_rate_hz": rate_hz})


def pose_seen(**changes):
    return json.dumps(
        {"type": "pose_seen", "challenge_id": "x", "pose": {"t": 0, "aspect": 1, "landmarks": {}} | changes}
    )


async def usual_cast():
    return scripted_cast(ASKING, MOVING, transcriber=ScriptedTranscriber("A cat."), patience=Patience())


@pytest.fixture
def serve(rewards, caplog):
    """`async with serve(gather_cast) as dial`, on a real socket. Any error that the server logs fails the test."""

    @asynccontextmanager
    async def serve(gather_cast=usual_cast):
        app = FastAPI()
        app.include_router(story_router(gather_cast, rewards))
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off"))
        with socket.create_server(("127.0.0.1", 0)) as listener:
            address = f"ws://127.0.0.1:{listener.getsockname()[1]}/ws/puck_live"
            running = asyncio.create_task(server.serve([listener]))
            try:
                yield lambda ids="ada/one": connect(f"{address}/{ids}", proxy=None)
            finally:
                server.should_exit = True
                await running
        assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []

    return serve


async def play_along(link, rate_hz=16_000):
    """Be the page and the child until the socket closes, and return all that was received."""
    received = []
    with suppress(ConnectionClosed):
        async for text in link:
            received.append(message := json.loads(text))
            for reply in replies_to(message, rate_hz):
                # What the server said before it closed is still there to read.
                with suppress(ConnectionClosed):
                    await link.send(reply if isinstance(reply, bytes) else json.dumps(reply))
    return received


def replies_to(message, rate_hz):
    match message:
        case {"type": "line_voiced", "line_id": line_id}:
            return [{"type": "line_played", "line_id": line_id}]
        case {"type": "listening_began"}:
            pcm = b"".join(speech(rate_hz))
            return [pcm[start : start + 4096] for start in range(0, len(pcm), 4096)]
        case {"type": "watching_began", "challenge_id": challenge_id}:
            return [
                {"type": "pose_seen", "challenge_id": challenge_id, "pose": p.model_dump()} for p in holding(UP, UP)
            ]
    return []


@pytest.mark.parametrize("rate_hz", [8_000, 44_100, 96_000])
async def test_a_whole_story_at_any_microphone_rate(serve, rewards, rate_hz):
    cast = await usual_cast()
    async with serve(lambda: asyncio.sleep(0, cast)) as dial, dial() as link:
        await link.send(opening(rate_hz))
        received = await play_along(link, rate_hz)

    assert len(cast.transcriber.heard[0]) == pytest.approx(0.5 * 16_000, abs=10)
    assert [message["energy"] for message in received if "energy" in message] == [0, 15]
    assert rewards.energy("ada", "one") == 15
    assert (received[-1], link.close_code) == ({"type": "story_ended", "reason": "finished"}, 1000)


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ([b"\0\0"], "must begin with one mirror_opened"),
        ([opening(), opening()], "must begin with one mirror_opened"),
        ([opening(0)], "does not understand"),
        ([opening(), "{"], "does not understand"),
        ([opening(), "[" * 50_000], "does not understand"),
        ([opening(), '{"type": "energy_changed", "energy": 100}'], "does not understand"),
        ([opening(), pose_seen(t=float("nan"))], "does not understand"),
        ([opening(), pose_seen(landmarks={"nose": [0, float("inf"), 1]})], "does not understand"),
        ([opening(), pose_seen(landmarks={"tail": [0, 0, 1]})], "does not understand"),
        ([opening(), b"\0\0\0"], "whole 16-bit samples"),
        ([opening(), bytes(MAX_MESSAGE_BYTES + 2)], "more than"),
        ([opening(), "가" * (MAX_MESSAGE_BYTES // 2)], "more than"),
    ],
    ids=lambda value: value if isinstance(value, str) else repr(value[-1][:20]),
)
async def test_a_bad_message_ends_only_its_own_connection(serve, messages, cause):
    async with serve() as dial, dial("bo/two") as bystander, dial() as link:
        await bystander.send(opening())
        for message in messages:
            await link.send(message)

        assert cause in (await play_along(link))[-1]["message"]
        assert link.close_code == 1008
        assert (await play_along(bystander))[-1]["type"] == "story_ended"


@pytest.mark.parametrize("ids", ["a%20b/one", "ada/%2E%2E", f"ada/{'x' * 65}", "ada/one%0A", "%EA%B0%80/one"])
async def test_a_bad_id_is_refused(serve, ids):
    async with serve() as dial, dial(ids) as link:
        (refusal,) = await play_along(link)

    assert "1 to 64 letters" in refusal["message"]
    assert link.close_code == 1008


async def test_a_model_that_cannot_be_had_is_explained(serve):
    async def no_models():
        raise ModelError("The voice could not be downloaded.")

    async with serve(no_models) as dial, dial() as link:
        await link.send(opening())
        assert await play_along(link) == [{"type": "trouble_met", "message": "The voice could not be downloaded."}]
    assert link.close_code == 1011


async def test_leaving_stops_the_language_model(serve):
    model = ScriptedModel(None)
    telling = MOVING.model_copy(update={"move": None})
    cast = scripted_cast(telling, model=model, patience=Patience(narrator_s=600))
    async with serve(lambda: asyncio.sleep(0, cast)) as dial, dial() as link:
        await link.send(opening())
        while json.loads(await link.recv()).get("text") != telling.lead:
            pass
        await (await link.ping())
        assert model.streams_open == 1

    assert model.streams_open == 0


async def test_one_story_too_many_is_refused_until_a_seat_is_free(serve):
    async with serve() as dial, AsyncExitStack() as stack:
        seated = [await stack.enter_async_context(dial(f"ada/{number}")) for number in range(MAX_STORIES)]
        async with dial() as extra:
            assert "too many stories" in (await play_along(extra))[0]["message"]

        await seated[0].send(opening())
        await play_along(seated[0])
        async with dial() as extra:
            await extra.send(opening())
            assert (await play_along(extra))[-1]["type"] == "story_ended"
