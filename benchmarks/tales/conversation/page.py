"""A page on a story's socket, which keeps real time: it streams a microphone and takes a line's length to play it."""

import asyncio
import base64
import json
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from goodfellow.voice.audio import samples_to_pcm16
from goodfellow.voice.ports import HEARING_RATE_HZ, Samples

_BLOCK_SAMPLES = 512
_ROOM_NOISE = 0.0005

now = time.perf_counter


class Moment(NamedTuple):
    at_s: float
    type: str
    """That of a message from the server, `line_began`, `line_ended`, or whatever the child noted."""
    text: str = ""


class Page:
    def __init__(self, socket, react: Callable[["Page", dict], None]) -> None:
        self.moments: list[Moment] = []
        self._socket, self._react = socket, react
        self._unsaid = np.zeros(0, dtype=np.float32)
        self._lines: asyncio.Queue[dict] = asyncio.Queue()
        self._released = asyncio.Event()

    def note(self, kind: str, text: str = "", *, in_s: float = 0) -> None:
        self.moments.append(Moment(now() + in_s, kind, text))

    def say(self, samples: Samples) -> None:
        self._unsaid = samples

    async def send(self, kind: str, **fields) -> None:
        await self._socket.send(json.dumps({"type": kind, **fields}))

    async def run(self) -> None:
        """Until the story ends."""
        await self.send("mirror_opened", sample_rate_hz=HEARING_RATE_HZ)
        await self.send("devices_changed", microphone=True, camera=True)
        self._released.set()
        microphone, loudspeaker = asyncio.create_task(self._stream()), asyncio.create_task(self._play())
        try:
            async for text in self._socket:
                message = json.loads(text)
                self.note(message["type"], message.get("text") or message.get("message") or message.get("lines", ""))
                match message:
                    case {"type": "line_voiced"}:
                        self._lines.put_nowait(message)
                    case {"lines": "held"}:
                        self._released.clear()
                    case {"lines": "released"}:
                        self._released.set()
                    case {"lines": "dropped"}:
                        loudspeaker.cancel()
                        self._lines, loudspeaker = asyncio.Queue(), asyncio.create_task(self._play())
                        self._released.set()
                self._react(self, message)
        finally:
            microphone.cancel()
            loudspeaker.cancel()

    async def _stream(self) -> None:
        dice, due_s = np.random.default_rng(0), now()
        while True:
            due_s += _BLOCK_SAMPLES / HEARING_RATE_HZ
            await asyncio.sleep(due_s - now())
            said, self._unsaid = self._unsaid[:_BLOCK_SAMPLES], self._unsaid[_BLOCK_SAMPLES:]
            block = dice.normal(0, _ROOM_NOISE, _BLOCK_SAMPLES).astype(np.float32)
            block[: len(said)] += said
            await self._socket.send(samples_to_pcm16(block))

    async def _play(self) -> None:
        while True:
            line = await self._lines.get()
            await self._released.wait()
            self.note("line_began", line["text"])
            self._react(self, {"type": "line_began", "text": line["text"]})
            if sound := line["sound"]:
                await asyncio.sleep(len(base64.b64decode(sound["pcm16_base64"])) / 2 / sound["sample_rate_hz"])
            await self._released.wait()
            self.note("line_ended", line["text"])
            await self.send("line_played", line_id=line["line_id"])
