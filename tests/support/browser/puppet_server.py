"""The story's socket, with the test in the server's place, so that a page can be put into any state at once."""

import base64
import io
import json
import wave

import numpy as np
import pytest

RATE_HZ = 8000


def tone(hz, seconds):
    return (np.sin(2 * np.pi * hz * np.arange(int(seconds * RATE_HZ)) / RATE_HZ) * 8000).astype("<i2").tobytes()


class PuppetServer:
    """Make it before the page loads."""

    def __init__(self, page):
        self.page = page
        self.received, self.sound_blocks = [], 0
        self._socket = None
        page.route_web_socket("**/ws/puck_live/**", self._accept)

    def sends(self, kind, **fields):
        self.waits_until(lambda: self._socket)
        self._socket.send(json.dumps({"type": kind, **fields}))

    def says(self, text, *, hz=400, seconds=0.1):
        sound = {"sample_rate_hz": RATE_HZ, "pcm16_base64": base64.b64encode(tone(hz, seconds)).decode()}
        self.sends("line_voiced", line_id=1, text=text, sound=sound)

    def plays_music(self, hz):
        wav = io.BytesIO()
        with wave.open(wav, "wb") as file:
            file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
            file.writeframes(tone(hz, 2))
        self.page.route(f"**/{hz}.wav", lambda route: route.fulfill(body=wav.getvalue()))
        self.sends("music_composed", url=f"/{hz}.wav")

    def all(self, kind):
        return [message for message in self.received if message["type"] == kind]

    def waits_until(self, condition):
        for _ in range(1200):
            if condition():
                return
            self.page.wait_for_timeout(50)
        pytest.fail(f"It never happened. The page last sent {str(self.received[-3:])[:500]}.")

    def _accept(self, socket):
        self._socket = socket
        socket.on_message(self._note)

    def _note(self, message):
        if isinstance(message, str):
            self.received.append(json.loads(message))
        else:
            self.sound_blocks += 1
