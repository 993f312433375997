import asyncio
import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import ExifTags, Image

from goodfellow.core.errors import ModelError
from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.tales.family.heroes.workshop import MAX_JOBS, Makers, Workshop, WorkshopQueues
from goodfellow.tales.routes.workshop import workshop_router
from goodfellow.tales.studio.painting.colours import rgb
from goodfellow.tales.studio.ports import MediaFile
from goodfellow.wiring.tales.workshop import local_makers
from tests.support.server.serving import app_of, in_process, unlock
from tests.support.store.local import open_database
from tests.support.tales.family import enrol
from tests.support.tales.households import households_of
from tests.support.tales.portraits import saved, sitter

HERO = "/api/heroes/ada"


class Apprentice:
    """Makes everything at once, unless it is held up or told to fail."""

    def __init__(self):
        self.free, self.started, self.failure = asyncio.Event(), asyncio.Semaphore(0), None
        self.free.set()

    async def study(self, hero, upload):
        return hero, upload

    async def turn(self, hero):
        return [MediaFile(b"view", "webp")] * 8

    async def portray(self, hero, photo):
        self.started.release()
        await self.free.wait()
        if self.failure:
            raise self.failure
        return MediaFile(b"portrait", "jpg")

    async def animate(self, hero, portrait):
        return MediaFile(b"video of " + portrait.content, "mp4", note="Another maker stood in.")

    async def compose_theme(self, hero, theme, portrait):
        return MediaFile(theme.encode(), "wav")


@pytest.fixture
def apprentice():
    return Apprentice()


@pytest.fixture
def makers(apprentice):
    return [Makers(apprentice, apprentice, apprentice, apprentice)]


@pytest.fixture
async def client(tmp_path, makers):
    async def hired():
        return makers[-1]

    with open_database(tmp_path / "kept") as database:
        store = database.of(LOCAL_OWNER)
        for user_id in ("ada", *(f"ada{number}" for number in range(MAX_JOBS))):
            enrol(store, user_id)
        households = households_of(store, workshop=Workshop(store, hired, WorkshopQueues()))
        async with in_process(app_of(workshop_router(households), database=database)) as client:
            yield client


def files(tmp_path):
    return {path.name for path in (tmp_path / "kept" / "media").rglob("*.*")}


async def test_a_photo_becomes_a_portrait_and_leaves_no_trace(client, makers, tmp_path):
    local = local_makers()
    makers[0].puppeteer.study = local.puppeteer.study
    makers.append(replace(makers[0], portraitist=local.portraitist))
    exif = Image.Exif()
    exif[ExifTags.Base.ImageDescription] = "12 Acacia Avenue"
    photo = saved(sitter("#8a5638"), exif=exif.tobytes()) + bytes(100_000)

    hero = (await client.post(f"{HERO}/photo?style=royal", content=photo)).json()["hero"]

    portrait = np.asarray(Image.open(io.BytesIO((await client.get(hero["portrait_url"])).content))) / 255
    assert np.abs(np.median(portrait[560:680, 320:480], axis=(0, 1)) - rgb("#8a5638")).max() < 0.13
    assert (portrait[..., 1] - portrait[..., 0] > 0.4).mean() < 0.005, "The green wall is still there."
    assert len(files(tmp_path)) == 9
    kept = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"Acacia" not in kept
    assert photo[2000:2064] not in kept


async def test_replaced_and_deleted_files_are_gone(client, tmp_path):
    await client.put(HERO, json={"style": "elf"})
    await client.post(f"{HERO}/video")
    for theme in ("harp", "march"):
        hero = (await client.put(f"{HERO}/tune", json={"theme": theme})).json()["hero"]
    assert (await client.get(hero["tune_url"])).content == b"march"
    assert len(files(tmp_path)) == 11

    await client.put(HERO, json={"style": "wizard"})
    assert len(files(tmp_path)) == 9
    assert (await client.get(hero["portrait_url"])).status_code == 404

    assert (await client.delete(HERO)).status_code == 423
    await unlock(client)
    await client.delete(HERO)
    assert files(tmp_path) == set()
    assert (await client.get(HERO)).json()["hero"] is None


async def test_changing_the_puppet_keeps_a_portrait_from_a_photo(client):
    await client.post(f"{HERO}/photo?style=elf", content=b"photo")
    before = (await client.post(f"{HERO}/video")).json()["hero"]
    after = (await client.put(f"{HERO}/puppet", json=before["look"] | {"glasses": True})).json()["hero"]
    assert (after["portrait_url"], after["look"]["glasses"], after["video_url"]) == (before["portrait_url"], True, None)


async def test_a_video_comes_with_its_note_in_ranges_and_only_to_its_child(client):
    await client.put(HERO, json={"style": "elf"})
    made = (await client.post(f"{HERO}/video")).json()
    url = made["hero"]["video_url"]
    assert made["note"] == "Another maker stood in."
    part = await client.get(url, headers={"Range": "bytes=9-"})
    assert (part.status_code, part.content, part.headers["content-range"]) == (206, b"portrait", "bytes 9-16/17")
    assert (await client.get(url.replace("/ada/", "/bo/"))).status_code == 404


async def test_a_failure_keeps_the_last_hero(client, apprentice):
    before = (await client.put(HERO, json={"style": "elf"})).json()
    apprentice.failure = ModelError("The paint ran out.")
    assert (await client.put(HERO, json={"style": "royal"})).json() == {"detail": "The paint ran out."}
    assert (await client.get(HERO)).json() == before


async def test_a_reloaded_page_is_told_of_work_in_hand(client, apprentice):
    apprentice.free.clear()
    job = asyncio.create_task(client.put(HERO, json={"style": "elf"}))
    await apprentice.started.acquire()
    assert [(await client.get(path)).json()["working"] for path in (HERO, "/api/heroes/bo")] == [True, False]
    apprentice.free.set()
    assert (await job).json() == (await client.get(HERO)).json()


async def test_work_is_bounded(client, apprentice):
    apprentice.free.clear()
    jobs = [asyncio.create_task(client.put(f"{HERO}{number}", json={"style": "elf"})) for number in range(MAX_JOBS)]
    for _ in jobs:
        await apprentice.started.acquire()
    refused = await client.put(HERO, json={"style": "elf"})
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    apprentice.free.set()
    assert {answer.status_code for answer in await asyncio.gather(*jobs)} == {200}


@pytest.mark.parametrize(
    ("method", "path", "body", "cause"),
    [
        ("POST", "/photo?style=elf", lambda: {"content": bytes(40_000_001)}, "larger than 40 MB"),
        ("POST", "/photo?style=elf", lambda: {"files": {"photo": b"photo"}}, "not in a form"),
        ("POST", "/photo?style=ogre", dict, "style"),
        ("POST", "/photo?style=elf&name=a%00", dict, "name"),
        ("POST", "/video", dict, "no hero yet"),
        ("PUT", "", lambda: {"json": {"style": "elf", "skin": '"/><image href="x'}}, "skin"),
        ("PUT", "", lambda: {"json": {"style": "elf", "name": "x" * 31}}, "30 characters"),
    ],
)
async def test_a_bad_request_is_explained(client, method, path, body, cause):
    answer = await client.request(method, HERO + path, **body())
    assert answer.is_client_error
    assert cause in answer.json()["detail"]
