"""The cloud makers, through Tales' own routes."""

import io
import json

import pytest
from PIL import Image
from websockets import connect

from goodfellow.tales.live.plot.steps import Ask
from goodfellow.tales.live.plot.tale import Tale
from tests.support.services.google_makers import failure, google_makers, pictures_in
from tests.support.tales.books import shelve
from tests.support.tales.households import wired_tales
from tests.support.tales.portraits import saved, sitter
from tests.support.tales.scripted import NoModels, ScriptedArtist, ScriptedEngine

HERO = "/api/heroes/ada"


@pytest.fixture
def google(monkeypatch):
    for maker in ("painter", "composer"):
        monkeypatch.setattr(f"goodfellow.wiring.tales.routes.{maker}", lambda *_: ScriptedArtist())
    monkeypatch.setattr("goodfellow.wiring.tales.routes.safety_gate", lambda models: models.speaker())
    with google_makers(monkeypatch) as google:
        yield google


@pytest.fixture
def serving(database, store):
    return lambda: wired_tales(database, NoModels(), ScriptedEngine())


async def decide(client, provider, *jobs):
    for offer in (await client.get("/api/providers")).json()["offers"]:
        if offer["job"] in jobs:
            decision = {"provider": provider, "accepted_terms_id": offer["terms_id"]}
            (await client.put(f"/api/providers/{offer['job']}", json=decision)).raise_for_status()


async def scene_of(client, store, session_id):
    """The picture's width, the music's rate, and what the grown-up was told of Google before the music came."""
    step = Ask(text="Who came?", nudge="Say anyone.", suggestions=("A fox",), scene="A meadow")
    store.stories.save("ada", session_id, Tale(steps=(step,), hero="Juno").model_dump_json(), finished=False)
    media, told = [], []
    async with connect(f"ws://{client.base_url.netloc.decode()}/ws/puck_live/ada/{session_id}", proxy=None) as link:
        await link.send(json.dumps({"type": "mirror_opened", "sample_rate_hz": 16_000}))
        await link.send(json.dumps({"type": "devices_changed", "camera": False, "microphone": False}))
        while len(media) < 2:
            message = json.loads(await link.recv())
            if "url" in message:
                media.append((await client.get(message["url"])).content)
            elif "sound" in message:
                await link.send(json.dumps({"type": "line_played", "line_id": message["line_id"]}))
            elif "Google" in message.get("message", ""):
                told.append(message["message"])
    return Image.open(io.BytesIO(media[0])).width, int.from_bytes(media[1][24:28], "little"), told


async def test_a_story_uses_google_only_while_it_is_chosen_and_says_when_it_could_not(google, serving, store):
    async with serving() as client:
        assert (await scene_of(client, store, "one"), google.requests) == ((16, 16_000, []), [])

        await decide(client, "google", "pictures", "music")
        assert await scene_of(client, store, "two") == (1280, 48_000, [])

        await decide(client, "local", "music")
        google.script.append(failure(429))
        for session_id in ("three", "four"):
            width, rate_hz, (note,) = await scene_of(client, store, session_id)
            assert (width, rate_hz, "quota" in note, len(google.requests)) == (16, 16_000, True, 3)


@pytest.fixture
def book(store):
    shelve(store)
    return "/api/books/ada/one"


async def test_reading_a_book_costs_nothing(google, serving, store, book):
    async with serving() as client:
        await decide(client, "google", "pictures", "music")
        answers = [await client.get(f"{book}/pages/1/{thing}") for thing in ("picture", "music")]

    assert ([answer.status_code for answer in answers], google.requests) == ([200, 200], [])


async def test_the_workshop_sends_only_the_head_keeps_what_comes_back_and_explains_a_stand_in(
    google, serving, store, monkeypatch
):
    monkeypatch.setattr("goodfellow.tales.studio.puppet.views.turnaround", lambda _: [])
    monkeypatch.setattr("goodfellow.tales.studio.music.theme.theme_tune", lambda *_: b"local")
    exif = Image.Exif()
    exif[0x010E] = "Taken at home"
    async with serving() as client:
        await decide(client, "google", "pictures", "video", "music")
        photo = saved(sitter(), exif=exif.tobytes())
        made = (await client.post(f"{HERO}/photo?style=royal&name=Adalind", content=photo)).json()
        portrait = Image.open(io.BytesIO((await client.get(made["hero"]["portrait_url"])).content))
        animated = (await client.post(f"{HERO}/video")).json()
        google.script.append(failure(429))
        composed = (await client.put(f"{HERO}/tune", json={"theme": "harp"})).json()
        video, tune = [await client.get(composed["hero"][name]) for name in ("video_url", "tune_url")]

    head = pictures_in(google.bodies[0])[-1]
    assert (head.size, dict(head.getexif()), "Adalind" in str(google.bodies)) == ((800, 1000), {}, False)
    assert portrait.getpixel((400, 500)) == pytest.approx((220, 20, 60), abs=4)
    assert (made["note"], animated["note"], "quota" in composed["note"]) == (None, None, True)
    assert (video.content[4:8], tune.content, len(google.requests)) == (b"ftyp", b"local", 3)
