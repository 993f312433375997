"""The Magic Mirror in Chromium: on a scripted engine, and on the real server with the smallest real models."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.tales.live.timeouts import Timeouts
from goodfellow.tales.moves.catalogue import MOVES
from tests.support.browser.axe import serious_findings
from tests.support.browser.child import DEVICES_BY_PERMISSION, REPLAY_FPS, BrowserChild
from tests.support.browser.recordings import recording_of, with_models
from tests.support.server.serving import PIN, serving
from tests.support.store.local import open_database, open_store
from tests.support.tales.family import enrol
from tests.support.tales.figure import doing, standing
from tests.support.tales.scripted import ScriptedEngine
from tests.support.tales.server import serving_tales

# What iOS does to a page that has been in the background.
FREEZABLE_SOUND = """() => {
  const { resume } = AudioContext.prototype;
  AudioContext.prototype.resume = function () {
    window.sound = this;
    return resume.call(this);
  };
}"""
SMALL = {"width": 740, "height": 420}
UNHURRIED = Timeouts(silence_s=120, move_s=120, magic_word_s=120, room_s=120)


@pytest.fixture
def database(tmp_path):
    with open_database(tmp_path) as database:
        yield database


@pytest.fixture
def store(database):
    enrol(store := database.of(LOCAL_OWNER))
    return store


@pytest.fixture
def engine():
    return ScriptedEngine()


@pytest.fixture
def agent_mode_url(database, store, engine):
    with serving_tales(database, engine=engine, timeouts=UNHURRIED) as url:
        yield f"{url}/tales?mode=agent&exercise_mode=sky"


@pytest.fixture
def open_mirror(open_page):
    """Small, because the processor draws every pixel."""

    def open_mirror(url, *allowed):
        return open_page(
            url, flags=DEVICES_BY_PERMISSION, permissions=[*allowed], viewport={"width": 740, "height": 420}
        )

    return open_mirror


def test_a_whole_story_with_a_pause_and_a_reload_in_it(agent_mode_url, open_mirror, store, engine):
    page = open_mirror(agent_mode_url, "microphone", "camera")
    child, energy = BrowserChild(page), page.get_by_role("progressbar", name="Heroic Energy")
    child.opens()
    child.presses("Dragons")
    child.presses("Trace")
    expect(page.get_by_role("dialog")).to_contain_text("Adventure Seeker1.5 sKites ride on the wind.")
    child.presses("Close")

    expect(page.get_by_role("img", name="A windy meadow")).to_be_visible()
    child.presses("Wake Puck!")
    child.waits_for("watching_began")
    child.acts(standing(fps=REPLAY_FPS))
    child.waits_for("watching_began")
    expect(page.get_by_role("img", name=MOVES["flap"].label)).to_be_visible()
    child.presses("Magic word: bubble")
    child.acts(doing("flap", fps=REPLAY_FPS))
    expect(energy).to_have_attribute("value", "15")

    expect(page.get_by_role("status")).to_have_text("Your turn!")
    child.presses("Pause")
    assert child.waits_for("pause_changed")["reason"] == "button"
    child.presses("Carry on")
    assert child.waits_for("pause_changed")["reason"] is None

    page.reload()
    child.opens("Carry on with our story")
    expect(energy).to_have_attribute("value", "15")
    child.presses("Type to Puck")
    child.waits_for("listening_began")
    page.get_by_role("textbox").fill("the bridge")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="The End")).to_be_visible()
    expect(page.get_by_role("link", name="Read our book: The Lost Kite")).to_be_visible()
    child.presses("My badges")
    expect(page.get_by_role("listitem", name="Story Lover, earned")).to_be_visible()

    assert [(wish.topic, wish.focus) for wish in engine.wishes] == [("Dragons", "sky")]
    assert child.was_told.count("Juno had a kite.") == 1
    assert "It held. Juno was home at last." in child.was_told
    assert store.rewards.verified_moves("ada") == {"flap": 1}


def test_with_both_devices_blocked_a_tapped_story_survives_new_rules_and_frozen_sound(agent_mode_url, open_mirror):
    page = open_mirror(agent_mode_url)
    child = BrowserChild(page)
    page.evaluate(FREEZABLE_SOUND)
    child.opens()
    expect(page.get_by_role("alert")).to_contain_text("the microphone is blocked")
    expect(page.get_by_role("alert")).to_contain_text("the camera is blocked")

    child.waits_for("listening_began")
    child.presses("For grown-ups")
    page.request.put(urljoin(page.url, "/api/access/pin"), data={"pin": PIN})
    page.request.put(
        urljoin(page.url, "/api/family/children/ada"), data={"nickname": "Ada", "banned_topics": ["dragons"]}
    )
    expect(page.get_by_text("Puck is waking up")).to_be_attached()
    page.keyboard.press("Escape")
    child.presses("Carry on")
    assert "Dragons" not in [choice["label"] for choice in child.waits_for("choices_offered")["choices"]]

    page.evaluate("sound.suspend()")
    for button in ("Carry on", "Space", "Wake Puck!", "Done"):
        child.presses(button)
    expect(page.get_by_role("progressbar", name="Heroic Energy")).to_have_attribute("value", "15")


@pytest.mark.timeout(600)
def test_a_real_voice_is_heard_and_answered_and_a_lost_server_is_waited_for(open_mirror, tmp_path):
    answer = recording_of("I would like a big purple elephant.", tmp_path / "answer.wav")
    with_models(lambda models: models.fetch())
    with open_store(tmp_path / "home") as store:
        enrol(store)
    with serving(tmp_path) as server:
        page = open_mirror(f"{server.url}/tales", "microphone")
        child = BrowserChild(page)
        child.opens()
        child.waits_for("listening_began")
        child.speaks(answer)
        assert "elephant" in child.waits_for("child_heard")["text"].lower()
        while "elephant" not in child.waits_for("line_voiced")["text"].lower():
            pass
        assert all(message["sound"] for message in child.received if message["type"] == "line_voiced")

    expect(page.get_by_text("Puck is waking up")).to_be_visible()
    assert "Traceback" not in server.errors()


def test_with_no_model_to_be_had_the_cause_is_shown_and_puck_still_asks(open_mirror, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    with open_store(tmp_path / "home") as store:
        enrol(store)
    with serving(tmp_path, GOODFELLOW_CACHE=str(tmp_path / "cache"), GOODFELLOW_MODELS_FOLDER=str(empty)) as server:
        page = open_mirror(f"{server.url}/tales", "microphone", "camera")
        child = BrowserChild(page)
        child.opens()
        expect(page.get_by_role("alert")).to_contain_text(str(empty))
        child.presses("Dinosaurs")

        expect(page.get_by_role("button", name="Wake Puck!")).to_be_visible()
        child.presses("For grown-ups")
        expect(page.get_by_role("link", name="Open the grown-ups' corner")).to_be_visible()
        assert serious_findings(page) == []
        assert page.request.get(f"{server.url}/api/books/ada").json() == {"books": []}
    assert "Traceback" not in server.errors()
