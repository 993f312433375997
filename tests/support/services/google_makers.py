"""A loopback stand-in for Google's makers of pictures, videos and music, and things for it to send."""

import base64
import io
from contextlib import contextmanager
from functools import cache
from itertools import count

import av
import numpy as np
from PIL import Image

from goodfellow.tales.family.privacy.providers import Decision
from tests.support.services.model_services import Raw, model_service
from tests.support.tales.portraits import saved

KEY = "a-key-for-the-makers"
BEAT_S = 0.47
OPERATION = "projects/tales/locations/us-central1/publishers/google/models/veo-3.1-generate-001/operations/7"


def encoded(content):
    return base64.b64encode(content).decode()


def decoded(text):
    """The SDK uses both alphabets."""
    return base64.urlsafe_b64decode(text + "==")


@cache
def painting(colour="crimson", size=(480, 320)):
    image = Image.new("RGB", size, colour)
    image.paste("white", (0, 0, size[0], size[1] // 8))
    return saved(image, "PNG")


@cache
def tune(seconds=12, gain=0.9, rate_hz=44_100, layout="stereo", beat_s=BEAT_S):
    """An MP3 of a bar of four plucked notes, over and over, that starts after a silence and fades away."""
    t = np.arange(int(seconds * rate_hz)) / rate_hz
    beat, since = np.divmod(t - 0.6, beat_s)
    notes = np.sin(2 * np.pi * np.array([440, 554, 659, 831])[beat.astype(int) % 4] * since) * np.exp(-6 * since)
    wave = gain * notes * np.minimum(since * 200, 1) * np.clip((beat_s - since) * 200, 0, 1)
    wave *= (beat >= 0) * np.clip((seconds - 0.5 - t) / 1.5, 0, 1)
    channels = np.array([wave, 0.8 * wave] if layout == "stereo" else [wave], np.float32)
    frame = av.AudioFrame.from_ndarray(channels, "fltp", layout)
    frame.rate, file = rate_hz, io.BytesIO()
    with av.open(file, "w", format="mp3") as container:
        stream = container.add_stream("libmp3lame", rate_hz, {"compression_level": "9"}, layout=layout)
        container.mux([*stream.encode(frame), *stream.encode()])
    return file.getvalue()


@cache
def film(seconds=4, frames_per_s=6):
    """A tall MP4 with sound. Between green bands that a portrait's shape leaves out, it reddens by 50 a second."""
    file = io.BytesIO()
    with av.open(file, "w", format="mp4") as container:
        video, audio = container.add_stream("libx264", frames_per_s), container.add_stream("aac", 8000, layout="mono")
        video.width, video.height = 90, 160
        for number in range(seconds * frames_per_s):
            pixels = np.full((160, 90, 3), (0, 255, 0), np.uint8)
            pixels[20:140] = (min(255, 50 * number // frames_per_s), 0, 0)
            container.mux(video.encode(av.VideoFrame.from_ndarray(pixels, format="rgb24")))
        sound = av.AudioFrame.from_ndarray(np.zeros((1, 8000), np.float32), "fltp", "mono")
        sound.rate = 8000
        container.mux([*video.encode(), *audio.encode(sound), *audio.encode()])
    return file.getvalue()


def painted(*parts, ending="STOP"):
    return Raw(200, {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": ending}]})


def picture_part(content, **fields):
    return {"inlineData": {"mimeType": "image/png", "data": encoded(content)}, **fields}


def interaction(*content, status="completed", **fields):
    return Raw(200, {"id": "1", "status": status, "steps": [{"type": "model_output", "content": content}], **fields})


def played(content):
    piece = {"type": "audio", "mime_type": "audio/mp3", "data": encoded(content)}
    return interaction({"type": "text", "text": "<instrumental>"}, piece)


def filmed(content):
    return interaction({"type": "video", "mime_type": "video/mp4", "data": encoded(content)})


def operation(**fields):
    return Raw(200, {"name": OPERATION, **fields})


def failure(status, message="No."):
    return Raw(status, {"error": {"code": status, "message": message}})


def pictures_in(body):
    """Every picture in a request, in order."""
    if isinstance(body, dict):
        found = [Image.open(io.BytesIO(decoded(body[key]))) for key in ("data", "bytesBase64Encoded") if key in body]
        return found + pictures_in(list(body.values()))
    return [picture for each in body for picture in pictures_in(each)] if isinstance(body, list) else []


class Google:
    """Gives what is in `script`, in turn, and then answers well. A function there is called for its answer."""

    def __init__(self):
        self.script, self._turns = [], count(1)

    @property
    def bodies(self):
        return [body for _, _, body in self.requests]

    def answer(self, body):
        if self.script:
            reply = self.script.pop(0)
            return reply() if callable(reply) else reply
        if "contents" in body:
            models = [content for content in body["contents"] if content["role"] == "model"]
            if not all("thoughtSignature" in content["parts"][-1] for content in models):
                return failure(400, "Image part is missing a thought_signature.")
            signature = encoded(f"turn {next(self._turns)}".encode())
            draft = picture_part(painting("navy"), thought=True)
            return painted(draft, picture_part(painting(), thoughtSignature=signature))
        if "input" in body:
            return played(tune()) if body["model"].startswith("lyria") else filmed(film())
        if "instances" in body:
            return operation()
        videos = [{"bytesBase64Encoded": encoded(film()), "mimeType": "video/mp4"}]
        return operation(done=True, response={"raiMediaFilteredCount": 0, "videos": videos})


@contextmanager
def google_makers(monkeypatch):
    google = Google()
    with model_service(google.answer) as service:
        google.url, google.requests = service.url, service.requests
        monkeypatch.setenv("GOOGLE_API_KEY", KEY)
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", service.url)
        monkeypatch.setenv("GOOGLE_VERTEX_BASE_URL", service.url)
        # Encoding a video at its real size would be most of a test's time.
        monkeypatch.setattr("goodfellow.tales.studio.cloud.media.video_loop._LOOP_PX", (64, 80))
        yield google


async def choose(providers, *jobs):
    for offer in await providers.offers():
        if offer.job in jobs:
            await providers.choose(offer.job, Decision(provider="google", accepted_terms_id=offer.terms_id))
