"""Puck's speech: gate, voice, page. Nothing is voiced or captioned except through here."""

import asyncio
import base64

from goodfellow.core.errors import DeviceError, ModelError
from goodfellow.tales.live.events import Announce, LineVoiced
from goodfellow.tales.live.patience import Patience, deadline
from goodfellow.tales.live.sentences import split_sentences
from goodfellow.tales.safety.gate import Gate
from goodfellow.voice.audio import samples_to_pcm16
from goodfellow.voice.ports import Speaker

# Enough that the next line is ready when this one ends; a page that plays nothing is sent no more.
_MAX_UNPLAYED_LINES = 4


class Mouth:
    def __init__(self, speaker: Speaker, gate: Gate, announce: Announce, patience: Patience) -> None:
        self._speaker = speaker
        self._gate = gate
        self._announce = announce
        self._patience = patience
        self._last_line_id = 0
        self._unplayed_s: dict[int, float] = {}
        self._progress = asyncio.Event()

    async def say(self, text: str) -> bool:
        """Send text to be played, without waiting for that. False if the gate stopped a sentence, and so the rest."""
        for sentence in split_sentences(text):
            if not (await self._gate.judge("puck", sentence)).safe:
                return False
            await self._voice(sentence)
        return True

    async def finish(self) -> None:
        """Wait until the page has played everything."""
        await self._wait_for_playback(lines_left=0)

    def played(self, line_id: int) -> None:
        self._unplayed_s.pop(line_id, None)
        self._progress.set()

    async def _voice(self, sentence: str) -> None:
        async with deadline(self._patience.model_s, ModelError("Puck's voice took too long: is this computer busy?")):
            audio = await self._speaker.speak(sentence)
        await self._wait_for_playback(lines_left=_MAX_UNPLAYED_LINES - 1)
        self._last_line_id += 1
        self._unplayed_s[self._last_line_id] = audio.duration_s
        await self._announce(
            LineVoiced(
                line_id=self._last_line_id,
                text=sentence,
                sample_rate_hz=audio.sample_rate_hz,
                pcm16_base64=base64.b64encode(samples_to_pcm16(audio.samples)).decode("ascii"),
            )
        )

    async def _wait_for_playback(self, *, lines_left: int) -> None:
        stalled = DeviceError("The sound stopped playing, so the story stopped too: check the speakers.")
        async with deadline(sum(self._unplayed_s.values()) + self._patience.playback_s, stalled):
            while len(self._unplayed_s) > lines_left:
                self._progress.clear()
                await self._progress.wait()
