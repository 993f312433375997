"""The smallest real models, which are fetched into the usual cache on first use, and a stand-in hub."""

import asyncio
import hashlib
import threading
from contextlib import aclosing, contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from goodfellow.core.settings import Settings
from goodfellow.voice.audio import resample
from goodfellow.voice.ports import HEARING_RATE_HZ
from goodfellow.wiring.models import Models


def smallest_settings(home, **changes):
    return Settings(**{"home": home, "language_model": "smollm2-135m", "hearing_model": "whisper-tiny", **changes})


@cache
def real_model_folder(name):
    """Where the usual cache holds this model. Call it outside an event loop."""

    async def fetch():
        async with aclosing(Models(settings)) as models:
            await models.fetch(name)

    settings = Settings()
    asyncio.run(fetch())
    folders = [folder / name for folder in (settings.models_folder, settings.cache / "models") if folder]
    return next(folder for folder in folders if folder.exists() and not (folder / "model.safetensors").exists())


async def spoken(speaker, text):
    return resample(await speaker.speak(text), HEARING_RATE_HZ).samples


def silence(seconds):
    return np.zeros(round(seconds * HEARING_RATE_HZ), dtype=np.float32)


def noise(seconds, level):
    return np.random.default_rng(0).normal(0, level, round(seconds * HEARING_RATE_HZ)).astype(np.float32)


class StandInHub:
    """Serves `files` by their last name the way huggingface.co does, with faults on request.

    A JSON file redirects within the hub and has a Git hash. Any other redirects to a storage server, whose ETag is
    not the file's hash. With `mirror` set, files come straight from the first address, as from a caching mirror.
    """

    def __init__(self, files):
        self.files = files
        self.url = self.storage_url = ""
        self.mirror = False
        self.refusals = []
        """Statuses to answer the next requests with."""
        self.cut_after_bytes = None
        self.budget_bytes = None
        """Once this much has been sent, every reply is cut before its first byte."""
        self.ignores_ranges = False
        self.damages = False
        self.sent_bytes = 0
        self.halfway = threading.Event()
        self.may_finish = threading.Event()
        self.may_finish.set()

    def answer(self, request):
        name = request.path.rpartition("/")[2]
        if self.refusals or name not in self.files:
            return _reply(request, self.refusals.pop(0) if self.refusals else 404, {"Content-Length": 0})
        content = self.files[name]
        small = name.endswith(".json")
        digest = hashlib.sha1(b"blob %d\0%b" % (len(content), content)) if small else hashlib.sha256(content)
        etag = f'"{digest.hexdigest()}"'
        if request.path.startswith("/storage/"):
            return self._send(request, content, f'"{"0" * 64}"')
        if self.mirror or request.path.startswith("/api/resolve-cache/"):
            return self._send(request, content, etag)
        headers = {"X-Linked-Etag": etag, "Content-Length": 0}
        if small:
            return _reply(request, 307, headers | {"Location": f"/api/resolve-cache/{name}"})
        location = f"{self.storage_url}/storage/{name}"
        return _reply(request, 302, headers | {"Location": location, "X-Linked-Size": len(content)})

    def _send(self, request, content, etag):
        wanted = "" if self.ignores_ranges else request.headers.get("Range", "")
        start = int(wanted.removeprefix("bytes=").removesuffix("-") or 0)
        headers = {"ETag": etag, "Content-Length": len(content) - start}
        if wanted:
            headers["Content-Range"] = f"bytes {start}-{len(content) - 1}/{len(content)}"
        _reply(request, 206 if wanted else 200, headers)
        if request.command == "HEAD":
            return
        body = (content[::-1] if self.damages else content)[start:][: self.cut_after_bytes]
        if self.budget_bytes is not None:
            body = body[: self.budget_bytes - self.sent_bytes]
        self.sent_bytes += len(body)
        request.wfile.write(body[: len(body) // 2])
        self.halfway.set()
        self.may_finish.wait()
        request.wfile.write(body[len(body) // 2 :])


def _reply(request, status, headers):
    request.send_response(status)
    for name, value in headers.items():
        request.send_header(name, str(value))
    request.end_headers()


@contextmanager
def loopback_server(answer):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            with suppress(ConnectionError):
                answer(self)

        def do_HEAD(self):
            self.do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def stand_in_hub(files):
    hub = StandInHub(files)
    with loopback_server(hub.answer) as hub.url, loopback_server(hub.answer) as hub.storage_url:
        try:
            yield hub
        finally:
            hub.may_finish.set()


async def until(condition):
    while not condition():  # noqa: ASYNC110  # What is awaited happens on a disk or in another process.
        await asyncio.sleep(0.01)
