"""The grown-ups' corner, through its routes and a story's socket."""

import asyncio
import base64
import io
import json
import logging
import random
import zipfile
from contextlib import suppress
from datetime import date

import pytest
from websockets import ConnectionClosed, connect

from goodfellow.core.errors import ModelError, StorageError
from goodfellow.core.logs import redacted_logs
from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.tales.family.family import MAX_CHILDREN, Family
from goodfellow.tales.family.heroes.store import HeroStore, SavedHero
from goodfellow.tales.live.timeouts import Timeouts
from goodfellow.tales.studio.hero import Hero
from goodfellow.tales.studio.ports import MediaFile
from tests.support.server.serving import unlock
from tests.support.tales.family import enrol, files_holding
from tests.support.tales.figure import doing, standing
from tests.support.tales.scripted import (
    TELLING_OF_HARM,
    RecordingSpeaker,
    ScriptedEngine,
    ScriptedModel,
    ScriptedTranscriber,
    speech,
)
from tests.support.tales.server import client_of_tales

FAMILY, ADA = "/api/family", "/api/family/children/ada"
TOPIC = "A quizzical wombat"
FRAME = b"\xff\xd8\xff" + random.Random(0).randbytes(300)
SOUND = b"".join(speech())


@pytest.fixture
def engine():
    return ScriptedEngine()


@pytest.fixture
def speaker():
    return RecordingSpeaker()


@pytest.fixture
async def client(database, store, engine, speaker):
    hearing = ScriptedTranscriber(TOPIC, "The owl.")
    async with client_of_tales(
        database, engine=engine, speaker=speaker, transcriber=hearing, timeouts=Timeouts()
    ) as client:
        await unlock(client)
        yield client


def dial(client, ids="ada/one", mode="agent"):
    return connect(f"ws://{client.base_url.netloc.decode()}/ws/puck_live/{ids}?mode={mode}", proxy=None)


async def send(link, kind, **fields):
    await link.send(json.dumps({"type": kind, **fields}))


async def play(link, until=None, *, opening=True, **more):
    """Be a page with a microphone and a camera. Gives what came, once the socket closes or `until` comes."""
    received = []
    with suppress(ConnectionClosed):
        if opening:
            await send(link, "mirror_opened", sample_rate_hz=16_000, **more)
            await send(link, "devices_changed", microphone=True, camera=True)
            await send(link, "frame_seen", jpeg_base64=base64.b64encode(FRAME).decode())
    with suppress(ConnectionClosed):
        async for text in link:
            received.append(message := json.loads(text))
            if message["type"] == until:
                break
            with suppress(ConnectionClosed):
                await answer(link, message)
    return received


async def answer(link, message):
    match message:
        case {"type": "line_voiced", "line_id": line_id}:
            await send(link, "line_played", line_id=line_id)
        case {"type": "listening_began"}:
            await link.send(SOUND)
        case {"type": "story_drafted", "wake": wake}:
            await send(link, "answer_tapped", answer=wake)
        case {"type": "watching_began", "challenge_id": challenge_id}:
            await send(link, "text_typed", text="bubble")
            for pose in standing(fps=8) if challenge_id == "warm-up" else doing("flap", start_t=100):
                await send(link, "poses_seen", challenge_id=challenge_id, poses=[pose.model_dump()])


async def make_hero(store, user_id="ada"):
    def naming(names):
        return SavedHero(hero=Hero(style="elf", name="Sir Quill"), from_photo=True, portrait=names[0], views=())

    await HeroStore(store, user_id).save([MediaFile(b"the portrait of " + user_id.encode(), "jpg")], naming)


async def test_every_route_of_the_corner_needs_the_pin_and_the_childrens_pages_learn_little(client):
    await client.post("/api/access/lock")
    paths = (await client.get("/openapi.json")).json()["paths"]
    routes = [(method, path) for path in paths if path.startswith((FAMILY, "/api/providers")) for method in paths[path]]
    answers = [
        await client.request(method, path.format(user_id="ada", session_id="one", job="music"))
        for method, path in routes
    ]

    assert (len(answers) > 15, {answer.status_code for answer in answers}) == (True, {423})
    ada = {"id": "ada", "nickname": "Ada", "seated": False, "out_of_time": False, "may_finish": True}
    assert (await client.get("/api/players")).json() == {"consented": True, "players": [ada]}


async def test_a_first_run_needs_consent_and_a_child_before_a_story_or_a_photo(database, speaker):
    async def refusals(user_id):
        async with dial(client, f"{user_id}/one") as link:
            (told,) = await play(link)
        photo = await client.post(f"/api/heroes/{user_id}/photo?style=elf", content=b"photo")
        assert (link.close_code, photo.status_code, photo.json()["detail"]) == (1008, 422, told["message"])
        return told["message"]

    async with client_of_tales(database, speaker=speaker) as client:
        await unlock(client)
        name = {"nickname": "Niamh", "pronunciation": "Neev"}
        child = (await client.post(f"{FAMILY}/children", json=name)).json()
        assert (await client.put(f"{FAMILY}/consent", json={"accepted_terms_id": "older"})).status_code == 422
        assert "must first agree" in await refusals(child["id"])

        await client.put(f"{FAMILY}/consent", json={"accepted_terms_id": (await client.get(FAMILY)).json()["terms_id"]})
        assert "no such child" in await refusals("guest")
        assert speaker.voiced == []
        greeting = (await client.post(f"{FAMILY}/greeting", json=name)).json()
        assert (greeting["text"], speaker.voiced) == ("Hello there, Niamh!", ["Hello there, Neev!"])
        async with dial(client, f"{child['id']}/one") as link:
            assert (await play(link, "line_voiced"))[-1]["text"] == "Hello there, Niamh!"


async def test_the_profile_rules_a_story_whatever_the_page_says_and_changes_take_hold_in_mid_story(client, engine):
    profile = {"nickname": "Ada", "age": 9, "ways": "seated", "banned_topics": ["wolves"]}
    async with dial(client) as link:
        await play(link, "listening_began")
        (await client.put(ADA, json=profile)).raise_for_status()
        await play(link, opening=False)
    assert link.close_code == 1012

    async with dial(client) as link:
        await play(link, "story_drafted", rules={"age": 12, "ways": "any", "banned_topics": []})
        await client.delete(f"{FAMILY}/consent")
        assert "must first agree" in (await play(link, opening=False))[-1]["message"]
    preview = (await client.post(f"{ADA}/preview", json={"topic": "kites"})).json()["preview"]

    assert [(wish.age, wish.ways, wish.banned_topics) for wish in engine.wishes] == [(9, "seated", ("wolves",))] * 2
    assert (preview["blueprint"]["title"], preview["approved"]) == ("The Lost Kite", False)


async def test_a_story_ends_when_its_limit_is_reached_and_the_next_is_refused(client, store):
    async with dial(client) as link:
        await play(link, "move_shown")
        await Family(store).count_play("ada", 60)
        await client.put(ADA, json={"nickname": "Ada", "daily_minutes": 1})
        said = " ".join(message.get("text", "") for message in await play(link, opening=False))
    async with dial(client, "ada/two") as refused:
        (told,) = await play(refused)

    assert (link.close_code, "Down it came" in said, "all our story time" in said) == (1000, False, True)
    assert (refused.close_code, told["message"]) == (1008, "That is all the story time for today.")
    assert (await client.get("/api/players")).json()["players"][0]["out_of_time"]


async def test_a_whole_story_is_charted_transcribed_and_exported_but_its_sound_and_pictures_are_not(
    client, store, tmp_path
):
    await make_hero(store)
    async with dial(client) as link:
        await play(link)
    await client.get("/api/books/ada/one/pages/0/picture")
    (seen,) = store.days.since("ada", date.min).values()
    assert (seen.active_ms > 0, seen.played_ms > 0) == (True, True)
    await Family(store).child("ada").record_activity(90 - seen.active_ms / 1000)

    week = (await client.get(FAMILY)).json()["children"][0]["week"]
    assert ([day["active"] for day in week[:6]], week[6]["active"]) == ([0] * 6, 1.5)
    assert [story["title"] for story in (await client.get(f"{ADA}/transcripts")).json()["stories"]] == ["The Lost Kite"]

    archive = zipfile.ZipFile(io.BytesIO((await client.get(f"{FAMILY}/export")).content))
    files = {name.removeprefix("1 Ada/"): archive.read(name) for name in archive.namelist()}
    (transcript,) = (json.loads(files[name]) for name in files if name.startswith("transcripts/"))
    said = [entry["text"] for entry in transcript if entry["who"] == "child"]
    assert said == [TOPIC, "Wake up", "bubble", "bubble", "The owl."]
    assert json.loads(files["profile.json"])["document"]["profile"]["nickname"] == "Ada"
    assert json.loads(files["books.json"])[0]["document"]["title"] == "The Lost Kite"
    assert "family.consent" in json.loads(files["household.json"])
    on_disk = {f"media/{path.name}": path.read_bytes() for path in (tmp_path / "media").rglob("*.*")}
    assert {name: content for name, content in files.items() if name.startswith("media/")} == on_disk
    assert {name.rpartition(".")[2] for name in on_disk} == {"jpg"}

    loud = speech()[1][:96]
    assert files_holding(tmp_path, TOPIC)
    assert files_holding(tmp_path, loud, FRAME[3:99], *map(base64.b64encode, (loud, FRAME[:96])), "left_wrist") == []


async def test_a_telling_of_harm_comes_with_a_caring_note_and_its_transcript_can_be_deleted(client, tmp_path):
    async with dial(client) as link:
        await play(link, "listening_began")
        await send(link, "text_typed", text=TELLING_OF_HARM)
        await play(link, "pause_changed", opening=False)
        async with asyncio.timeout(5):
            while not (stories := (await client.get(f"{ADA}/transcripts")).json()["stories"]):
                pass
    (stop,) = (one for one in (await client.get(f"{ADA}/transcripts/one")).json()["entries"] if one["stopped"])
    assert (stories[0]["worries"], stop["text"], "ask gently" in stop["caring_note"]) == (1, TELLING_OF_HARM, True)

    assert (await client.get(f"{ADA}/transcripts/one")).headers["cache-control"] == "no-store"
    assert (await client.delete(f"{ADA}/transcripts/one")).status_code == 204
    assert files_holding(tmp_path, TELLING_OF_HARM) == []


async def test_a_child_who_is_deleted_in_mid_story_leaves_no_byte_and_the_others_stay_until_everything_goes(
    client, store, tmp_path
):
    enrol(store, "wilf-1", nickname="Wilfred", banned_topics=["earwigs"])
    await make_hero(store)
    await make_hero(store, "wilf-1")
    await client.post(f"{FAMILY}/children/wilf-1/preview", json={"topic": "kites"})
    async with dial(client, "wilf-1/one") as link:
        await play(link, "move_shown")
    his = ("wilf-1", "Wilfred", "earwigs", "The Lost Kite", "Juno")
    assert all(files_holding(tmp_path, word) for word in his)
    on_another_server = Family(store).child("wilf-1")

    async with dial(client, "wilf-1/one") as link:
        await play(link, "move_shown")
        assert (await client.delete(f"{FAMILY}/children/wilf-1")).status_code == 204
        assert "no such child" in (await play(link, opening=False))[-1]["message"]
    for late in (on_another_server.record_question(), make_hero(store, "wilf-1")):
        with pytest.raises(StorageError, match="no such child"):
            await late

    assert files_holding(tmp_path, *his, TOPIC) == []
    assert [path.read_bytes() for path in (tmp_path / "media").rglob("*.*")] == [b"the portrait of ada"]
    await client.put("/api/providers/narrator", json={"provider": "local"})
    corner = (await client.delete(FAMILY)).json()
    assert (corner["children"], corner["consented_at"]) == ([], None)
    assert files_holding(tmp_path, "Sir Quill", "portrait of", "nickname", "terms_id") == []


async def test_no_log_holds_a_childs_words_even_when_an_error_quotes_them(database, caplog):
    class Parrot(ScriptedModel):
        async def stream(self, messages, **_options):
            raise ValueError(f"Cannot continue {messages}")
            yield

    class BrokenEngine:
        async def draft(self, wish):
            raise ExceptionGroup(wish.topic, [KeyError(wish.topic)]) from ValueError(wish.topic)
            yield

    enrol(database.of(LOCAL_OWNER), nickname="Wilfred")
    for name in ("", "uvicorn.error", "sqlalchemy.engine"):
        caplog.set_level(logging.DEBUG, name)
    cast = {"model": Parrot(), "engine": BrokenEngine(), "transcriber": ScriptedTranscriber(*[TOPIC] * 9)}
    with redacted_logs():
        async with client_of_tales(database, timeouts=Timeouts(), **cast) as client:
            logging.getLogger("uvicorn.error").setLevel(logging.DEBUG)
            for mode in ("live", "agent"):
                async with dial(client, f"ada/{mode}", mode) as link:
                    assert "wombat" in str(await play(link, "move_shown"))

    assert all(sign in caplog.text for sign in ("Work beside a story failed", "A story failed", "KeyError", "in draft"))
    assert not any(word in caplog.text.casefold() for word in ("wombat", "wilfred"))


async def test_what_cannot_be_done_is_refused_in_a_sentence(database, store):
    async with client_of_tales(database, speaker=ModelError("No.")) as client:
        await unlock(client)
        assert (await client.post(f"{FAMILY}/greeting", json={"nickname": "Bo"})).json()["sound"] is None
        for number in range(MAX_CHILDREN - 1):
            enrol(store, f"child{number}")
        for method, path, body, status, cause in [
            ("POST", f"{FAMILY}/children", {"nickname": "Bo"}, 422, "at most 12"),
            ("PUT", ADA, {"nickname": "Shit"}, 422, "safety gate"),
            ("PUT", ADA, {"nickname": "Bo", "age": 3}, 422, "age"),
            ("PUT", ADA, {"nickname": "Bo", "daily_minutes": 0}, 422, "daily_minutes"),
            ("PUT", f"{FAMILY}/arrangements", {"time_zone": "../../etc/passwd"}, 422, "Europe/London"),
            ("PUT", f"{ADA}/preview/approval", None, 422, "no story to approve"),
            ("DELETE", f"{FAMILY}/children/nobody", None, 404, "no such child"),
            ("GET", f"{ADA}/transcripts/none", None, 404, "no such transcript"),
        ]:
            refusal = await client.request(method, path, json=body)
            assert (refusal.status_code, cause in refusal.json()["detail"]) == (status, True), refusal.text
