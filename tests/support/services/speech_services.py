"""Stand-ins for Google Cloud Speech-to-Text and a CosyVoice server, and recordings as browsers make them."""

import io
import json
import threading
from contextlib import contextmanager, suppress
from email import message_from_bytes
from email.policy import HTTP
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import av
import numpy as np

from goodfellow.voice.audio import resample

BROWSER_FORMATS = {
    "chrome": ("webm", "libopus", {"live": "1"}),
    "safari": ("mp4", "aac", {"movflags": "frag_keyframe+empty_moov"}),
    "firefox": ("ogg", "libopus", {}),
}


def recorded_by(browser, audio):
    """Written as a stream, so with no duration and no index."""
    container_format, codec, options = BROWSER_FORMATS[browser]
    file = io.BytesIO()
    with av.open(file, "w", format=container_format, options=options) as container:
        stream = container.add_stream(codec, rate=48_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(resample(audio, 48_000).samples[np.newaxis], format="flt", layout="mono")
        frame.sample_rate, frame.pts = 48_000, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


class Received(NamedTuple):
    path: str
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def form(self):
        message = message_from_bytes(
            f"Content-Type: {self.headers['Content-Type']}\n\n".encode() + self.body, policy=HTTP
        )
        parts = message.iter_parts()
        return {part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True) for part in parts}


class Reply(NamedTuple):
    body: bytes | dict = b""
    status: int = 200
    cut_off: bool = False
    hangs: bool = False


@contextmanager
def speech_service(*replies):
    """Gives its address and the requests so far. As CosyVoice's server does, it streams each reply in chunks."""
    received, closing = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_POST(self):
            received.append(
                Received(self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"] or 0)))
            )
            reply = replies[len(received) - 1]
            if reply.hangs:
                closing.wait()
            is_json = isinstance(reply.body, dict)
            body = json.dumps(reply.body).encode() if is_json else reply.body
            with suppress(ConnectionError):
                self.send_response(reply.status)
                if is_json:
                    self.send_header("Content-Type", "application/json")
                self.send_header("Transfer-Encoding", "chunked")
                self.send_header("Connection", "close")
                self.end_headers()
                self.wfile.write(b"%x\r\n%b\r\n" % (len(body), body) if body else b"")
                self.wfile.write(b"" if reply.cut_off else b"0\r\n\r\n")

        do_GET = do_POST  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", received
        finally:
            closing.set()
            server.shutdown()


def google_heard(*transcripts):
    return Reply({"results": [{"alternatives": [{"transcript": text, "confidence": 0.9}]} for text in transcripts]})


def tone(seconds, rate_hz, pitch_hz=440):
    return (0.3 * np.sin(2 * np.pi * pitch_hz * np.arange(round(seconds * rate_hz)) / rate_hz)).astype(np.float32)
