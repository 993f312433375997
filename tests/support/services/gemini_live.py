"""A loopback stand-in for Gemini Live, for the real SDK to talk to over TLS. It follows the API's reference.

It speaks one level tone a sentence, with a pause after each, so the words can be told from the sound that was played.
"""

import asyncio
import base64
import ipaddress
import json
import re
import ssl
import zlib
from collections import deque
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count

import numpy as np
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets import ConnectionClosed
from websockets.asyncio.server import serve

from goodfellow.tales.live.events import TroubleMet
from goodfellow.tales.text.sentences import split_sentences

KEY = "the-key-to-gemini"
PATH = "/ws/google.ai.generativelanguage.v1beta.GenerativeService.BidiGenerateContent"
RATE_HZ = 24_000

# Faster than anyone speaks, to keep the tests' sound small.
_CHARS_PER_S, _PAUSE_S = 36, 0.25


def write_certificate(path):
    """A self-signed certificate for 127.0.0.1, with its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=127.0.0.1")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    return path


def tone_of(sentence):
    return 1000 + zlib.crc32(sentence.encode()) % 20_000


def tones_in(pcm16):
    return {int(level) for level in np.unique(np.frombuffer(pcm16, "<i2")) if level}


def is_spoken_by_gemini(line):
    """Whether a `line_voiced` holds the sound of its own sentence, and of no other."""
    tones = tones_in(base64.b64decode(line.sound.pcm16_base64))
    # Sound that goes by way of floating point may come back one step off.
    return line.sound.sample_rate_hz == RATE_HZ and len(tones) == 1 and abs(tones.pop() - tone_of(line.text)) <= 1


def troubles(page):
    return [trouble.message for trouble in page.all(TroubleMet)]


def camel_case(value):
    """The SDK mixes the two styles of key."""
    if isinstance(value, dict):
        return {re.sub(r"_(\w)", lambda at: at[1].upper(), key): camel_case(each) for key, each in value.items()}
    return [camel_case(each) for each in value] if isinstance(value, list) else value


@dataclass
class Turn:
    text: str = ""
    pcm16: bytes = b""


@dataclass
class Session:
    """What a handle resumes."""

    setup: dict
    turns: list = field(default_factory=list)
    frames: list = field(default_factory=list)
    connections: int = 0

    @property
    def is_narrator(self):
        return bool(self.setup.get("tools"))

    @property
    def notes(self):
        return "\n".join(turn.text for turn in self.turns)


class Connection:
    """What a scripted reply can do."""

    def __init__(self, service, socket, session):
        self.service, self.socket, self.session = service, socket, session
        self._answers = asyncio.Queue()
        self._turn, self._in_activity = Turn(), False
        self._replying = None

    async def send(self, **message):
        await self.socket.send(json.dumps(message).encode())

    async def content(self, **content):
        await self.send(serverContent=content)

    async def sound(self, text):
        for sentence in split_sentences(text):
            tone = np.full(round(RATE_HZ * len(sentence) / _CHARS_PER_S), tone_of(sentence), "<i2")
            data = base64.b64encode(tone.tobytes() + bytes(2 * round(RATE_HZ * _PAUSE_S))).decode()
            await self.content(
                modelTurn={"parts": [{"inlineData": {"mimeType": "audio/pcm;rate=24000", "data": data}}]}
            )

    async def transcript(self, text):
        for piece in (text[: len(text) // 2], text[len(text) // 2 :]):
            await self.content(outputTranscription={"text": piece})

    async def say(self, text):
        """The sound comes first, which is the order that is hardest on a gate."""
        await self.sound(text)
        await self.transcript(text)

    async def finish(self):
        await self.content(generationComplete=True)
        if self.service.waits_for_playback:
            await asyncio.Event().wait()
        await self.end_turn()

    async def end_turn(self):
        self._replying = None
        await self.content(turnComplete=True)

    async def begin_call(self, name, **args):
        await self.send(
            toolCall={"functionCalls": [{"id": f"call-{next(self.service.ids)}", "name": name, "args": args}]}
        )

    async def answer(self):
        return await self._answers.get()

    async def call(self, name, **args):
        await self.begin_call(name, **args)
        return await self.answer()

    async def run(self):
        try:
            async for raw in self.socket:
                await self._take(camel_case(json.loads(raw)))
        finally:
            if self._replying:
                self._replying.cancel()

    async def _take(self, message):
        ((kind, body),) = message.items()
        if kind == "toolResponse":
            for answer in body["functionResponses"]:
                assert answer["id"].startswith("call-")
                self.service.tool_answers.append((answer["name"], answer["response"]))
                self._answers.put_nowait(answer["response"])
        elif kind == "clientContent":
            assert not body.get("turnComplete"), "The turn would be answered before its sound."
            self._turn.text += body["turns"][0]["parts"][0]["text"]
        elif "activityStart" in body:
            assert not self._in_activity
            self._in_activity = True
            await self._interrupt()
        elif "activityEnd" in body:
            assert self._in_activity
            turn, self._turn, self._in_activity = self._turn, Turn(), False
            self.session.turns.append(turn)
            self._replying = self.service.begin(self, turn)
        elif "text" in body:
            assert self._in_activity, "With the service's own turn-taking off, text begins no turn."
            self._turn.text += body["text"]
        else:
            self._take_blob(body.get("audio") or body.get("video") or body["mediaChunks"][0])

    def _take_blob(self, blob):
        data = base64.urlsafe_b64decode(blob["data"])
        if blob["mimeType"] == "image/jpeg":
            self.session.frames.append(data)
            self.service.frame_came.set()
        else:
            assert (blob["mimeType"], self._in_activity) == ("audio/pcm;rate=16000", True)
            self._turn.pcm16 += data

    async def _interrupt(self):
        if self._replying:
            self._replying.cancel()
            self.service.interruptions += 1
            await self.content(interrupted=True)
            await self.end_turn()


class GeminiLive:
    """Each of `replies` answers one note that asks the narrator for words: it is text, or takes the Connection.

    `readings` does the same, by sentence, for written lines. The child's words are taken from `transcripts`.
    """

    def __init__(self, *replies, transcripts=None, readings=None, waits_for_playback=True, gives_handles=True):
        self._replies, self._readings = deque(replies), readings or {}
        self._gives_handles = gives_handles
        self._handles, self._tasks, self._faults = {}, set(), []
        self.transcripts = [] if transcripts is None else transcripts
        self.waits_for_playback = waits_for_playback
        self.ids, self.frame_came = count(1), asyncio.Event()
        self.sessions, self.connections, self.tool_answers, self.interruptions = [], [], [], 0

    @property
    def narrators(self):
        return [session for session in self.sessions if session.is_narrator]

    @asynccontextmanager
    async def serving(self, certificate):
        """Gives the base URL. A message that the service would not take fails the test."""
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate)
        async with serve(self._serve, "127.0.0.1", 0, ssl=tls, compression=None) as server:
            yield f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        assert self._faults == []

    def begin(self, connection, turn):
        task = asyncio.create_task(self._noting_faults(self._reply(connection, turn)))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def greet(self, socket, session):
        await socket.send(json.dumps({"setupComplete": {}}).encode())
        if self._gives_handles and "sessionResumption" in session.setup:
            self._handles[handle := f"handle-{next(self.ids)}"] = session
            await socket.send(json.dumps({"sessionResumptionUpdate": {"newHandle": handle, "resumable": True}}))

    async def _serve(self, socket):
        await self._noting_faults(self._converse(socket))

    async def _noting_faults(self, work):
        try:
            with suppress(ConnectionClosed):
                await work
        except Exception as fault:
            self._faults.append(fault)

    async def _converse(self, socket):
        assert socket.request.path.replace("//", "/") == PATH
        setup = camel_case(json.loads(await socket.recv()))["setup"]
        if socket.request.headers.get("x-goog-api-key") != KEY:
            await socket.close(1007, "API key not valid. Please pass a valid API key.")
            return
        if not (session := self._handles.get(setup.get("sessionResumption", {}).get("handle"))):
            self.sessions.append(session := Session(setup))
        session.connections += 1
        self.connections.append(connection := Connection(self, socket, session))
        await self.greet(socket, session)
        await connection.run()

    async def _reply(self, connection, turn):
        if turn.pcm16 and self.transcripts and (words := self.transcripts.pop(0)):
            await connection.content(inputTranscription={"text": words, "finished": True})
        if not connection.session.is_narrator:
            sentence = json.loads(turn.text)
            reply = self._readings.get(sentence, sentence)
        elif turn.text.endswith("Mm."):
            reply = "Mm."
        else:
            reply = self._replies.popleft() if self._replies else f"Gemini told part {next(self.ids)}."
        if callable(reply):
            await reply(connection)
        else:
            await connection.say(reply)
            await connection.finish()
