"""The Magic Mirror in Chromium, on a real server with the smallest real models and the real pose model."""

import base64
import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from goodfellow.store.database import open_store
from goodfellow.tales.moves.catalogue import MOVES
from tests.support.figure import DOWN, UP, write_camera_clip
from tests.support.serving import GOODFELLOW, serving

FAKE_DEVICES = "--use-fake-device-for-media-stream"
ALLOW_DEVICES = "--use-fake-ui-for-media-stream"
LOADING_MS = 240_000

# Chromium can only loop a file as its microphone, which would begin an answer in mid-word.
# This keeps the real request for the device, and swaps in a track that speaks when the test says so.
SPEAKING_MICROPHONE = """() => {
  const getUserMedia = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    const stream = await getUserMedia(wanted);
    if (!wanted.audio) return stream;
    const room = new AudioContext();
    const microphone = room.createMediaStreamDestination();
    window.speak = async (wav) => {
      const buffer = await room.decodeAudioData(Uint8Array.from(atob(wav), (char) => char.charCodeAt(0)).buffer);
      const voice = new AudioBufferSourceNode(room, { buffer });
      voice.connect(microphone);
      voice.start(room.currentTime + 0.5);
    };
    return microphone.stream;
  };
}"""


def begin(page):
    page.get_by_role("button", name="Open the Magic Mirror").click()


def record_socket(page):
    urls, received, sent = [], [], []

    def record(socket):
        urls.append(socket.url)
        socket.on("framereceived", lambda frame: received.append(json.loads(frame)))
        socket.on("framesent", lambda frame: isinstance(frame, str) and sent.append(json.loads(frame)))

    page.on("websocket", record)
    return urls, received, sent


@pytest.mark.timeout(600)
def test_a_child_is_heard_seen_and_rewarded(server, open_page, tmp_path):
    answer, clip = tmp_path / "answer.wav", tmp_path / "camera.y4m"
    subprocess.run([*GOODFELLOW, "voice", "say", "I would like a big purple elephant.", "--out", answer], check=True)
    write_camera_clip(clip, [DOWN, UP, UP, UP, UP], fps=1)
    flags = [FAKE_DEVICES, ALLOW_DEVICES, f"--use-file-for-fake-video-capture={clip}"]
    page = open_page(f"{server.url}/tales", flags=flags, reduced_motion="reduce")
    urls, received, sent = record_socket(page)
    caption, energy = page.get_by_role("log"), page.get_by_role("progressbar", name="Heroic Energy")
    page.evaluate(SPEAKING_MICROPHONE)

    begin(page)
    expect(page.get_by_role("status")).to_have_text("Your turn!", timeout=LOADING_MS)
    page.evaluate("(wav) => speak(wav)", base64.b64encode(answer.read_bytes()).decode())
    assert "elephant" in wait_for(page, received, "child_heard")["text"].lower()

    wait_for(page, received, "watching_began")
    expect(energy).to_have_attribute("value", "15")
    expect(page.get_by_role("status")).to_have_text("Your turn!", timeout=LOADING_MS)

    lines = [message for message in received if message["type"] == "line_voiced"]
    said = " ".join(line["text"] for line in lines)
    assert re.search(f"I'm Puck.*{MOVES['arms_up'].ask}.*{MOVES['arms_up'].praises[0]}", said)
    expect(caption).to_have_text(lines[-1]["text"])
    played = [message["line_id"] for message in sent if message["type"] == "line_played"]
    assert played == [line["line_id"] for line in lines]
    assert page.get_by_role("alert").count() == 0
    assert "ModelError" not in server.errors()
    with open_store(server.home) as store:
        assert store.rewards.energy(*urls[0].split("/")[-2:]) == 15


def wait_for(page, received, kind):
    for _ in range(LOADING_MS // 100):
        if found := [message for message in received if message["type"] == kind]:
            return found[0]
        page.wait_for_timeout(100)
    pytest.fail(f"No {kind} came, only {[message.get('text', message['type']) for message in received]}.")


def test_a_denied_microphone_is_explained(server, open_page):
    page = open_page(f"{server.url}/tales", flags=[FAKE_DEVICES, f"{ALLOW_DEVICES}=deny"])
    begin(page)

    expect(page.get_by_role("alert")).to_contain_text("the microphone is blocked")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_a_denied_camera_is_explained_and_so_is_a_lost_connection(open_page, tmp_path):
    with serving(tmp_path) as server:
        page = open_page(
            f"{server.url}/tales", flags=[FAKE_DEVICES, "--deny-permission-prompts"], permissions=["microphone"]
        )
        begin(page)
        expect(page.get_by_role("alert")).to_contain_text("the camera is blocked")
        expect(page.get_by_role("status")).to_have_text("Your turn!", timeout=LOADING_MS)

    expect(page.get_by_role("alert")).to_contain_text("The connection to Puck was lost")
    assert "Traceback" not in server.errors()


def test_a_model_that_cannot_be_had_is_explained(open_page, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    with serving(tmp_path, GOODFELLOW_CACHE=str(tmp_path / "cache"), GOODFELLOW_MODELS_FOLDER=str(empty)) as server:
        page = open_page(f"{server.url}/tales", flags=[FAKE_DEVICES, ALLOW_DEVICES])
        begin(page)

        expect(page.get_by_role("button", name="Try again")).to_be_visible()
        expect(page.get_by_role("alert")).to_contain_text(str(empty))
