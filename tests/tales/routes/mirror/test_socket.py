import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import pytest
from websockets import ConnectionClosed, connect

from goodfellow.core.errors import ModelError
from goodfellow.tales.live.pictures.gallery import Exhibit, MemoryGallery, StoredGallery
from goodfellow.tales.live.timeouts import Timeouts
from goodfellow.tales.routes.mirror.connection import MAX_MESSAGE_BYTES
from goodfellow.tales.routes.mirror.seats import MOST_A_HOUSEHOLD, Seats
from tests.support.server.serving import client_of
from tests.support.tales.figure import doing, standing
from tests.support.tales.households import stories_of
from tests.support.tales.scripted import ScriptedEngine, ScriptedModel, ScriptedTranscriber, scripted_cast, speech

AGENT = "?mode=agent&exercise_mode=sky"
DEVICES = json.dumps({"type": "devices_changed", "microphone": True, "camera": True})


def opening(rate_hz=16_000, **more):
    return json.dumps({"type": "mirror_opened", "sample_rate_hz": rate_hz, **more})


def pose_seen(people=1, **changes):
    poses = [{"t": 0, "aspect": 1, "landmarks": {}} | changes] * people
    return json.dumps({"type": "poses_seen", "challenge_id": "x", "poses": poses})


def patient_cast(**changes):
    return scripted_cast(
        **{"transcriber": ScriptedTranscriber("A kite.", "The owl."), "timeouts": Timeouts()} | changes
    )


async def usual_cast():
    return patient_cast()


async def begin(link, rate_hz=16_000):
    await link.send(opening(rate_hz))
    await link.send(DEVICES)


@pytest.fixture
def serve(store, caplog):
    """`async with serve(gather_cast) as dial`, on a real socket. Any error that the server logs fails the test."""

    @asynccontextmanager
    async def serve(gather_cast=usual_cast, seats=None):
        async with client_of(stories_of(store, gather_cast, seats)) as client:
            address = f"ws://127.0.0.1:{client.base_url.port}/ws/puck_live"
            yield lambda ids="ada/one", query=AGENT: connect(f"{address}/{ids}{query}", proxy=None)
        assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []

    return serve


async def play_along(link, rate_hz=16_000, until=None):
    """Be the page and the child until the socket closes or a kind of message comes, and return what came."""
    received = []
    with suppress(ConnectionClosed):
        async for text in link:
            received.append(message := json.loads(text))
            if message["type"] == until:
                break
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
        case {"type": "story_drafted", "wake": answer}:
            return [{"type": "answer_tapped", "answer": answer}]
        case {"type": "watching_began", "challenge_id": challenge_id}:
            frames = standing(fps=8) if challenge_id == "warm-up" else doing("flap", start_t=100)
            seen = [
                {"type": "poses_seen", "challenge_id": challenge_id, "poses": [pose.model_dump()]} for pose in frames
            ]
            return [{"type": "text_typed", "text": "bubble"}, *seen]
    return []


@pytest.mark.parametrize("rate_hz", [8_000, 44_100, 96_000])
async def test_a_whole_story_at_any_microphone_rate(serve, store, rate_hz):
    transcriber, engine = ScriptedTranscriber("A kite.", "The owl."), ScriptedEngine()
    cast = patient_cast(transcriber=transcriber, engine=engine)
    async with serve(lambda: asyncio.sleep(0, cast)) as dial, dial() as link:
        await begin(link, rate_hz)
        received = await play_along(link, rate_hz)

    assert len(transcriber.heard[0]) == pytest.approx(0.5 * 16_000, abs=10)
    assert [(wish.topic, wish.focus) for wish in engine.wishes] == [("A kite.", "sky")]
    assert [message["energy"] for message in received if "energy" in message] == [0, 15]
    assert store.rewards.energy("ada", "one") == 15
    assert (received[-1], link.close_code) == ({"type": "story_ended"}, 1000)


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ([b"\0\0"], "must begin with one mirror_opened"),
        ([opening(), opening()], "must begin with one mirror_opened"),
        ([opening(0)], "does not understand"),
        ([opening(bedtime=99)], "does not understand"),
        ([opening(), json.dumps({"type": "text_typed", "text": "a" * 201})], "does not understand"),
        ([opening(), json.dumps({"type": "story_drafted", "blueprint": {}})], "does not understand"),
        ([opening(), pose_seen(people=4)], "does not understand"),
        ([opening(), "{"], "does not understand"),
        ([opening(), "[" * 50_000], "does not understand"),
        ([opening(), '{"type": "energy_changed", "energy": 100}'], "does not understand"),
        ([opening(), pose_seen(t=float("nan"))], "does not understand"),
        ([opening(), pose_seen(landmarks={"nose": [0, float("inf"), 1]})], "does not understand"),
        ([opening(), pose_seen(landmarks={"tail": [0, 0, 1]})], "does not understand"),
        ([opening(), json.dumps({"type": "frame_seen", "jpeg_base64": "R0lGODlh"})], "does not understand"),
        ([opening(), json.dumps({"type": "frame_seen", "jpeg_base64": "/9j/ 가"})], "does not understand"),
        ([opening(), b"\0\0\0"], "whole 16-bit samples"),
        ([opening(), bytes(MAX_MESSAGE_BYTES + 2)], "more than"),
        ([opening(), "가" * (MAX_MESSAGE_BYTES // 2)], "more than"),
    ],
    ids=lambda value: value if isinstance(value, str) else repr(value[-1][:20]),
)
async def test_a_bad_message_ends_only_its_own_connection(serve, messages, cause):
    async with serve() as dial, dial("ada/two") as bystander, dial() as link:
        await begin(bystander)
        for message in messages:
            await link.send(message)

        assert cause in (await play_along(link))[-1]["message"]
        assert link.close_code == 1008
        assert (await play_along(bystander, until="story_drafted"))[-1]["type"] == "story_drafted"


@pytest.mark.parametrize("ids", ["a%20b/one", "ada/%2E%2E", f"ada/{'x' * 65}", "ada/one%0A", "%EA%B0%80/one"])
async def test_a_bad_id_is_refused(serve, ids):
    async with serve() as dial, dial(ids) as link:
        (refusal,) = await play_along(link)

    assert "1 to 64 letters" in refusal["message"]
    assert link.close_code == 1008


@pytest.mark.parametrize(
    ("query", "cause"), [("?mode=dream", "mode must be live or agent"), ("?exercise_mode=", "sky or earth or solar")]
)
async def test_an_unknown_mode_is_refused(serve, query, cause):
    async with serve() as dial, dial(query=query) as link:
        (refusal,) = await play_along(link)

    assert (cause in refusal["message"], link.close_code) == (True, 1008)


async def test_a_cast_that_cannot_be_had_is_explained(serve):
    async def no_models():
        raise ModelError("The turn detector could not be loaded.")

    async with serve(no_models) as dial, dial() as link:
        await link.send(opening())
        assert await play_along(link) == [{"type": "trouble_met", "message": "The turn detector could not be loaded."}]
    assert link.close_code == 1011


async def test_leaving_stops_the_language_model(serve):
    model = ScriptedModel(None)
    cast = patient_cast(model=model)
    async with serve(lambda: asyncio.sleep(0, cast)) as dial, dial(query="") as link:
        await begin(link)
        await play_along(link, until="thinking_began")
        await play_along(link, until="line_voiced")
        assert model.streams_open == 1

    assert model.streams_open == 0


async def test_a_story_resumes_at_the_same_beat_on_a_new_server(serve):
    async with serve() as dial, dial() as link:
        await begin(link)
        await play_along(link, until="move_shown")
    async with serve() as dial, dial() as link:
        await begin(link)
        said = " ".join(message["text"] for message in await play_along(link, until="move_shown") if "sound" in message)

    assert said.endswith("where were we? It stuck in a tree.")


async def test_a_server_stops_telling_a_story_that_another_has_taken_over(serve, store):
    async with serve() as dial, serve() as dial_another, dial() as stale, dial_another() as fresh:
        await begin(stale)
        await play_along(stale, until="move_shown")
        await begin(fresh)
        assert (await play_along(fresh))[-1]["type"] == "story_ended"
        assert "opened somewhere else" in (await play_along(stale))[-1]["message"]

    assert (store.stories.count_finished("ada"), store.rewards.energy("ada", "one")) == (1, 15)


async def place_of(link):
    return (await play_along(link, until="queue_changed"))[-1]["place"]


async def test_stories_wait_in_order_of_arrival_and_are_told_their_places(serve):
    async with serve(seats=Seats(1)) as dial, dial("ada/one") as first:
        await begin(first)
        await first.recv()
        async with dial("ada/two") as second:
            assert await place_of(second) == 1
            async with dial("ada/three") as third:
                await begin(third)
                await third.send(bytes(640))
                assert await place_of(third) == 2
                await second.close()
                assert await place_of(third) == 1
                assert (await play_along(first))[-1]["type"] == "story_ended"
                assert await place_of(third) == 0
                assert (await play_along(third))[-1]["type"] == "story_ended"


async def test_a_story_takes_back_its_own_seat_ahead_of_those_that_wait(serve):
    async with serve(seats=Seats(1)) as dial, dial("ada/one") as dropped:
        await begin(dropped)
        await dropped.recv()
        async with dial("ada/two") as waiting:
            assert await place_of(waiting) == 1
            async with dial("ada/one") as again:
                await dropped.wait_closed()
                assert "opened somewhere else" in (await play_along(dropped))[-1]["message"]
                await begin(again)
                kinds = [message["type"] for message in await play_along(again)]

    assert (kinds[-1], "queue_changed" in kinds) == ("story_ended", False)


async def test_a_story_at_rest_gives_its_seat_to_one_that_waits(serve):
    async with serve(seats=Seats(1, resting_s=0.2)) as dial, dial("ada/one") as resting:
        await begin(resting)
        await resting.recv()
        async with dial("ada/two") as waiting:
            assert [await place_of(waiting), await place_of(waiting)] == [1, 0]
        assert "someone who was waiting" in (await play_along(resting))[-1]["message"]


async def test_one_household_cannot_fill_the_queue(serve):
    async with serve(seats=Seats(1)) as dial, AsyncExitStack() as stack:
        for number in range(MOST_A_HOUSEHOLD):
            last = await stack.enter_async_context(dial(f"ada/{number}"))
        await place_of(last)
        async with dial() as extra:
            assert "close another one" in (await play_along(extra))[0]["message"]


async def test_the_page_is_given_its_settings_and_a_childs_shelf(store):
    store.rewards.award("ada", "bunny_hop")
    async with client_of(stories_of(store, usual_cast)) as client:
        config = (await client.get("/api/config")).json()
        shelves = [(await client.get(f"/api/shelf/{user_id}")).json() for user_id in ("ada", "bo", "a b")]

    assert (config["modes"], config["exercise_modes"]) == (["live", "agent"], ["sky", "earth", "solar"])
    earned = [[badge["name"] for badge in shelf["badges"] if badge["earned"]] for shelf in shelves[:2]]
    assert earned == [["Bunny Hop"], []]
    assert "1 to 64 letters" in shelves[2]["detail"]


@pytest.mark.parametrize("by_another_server", [False, True])
async def test_a_scene_is_served_only_while_it_is_showing(store, by_another_server):
    gallery = StoredGallery(store) if by_another_server else MemoryGallery()
    serving = StoredGallery(store) if by_another_server else gallery
    async with client_of(stories_of(store, usual_cast, gallery=serving)) as client:
        async with gallery.showing(Exhibit(b"picture", "png")) as url:
            showing = await client.get(url)
        over = await client.get(url)

    assert (showing.content, showing.headers["content-type"], over.status_code) == (b"picture", "image/png", 404)
