"""Every screen of the Magic Mirror and the storybook, and what reaches the speakers and leaves the devices."""

import base64
import io

import httpx
import pytest
from PIL import Image
from playwright.sync_api import expect

from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.tales.moves.catalogue import MOVES
from tests.support.browser.axe import serious_findings
from tests.support.browser.child import ALLOW_DEVICES, FAKE_DEVICES, REPLAYED_LANDMARKS
from tests.support.browser.puppet_server import PuppetServer
from tests.support.server.serving import PIN
from tests.support.store.local import open_database
from tests.support.tales.books import shelve
from tests.support.tales.family import enrol
from tests.support.tales.scripted import RecordingSpeaker
from tests.support.tales.server import serving_tales

DEVICES = [FAKE_DEVICES, ALLOW_DEVICES]
PHONE, ON_ITS_SIDE = {"width": 360, "height": 640}, {"width": 740, "height": 360}

OUT_OF_REACH = """() => [...document.querySelectorAll("main:not(:has(dialog)) :is(a, button, [role=log])")]
  .filter((one) => {
    const { left, top, right, bottom, width, height } = one.getBoundingClientRect();
    const small = one.matches("button") && Math.min(width, height) < 36;
    return small || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  })
  .map((one) => one.ariaLabel ?? one.textContent)"""
LOOPING = "document.getAnimations().filter((one) => one.effect.getTiming().iterations === Infinity).length"

# Like Firefox, it takes a microphone only into a context at the device's own rate. `level` listens at the speakers.
SOUND_CARD = """() => {
  const DEVICE_HZ = 32000;
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super({ sampleRate: DEVICE_HZ, ...options });
      this.speakers = new AnalyserNode(this, { fftSize: 2048, smoothingTimeConstant: 0 });
      this.speakers.connect(super.destination);
      window.sound = this;
    }
    get destination() { return this.speakers; }
    createMediaStreamSource(stream) {
      if (this.sampleRate !== DEVICE_HZ) throw new DOMException("Different sample rates", "NotSupportedError");
      return super.createMediaStreamSource(stream);
    }
  };
  window.level = (hz) => {
    const decibels = new Float32Array(1024);
    sound.speakers.getFloatFrequencyData(decibels);
    // As a share of the test's tones. The analyser's window takes off 13.6 dB.
    return 10 ** ((decibels[Math.round((2048 * hz) / DEVICE_HZ)] + 13.6) / 20) / (8000 / 32768);
  };
  setInterval(() => (window.overlapped ||= window.sound && level(1000) > 0.01 && level(2000) > 0.01), 20);
  const { parse } = JSON;
  let reading = null;
  JSON.parse = (text) => {
    queueMicrotask(() => (reading = null));
    return (reading = parse(text));
  };
  const { stop } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.stop = function (when) {
    window.stopped = { when: when ?? 0, during: reading?.type };
    stop.call(this, when);
  };
}"""
HIDE_AND_RETURN = """() => [true, false].forEach((value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
})"""
SOCKETS = """() => {
  const getUserMedia = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  const tracks = (window.tracks = { audio: [], video: [] });
  const unplugged = new Set();
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    const [kind] = Object.keys(wanted);
    if (unplugged.has(kind)) throw new DOMException("", "NotFoundError");
    const stream = await getUserMedia(wanted);
    tracks[kind].push(...stream.getTracks());
    return stream;
  };
  window.unplug = (kind) => {
    unplugged.add(kind);
    tracks[kind].at(-1).dispatchEvent(new Event("ended"));
  };
  window.plug = () => {
    unplugged.clear();
    navigator.mediaDevices.dispatchEvent(new Event("devicechange"));
  };
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    speaker = RecordingSpeaker()
    with open_database(tmp_path_factory.mktemp("home")) as database, serving_tales(database, speaker=speaker) as url:
        enrol(store := database.of(LOCAL_OWNER))
        shelve(store, chosen="<b>Ask</b> the owl")
        httpx.put(f"{url}/api/access/pin", json={"pin": PIN}, trust_env=False).raise_for_status()
        yield url, store, speaker


@pytest.fixture
def mirror(site, open_page):
    page = open_page("about:blank", flags=DEVICES, viewport=PHONE)
    server = PuppetServer(page)
    page.goto(f"{site[0]}/tales")
    page.evaluate(REPLAYED_LANDMARKS)
    return page, server


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def check(page, sign):
    expect(sign).to_be_visible()
    assert (serious_findings(page), page.evaluate(LOOPING)) == ([], 0)
    assert page.evaluate(OUT_OF_REACH) == []
    # Turning the phone repaints everything, so it is left turned for the next screen.
    page.set_viewport_size(ON_ITS_SIDE if page.viewport_size == PHONE else PHONE)
    assert page.evaluate(OUT_OF_REACH) == []


def test_every_screen_of_a_story_is_accessible_still_and_within_a_phone(mirror, site):
    page, server = mirror
    check(page, button(page, "Open the Magic Mirror"))
    for name, sign in (("My badges", "Story Lover"), ("For grown-ups", "Bedtime")):
        button(page, name).press("Enter")
        check(page, page.get_by_text(sign))
        page.keyboard.press("Escape")
    button(page, "Open the Magic Mirror").press("Enter")
    check(page, page.get_by_text("Puck is waking up"))
    server.sends("queue_changed", place=2)
    check(page, page.get_by_text("number 2 in line"))
    server.sends("queue_changed", place=0)

    server.says("Once upon a time, in a village at the very top of a mountain, there lived a dragon who baked.")
    expect(button(page, "Pause")).to_be_focused()
    server.sends("choices_offered", choices=[{"label": f"Choice {n}", "picture": None} for n in range(6)])
    server.sends("listening_began")
    check(page, page.get_by_role("img", name="Puck is listening"))
    button(page, "Choice 1").press("Enter")
    server.waits_until(lambda: server.all("answer_tapped") == [{"type": "answer_tapped", "answer": "Choice 1"}])

    server.sends("drafting_began")
    server.sends("agent_reported", agent="seeker", said="Kites ride on the wind.", seconds=1)
    check(page, button(page, "Trace"))
    server.sends("story_drafted", title="The Lost Kite", wake="Wake up")
    check(page, button(page, "Wake Puck!"))
    shown = {"label": "Flap", "demonstration": MOVES["flap"].demonstration.model_dump(mode="json")}
    server.sends("move_shown", move="flap", repetitions=3, magic_word="bubble", **shown)
    server.sends("trouble_met", message="The paint ran out.")
    check(page, page.get_by_role("alert"))
    server.sends("thinking_began")
    button(page, "Type to Puck").press("Enter")
    check(page, page.get_by_role("img", name="Puck is thinking"))
    for reason, name in (("needs_grown_up", "A grown-up is here: carry on"), ("button", "Carry on")):
        server.sends("pause_changed", reason=reason)
        check(page, button(page, name))
    server.sends("story_ended")
    check(page, page.get_by_role("heading", name="The End"))

    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert any("fredoka" in name for name in fetched)
    assert all(name.startswith(site[0]) for name in fetched)


def test_music_fades_and_ducks_and_puck_falls_silent_when_held_or_frozen(mirror):
    page, server = mirror
    page.evaluate(SOUND_CARD)
    button(page, "Open the Magic Mirror").click()
    server.says("Hello.")
    server.waits_until(lambda: server.all("line_played") and server.sound_blocks)
    assert server.all("mirror_opened")[0]["sample_rate_hz"] == 32000

    def hears(condition):
        page.wait_for_function(f"() => {condition}", polling=20)

    server.plays_music(1000)
    hears("level(1000) > 0.3")
    server.plays_music(2000)
    hears("level(2000) > 0.3 && level(1000) < 0.001")
    assert page.evaluate("overlapped")

    server.says("Off it blew.", hz=500, seconds=60)
    hears("level(500) > 0.9 && level(2000) > 0.1 && level(2000) < 0.15")
    expect(page.locator(".tales-said")).to_be_visible()
    server.sends("speech_changed", lines="held")
    hears("level(500) < 0.001")
    assert page.evaluate("stopped") == {"when": 0, "during": "speech_changed"}
    server.sends("speech_changed", lines="released")
    hears("level(500) > 0.9")

    # What iOS does to a page that has been in the background.
    for mishap in ("sound.suspend()", HIDE_AND_RETURN):
        page.evaluate(mishap)
        hears("sound.state === 'suspended'")
        button(page, "Carry on").click()
        hears("sound.state === 'running' && level(500) > 0.9")
    server.waits_until(lambda: [one["button"] for one in server.all("button_pressed")] == ["pause", "resume"] * 2)
    assert len(server.all("line_played")) == 1


def test_devices_are_swapped_and_unplugged_and_pictures_leave_only_while_wanted(mirror):
    page, server = mirror
    page.evaluate(SOCKETS)

    def reports(microphone, camera):
        now = {"type": "devices_changed", "microphone": microphone, "camera": camera}
        server.waits_until(lambda: server.all("devices_changed")[-1:] == [now])

    def sends_no_picture():
        before = len(server.all("frame_seen"))
        page.wait_for_timeout(1200)
        return len(server.all("frame_seen")) == before

    button(page, "Open the Magic Mirror").click()
    server.says("Hello.")
    reports(microphone=True, camera=True)
    assert sends_no_picture()
    server.sends("frames_wanted", wanted=True)
    expect(page.get_by_text("Gemini can see the camera")).to_be_visible()
    server.waits_until(lambda: server.all("frame_seen"))
    picture = Image.open(io.BytesIO(base64.b64decode(server.all("frame_seen")[0]["jpeg_base64"])))
    assert (picture.format, picture.width) == ("JPEG", 512)

    button(page, "For grown-ups").click()
    server.waits_until(lambda: server.all("button_pressed"))
    for device in ("microphone", "camera"):
        page.get_by_role("combobox", name=device).select_option(index=2)
    states = "Object.values(tracks).flat().map((track) => track.readyState).join()"
    page.wait_for_function(f"() => {states} === 'ended,live,ended,live'")
    assert sends_no_picture()
    page.keyboard.press("Escape")
    button(page, "Carry on").click()

    page.evaluate("unplug('video')")
    reports(microphone=True, camera=False)
    page.evaluate("unplug('audio')")
    reports(microphone=False, camera=False)
    expect(page.get_by_role("alert")).to_contain_text("no microphone was found")
    assert sends_no_picture()
    server.sound_blocks = 0
    page.evaluate("plug()")
    reports(microphone=True, camera=True)
    server.waits_until(lambda: server.sound_blocks)
    expect(page.get_by_role("alert")).to_have_count(0)

    # A page that is kept for the Back button must give up its devices and its seat.
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    expect(button(page, "Carry on with our story")).to_be_visible()
    assert "live" not in page.evaluate(states)


def test_a_book_is_turned_and_read_aloud_and_saved_and_deleted(site, open_page):
    url, store, speaker = site
    page = open_page(f"{url}/tales", flags=DEVICES, viewport=PHONE)
    page.get_by_role("link", name="My books").click()
    check(page, button(page, "Open The Lost Kite"))
    button(page, "Open The Lost Kite").press("Enter")
    check(page, button(page, "Read to me"))
    for key in ("ArrowLeft", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    check(page, page.get_by_text("We chose: <b>Ask</b> the owl"))
    button(page, "Page before").click()
    button(page, "Read to me").click()
    expect(page.get_by_role("log")).to_have_text("The End")
    expect(button(page, "Read to me")).to_be_visible()
    said = "Juno had a kite. Flap your arms. What shall she do? We chose: <b>Ask</b> the owl The End"
    assert " ".join(speaker.voiced) == said

    page.go_back()
    with page.expect_download() as saving:
        button(page, "Save The Lost Kite as a PDF").click()
    assert (saving.value.suggested_filename, saving.value.path().read_bytes()[:4]) == ("The Lost Kite.pdf", b"%PDF")
    for answer, left in (("Keep it", 1), ("Delete for ever", 0)):
        button(page, "Delete The Lost Kite").click()
        check(page, page.get_by_role("dialog"))
        button(page, answer).click()
        if not left:
            page.get_by_label("PIN").fill(PIN)
            page.keyboard.press("Enter")
        expect(page.get_by_role("listitem")).to_have_count(left)
        assert len(store.books.finished("ada")) == left
    check(page, page.get_by_text("Every story that we finish"))
