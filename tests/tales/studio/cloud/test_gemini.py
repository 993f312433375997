import io
import json

import pytest
from google.genai import types
from PIL import Image

from goodfellow.core.errors import InputError
from goodfellow.tales.studio.cloud.chats import MAX_CHAT_BYTES, MAX_CHATS, Chats, Subject, Turn
from goodfellow.tales.studio.hero import Hero
from tests.support.services.collector import collector, traced
from tests.support.services.google_makers import KEY, decoded, failure, painting, pictures_in

ADA = Hero(style="elf", name="Adalind", hair="#b04020")
CRIMSON, LIME = (220, 20, 60), (0, 255, 0)


def turns_in(body):
    parts = [part for content in body["contents"] for part in content["parts"]]
    return [int(decoded(part["thoughtSignature"]).split()[1]) for part in parts if "thoughtSignature" in part]


def colours_in(body):
    return [picture.getpixel((picture.width // 2, picture.height // 2)) for picture in pictures_in(body)]


def is_lime(colour):
    return colour == pytest.approx(LIME, abs=4)


async def test_a_scene_is_the_final_picture_at_the_local_painters_size(google, cloud_makers):
    picture = await (await cloud_makers()).paint("A {pond}» and \ud83d more", hero="Juno, an otter")

    ((path, headers, body),) = google.requests
    image = Image.open(io.BytesIO(picture.png))
    assert (image.format, image.size, image.getpixel((640, 400)), picture.note) == ("PNG", (1280, 800), CRIMSON, None)
    assert (path, headers["x-goog-api-key"]) == ("/v1beta/models/gemini-nano-banana-2.1:generateContent", KEY)
    scene, hero = (part["text"] for part in body["contents"][0]["parts"])
    assert (scene.endswith('«A {pond}" and ? more»'), hero.endswith("«Juno, an otter»")) == (True, True)
    assert body["generationConfig"]["responseModalities"] == ["IMAGE"]
    assert {setting["threshold"] for setting in body["safetySettings"]} == {"BLOCK_LOW_AND_ABOVE"}


async def test_each_hero_has_a_chat_of_the_portrait_the_first_page_and_the_latest(google, cloud_makers):
    makers = await cloud_makers()
    await makers.portray(ADA, None)
    for hero, puppet in [("Juno", ADA), ("Juno", ADA), ("Bo", None), ("Juno", ADA), ("Juno", ADA), ("Bo", None)]:
        assert not (await makers.paint("A hill", hero=hero, puppet=puppet)).note

    assert [turns_in(body) for body in google.bodies] == [[], [1], [1, 2], [], [1, 2, 3], [1, 2, 5], [4]]
    # The puppet's sketch goes once, and no draft goes back.
    assert colours_in(google.bodies[5])[1:] == [CRIMSON] * 3
    assert ("#b04020" in json.dumps(google.bodies[5]), "Adalind" in json.dumps(google.bodies)) == (True, False)


async def test_a_photo_is_sent_once_and_neither_it_nor_its_portrait_joins_a_chat(google, cloud_makers):
    makers = await cloud_makers()
    portrait = await makers.portray(ADA, painting("lime", (800, 1000)))
    await makers.paint("A hill", hero="Juno", puppet=ADA)

    sitting, scene = google.bodies
    assert (Image.open(io.BytesIO(portrait.content)).size, portrait.kind) == ((800, 1000), "jpg")
    assert [is_lime(colour) for colour in colours_in(sitting)] == [False, True]
    assert (colours_in(scene), turns_in(scene)) == (colours_in(sitting)[:1], [])


async def test_a_chat_that_the_service_finds_fault_with_is_begun_again(google, cloud_makers):
    makers = await cloud_makers()
    await makers.paint("A hill", hero="Juno")
    google.script.append(failure(400))
    notes = [(await makers.paint("A cave", hero="Juno")).note for _ in range(2)]

    assert ([turns_in(body) for body in google.bodies], [bool(note) for note in notes]) == (
        [[], [1], []],
        [True, False],
    )


@pytest.mark.parametrize("text", ["?!", "a" * 4001])
async def test_a_text_that_cannot_be_painted_is_not_paid_for(google, cloud_makers, text):
    with pytest.raises(InputError):
        await (await cloud_makers()).paint(text)
    assert google.requests == []


def test_chats_are_bounded_in_number_and_in_bytes():
    def turn(size_bytes):
        return Turn(types.Content(), types.Content(parts=[types.Part(thought_signature=bytes(size_bytes))]))

    chats, heroes = Chats(), [Subject(None, str(number)) for number in range(MAX_CHATS + 1)]
    for subject in (*heroes[:-1], heroes[0], heroes[-1]):
        chats.remember(subject, turn(1))
    assert [len(chats.history(subject)) for subject in heroes] == [2, 0, *[1] * (MAX_CHATS - 1)]

    for subject in (Subject(ADA), Subject(ADA, "Juno"), Subject(ADA, "Juno")):
        chats.remember(subject, turn(MAX_CHAT_BYTES // 2))
    chats.remember(Subject(None, "Bo"), turn(MAX_CHAT_BYTES))
    assert (len(chats.history(Subject(ADA, "Juno"))), chats.history(Subject(None, "Bo"))) == (2, [])


async def test_a_request_is_traced_without_its_words(cloud_makers):
    with collector() as sink, traced(OTEL_EXPORTER_OTLP_ENDPOINT=sink.url):
        await (await cloud_makers()).paint("An otter in a pond")

    (request,) = sink.named("model.maker")
    assert request.attributes["goodfellow.model"].startswith("gemini")
    assert b"otter" not in sink.everything
