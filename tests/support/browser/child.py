"""A child in front of a real page, made of replayed landmarks and recorded words."""

import base64
import json

import pytest

FAKE_DEVICES = "--use-fake-device-for-media-stream=device-count=2,fps=2"
ALLOW_DEVICES = "--use-fake-ui-for-media-stream"
# One Chromium then serves every test of a file: a page gets only the devices that its `permissions` name.
DEVICES_BY_PERMISSION = (FAKE_DEVICES, "--deny-permission-prompts")
LOADING_MS = 240_000

# Stands in for the pose model, which test_tales_pose.py tests. It answers each camera frame with the next of `film`.
REPLAYED_LANDMARKS = """() => {
  let frames = [];
  let last = { t: 0, aspect: 4 / 3, landmarks: {} };
  window.film = (next) => { frames = next; };
  window.Worker = class {
    postMessage({ picture }) {
      picture.close();
      last = { ...(frames.shift() ?? last), t: last.t + 0.1 };
      setTimeout(() => this.onmessage({ data: [last] }));
    }
    terminate() {}
  };
}"""
REPLAY_FPS = 10

# Chromium can only loop a file as its microphone, which would begin an answer in mid-word.
# This keeps the real request for the device, and swaps in a track that speaks when the test says so.
SPEAKING_MICROPHONE = """() => {
  const getUserMedia = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    const stream = await getUserMedia(wanted);
    if (!wanted.audio) return stream;
    const room = (window.room = new AudioContext());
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

# Nobody is listening, so Puck's lines need not take their time. test_tales_screens.py plays them at their own pace.
HURRIED_VOICE = """() => {
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...when) {
    if (this.context !== window.room && !this.loop) this.playbackRate.value = 16;
    start.apply(this, when);
  };
}"""


class BrowserChild:
    def __init__(self, page):
        self.page = page
        self.urls, self.received, self.sent = [], [], []
        self._read = 0
        page.on("websocket", self._record)

    def opens(self, button="Open the Magic Mirror"):
        self.page.evaluate(SPEAKING_MICROPHONE)
        self.page.evaluate(REPLAYED_LANDMARKS)
        self.page.evaluate(HURRIED_VOICE)
        self.presses(button)

    def presses(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def speaks(self, wav_path):
        self.page.evaluate("(wav) => speak(wav)", base64.b64encode(wav_path.read_bytes()).decode())

    def acts(self, frames):
        self.page.evaluate("(frames) => film(frames)", [frame.model_dump(mode="json") for frame in frames])

    def waits_for(self, kind):
        """The next message of this kind that has not been waited for."""
        for _ in range(LOADING_MS // 100):
            while self._read < len(self.received):
                self._read += 1
                if (message := self.received[self._read - 1])["type"] == kind:
                    return message
            self.page.wait_for_timeout(100)
        pytest.fail(f"No {kind} came, only {[message.get('text', message['type']) for message in self.received]}.")

    @property
    def was_told(self):
        return " ".join(message["text"] for message in self.received if message["type"] == "line_voiced")

    def _record(self, socket):
        self.urls.append(socket.url)
        socket.on("framereceived", lambda frame: self.received.append(json.loads(frame)))
        socket.on("framesent", lambda frame: isinstance(frame, str) and self.sent.append(json.loads(frame)))
