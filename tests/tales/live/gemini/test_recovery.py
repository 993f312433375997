"""Dropped connections, the camera, and handing the story back to the local models."""

import base64
import socket

import pytest

from goodfellow.tales.live import events
from goodfellow.tales.live.gemini import puck
from goodfellow.tales.live.plot.steps import Improvise, Tell
from tests.support.services.gemini_live import GeminiLive, is_spoken_by_gemini, troubles
from tests.support.tales.mirror import Page, cutting_in, says, types
from tests.support.tales.scripted import ScriptedModel

STEP = Improvise(direction="Who came in?", fallback="A friend came in.")
BEAT = Tell(text="The moon rose. An owl flew over the hill.")
LOCAL = "The local model told this."


def show(page, picture):
    page.send("frame_seen", jpeg_base64=base64.b64encode(b"\xff\xd8\xff" + picture).decode())


def frames_wanted(page):
    return [event.wanted for event in page.all(events.FramesWanted)]


async def goes_away(live):
    await live.say("Half a sent")
    await live.send(goAway={"timeLeft": "50s"})


async def closes(live):
    await live.socket.close(1011, "Deadline expired before operation could complete.")


async def vanishes(live):
    live.socket.transport.abort()


async def hangs(live):
    pass


@pytest.mark.parametrize("ending", [goes_away, closes, vanishes])
async def test_the_session_outlives_its_ten_minute_connection(store, tell, ending):
    service = GeminiLive("A cat came in.", ending, "It sat down.")
    page = await tell(service, Page(store), STEP, STEP, BEAT)

    assert f"A cat came in. It sat down. {BEAT.text}" in page.said
    assert [session.connections for session in service.narrators] == [2]
    assert troubles(page) == []


@pytest.mark.parametrize("ending", [goes_away, closes])
async def test_a_session_that_cannot_be_resumed_is_told_the_story_so_far(store, tell, ending):
    service = GeminiLive("A cat came in.", ending, "It sat down.", gives_handles=False)
    page = await tell(service, Page(store), STEP, STEP)

    assert ("A cat came in. It sat down." in page.said, troubles(page)) == (True, [])
    assert "A cat came in." in service.narrators[1].turns[0].text


@pytest.mark.parametrize(
    ("replies", "cause"), [([hangs], "did not answer in time"), ([closes] * 9, "nothing that could be played")]
)
async def test_the_local_narrator_carries_on_and_the_grown_up_is_told(store, tell, replies, cause):
    service, step = GeminiLive(*replies), STEP.model_copy(update={"opening": "Knock, knock!"})
    page = Page(store, at={"An owl": cutting_in(says("Why did it fly?"))})
    await tell(service, page, step, BEAT, model=ScriptedModel(LOCAL, "For fun."), waits={"answer_s": 1.5})

    assert f"we? Knock, knock! {LOCAL}" in page.said
    assert ("For fun." in page.played, len(page.transcriber.heard)) == (True, 1)
    assert not is_spoken_by_gemini(page.last(events.LineVoiced))
    (trouble,) = troubles(page)
    assert cause in trouble
    assert frames_wanted(page)[-1] is False


class Flapping(GeminiLive):
    async def greet(self, socket, session):
        await super().greet(socket, session)
        await socket.close(1011)


class Mute(GeminiLive):
    async def greet(self, socket, session):
        await socket.wait_closed()


@pytest.mark.parametrize(
    ("service", "environment", "cause"),
    [
        (GeminiLive, {"GOOGLE_API_KEY": "a-wrong-key"}, "check GOOGLE_API_KEY"),
        (GeminiLive, {"GOOGLE_API_KEY": ""}, "needs a key"),
        (Flapping, {}, "in place of Gemini Live"),
        (Mute, {}, "in time"),
    ],
)
async def test_a_service_that_cannot_be_used_costs_one_sentence(store, tell, service, environment, cause):
    waits = {"answer_s": 0.2} if service is Mute else {}
    page = await tell(
        service := service(), Page(store), STEP, model=ScriptedModel(LOCAL), environment=environment, waits=waits
    )

    (trouble,) = troubles(page)
    assert (cause in trouble, "a-wrong-key" in page.shown, LOCAL in page.played) == (True, False, True)
    assert len(service.connections) < 20


async def test_a_service_that_cannot_be_reached_costs_one_sentence(store, tell):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = {"GOOGLE_GEMINI_BASE_URL": f"https://127.0.0.1:{not_listening.getsockname()[1]}"}
        page = await tell(GeminiLive(), Page(store), STEP, model=ScriptedModel(LOCAL), environment=address)

    assert ("cannot be reached" in troubles(page)[0], LOCAL in page.played) == (True, True)


async def test_nothing_more_is_sent_once_a_grown_up_takes_back_the_choice(store, tell):
    def switches_off(page):
        store.preferences.delete("provider.narrator")
        show(page, b"room")
        says("Why did it fly?")(page)

    service = GeminiLive()
    page = await tell(service, Page(store, at={"An owl": cutting_in(switches_off)}), BEAT, STEP)

    assert (service.narrators[0].turns, service.narrators[0].frames) == ([], [])
    assert frames_wanted(page) == [True, False]
    assert len(page.transcriber.heard) == 1


async def test_of_many_pictures_in_a_second_only_the_newest_is_sent(store, tell, monkeypatch):
    monkeypatch.setattr(puck, "FRAME_EVERY_S", 3600)
    page = Page(store)

    async def looks(live):
        for picture in (b"one", b"two"):
            show(page, picture)
        await live.service.frame_came.wait()
        show(page, b"three")
        await live.say("What a fine teddy.")
        await live.finish()

    service = GeminiLive(looks)
    await tell(service, page, STEP, STEP)

    assert [frame[3:] for frame in service.narrators[0].frames] == [b"two"]
    assert "You can see" in service.narrators[0].turns[-1].text


async def test_with_the_camera_off_the_model_has_no_old_frame_to_describe(store, tell):
    def switches_off(page):
        page.plug(camera=False)
        show(page, b"a late one")

    page = Page(store, at={"teddy": switches_off})

    async def looks(live):
        show(page, b"room")
        await live.service.frame_came.wait()
        await live.say("What a fine teddy.")
        await live.finish()

    service = GeminiLive(looks)
    await tell(service, page, STEP, STEP)

    before, after = service.narrators
    assert (len(before.frames), after.frames) == (1, [])
    assert "you can see nothing" in after.turns[0].text
    assert "What a fine teddy." in after.turns[0].text


async def test_the_local_narrator_asks_for_no_pictures(store):
    page = await Page(store).tell(STEP)

    assert frames_wanted(page) == []


async def test_a_story_that_is_left_hangs_up(store, tell):
    page = Page(store)

    async def is_left(live):
        page.telling.cancel()

    service = GeminiLive(is_left)
    await tell(service, page, STEP)

    assert [connection.socket.close_code for connection in service.connections] == [1000, 1000]


async def test_nothing_that_is_said_or_seen_in_a_pause_goes_to_google(store, tell):
    def talks_and_goes_on(page):
        show(page, b"room")
        says("Go on.")(page)

    service = GeminiLive()
    page = await tell(
        service, Page(store, at={"An owl": cutting_in(types("wait")), "when you": talks_and_goes_on}), BEAT
    )

    assert (service.narrators[0].turns, service.narrators[0].frames) == ([], [])
    assert (len(page.transcriber.heard), "An owl flew over the hill." in page.played) == (1, True)


async def test_an_interruption_that_is_acknowledged_late_is_not_taken_for_the_next_turns(store, tell):
    service = GeminiLive("A cat came in.", "It sat down.")
    page = await tell(service, Page(store), STEP, STEP, BEAT, waits={"give_way_s": 0})

    assert f"A cat came in. It sat down. {BEAT.text}" in page.said
    assert all(map(is_spoken_by_gemini, page.all(events.LineVoiced)))
