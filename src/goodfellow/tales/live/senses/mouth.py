"""Sending lines to the page, and following what it has played."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from typing import NamedTuple

from goodfellow.core.errors import DeviceError
from goodfellow.tales.live.events import LineVoiced, SpeechChanged
from goodfellow.tales.live.nickname import Nicknaming
from goodfellow.tales.live.senses.lines import Lines
from goodfellow.tales.live.senses.voice import Voice
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.tasks import deadline

Speech = asyncio.Task[None]
"""Done when the page has played the last line."""

# Enough that the next line is ready when this one ends; a page that plays nothing is sent no more.
MAX_UNPLAYED_LINES = 3
_SLOWEST_CHARS_PER_S = 5


class _Sent(NamedTuple):
    line_id: int
    text: str
    part_of: Lines


class Mouth:
    def __init__(self, voice: Voice, stage: Stage, on_played: Callable[[str], None], naming: Nicknaming) -> None:
        self.voice = voice
        self._stage = stage
        self._on_played = on_played
        self._naming = naming
        self._last_line_id = 0
        self._unplayed: deque[_Sent] = deque()
        self._progress = asyncio.Event()
        self._last_played = ""
        self.held = False

    @property
    def sounding(self) -> bool:
        return bool(self._unplayed) and not self.held

    @property
    def in_the_air(self) -> str:
        """The line that is playing, and the one before it."""
        return f"{self._last_played} {self._unplayed[0].text}" if self._unplayed else self._last_played

    @asynccontextmanager
    async def speaking(self, lines: Lines) -> AsyncIterator[Speech]:
        """Speak what is still unplayed of the lines. Leaving the block before that is done cuts them off."""
        await self._drop()
        speech = asyncio.create_task(self._speak(lines))
        try:
            yield speech
        finally:
            speech.cancel()
            await asyncio.wait([speech])
            failure = None if speech.cancelled() else speech.exception()
        if failure:
            raise failure
        await self._drop()

    async def chirp(self, word: str) -> None:
        """Say a word without waiting for it, unless Puck is saying something already."""
        if not self._unplayed:
            # That line has died away, so a child who now says its magic word is no echo of it.
            self._last_played = ""
            await self._send(word, Lines([word]))
            self.voice.idle()

    async def hold(self) -> None:
        if not self.held:
            self.held = True
            await self._stage.announce(SpeechChanged(lines="held"))

    async def release(self) -> None:
        if self.held:
            self.held = False
            self._progress.set()
            await self._stage.announce(SpeechChanged(lines="released"))

    def played(self, line_id: int) -> None:
        # The id may be that of a line which was dropped just as it ended.
        while self._unplayed and self._unplayed[0].line_id <= line_id:
            sent = self._unplayed.popleft()
            sent.part_of.note_played()
            self._last_played = sent.text
            self._on_played(sent.text)
            self._progress.set()

    async def _speak(self, lines: Lines) -> None:
        async with aclosing(lines.unplayed()) as sentences:
            async for sentence in sentences:
                await self._until_unplayed(at_most=MAX_UNPLAYED_LINES - 1)
                await self._send(sentence, lines)
        await self._until_unplayed(at_most=0)

    async def _send(self, sentence: str, part_of: Lines) -> None:
        sound = await self.voice.sound_of(sentence)
        self._last_line_id += 1
        self._unplayed.append(_Sent(self._last_line_id, sentence, part_of))
        await self._stage.announce(
            LineVoiced(line_id=self._last_line_id, text=self._naming.shown(sentence), sound=sound)
        )

    async def _until_unplayed(self, *, at_most: int) -> None:
        timeouts = self._stage.timeouts
        stalled = DeviceError("The sound stopped playing, so the story stopped too: check the speakers.")
        while len(self._unplayed) > at_most:
            self._progress.clear()
            self.voice.idle()
            longest_s = len(self._unplayed[0].text) / _SLOWEST_CHARS_PER_S + timeouts.speech_s + timeouts.playback_s
            async with deadline(longest_s, stalled):
                await self._progress.wait()

    async def _drop(self) -> None:
        if self._unplayed or self.held:
            self._unplayed.clear()
            self.held = False
            await self._stage.announce(SpeechChanged(lines="dropped"))
