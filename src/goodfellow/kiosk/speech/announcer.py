"""Sentences for the page to say, whose audio is made only if the page asks for it."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel

from goodfellow.kiosk.order.model import Language
from goodfellow.kiosk.speech.aloud import aloud
from goodfellow.voice.audio import wav_bytes
from goodfellow.voice.ports import Speaker

MAX_SENTENCE_CHARACTERS = 2000
MAX_KEPT = 64
PACE = 0.85


class Announcement(BaseModel):
    text: str
    language: Language
    spoken: str
    """The text with its numbers and signs in words, for whichever voice says it."""
    audio_url: str | None
    """None when the browser's own voice is to say it."""


@dataclass
class _Clip:
    name: str = field(default_factory=lambda: f"{secrets.token_hex(16)}.wav")
    wav: bytes | None = None
    making: asyncio.Lock = field(default_factory=asyncio.Lock)


class Announcer:
    """It keeps the latest sentences, in memory only."""

    def __init__(self, voices: Mapping[Language, Callable[[], Awaitable[Speaker]]]) -> None:
        self._voices = voices
        self._clips: OrderedDict[tuple[str, Language], _Clip] = OrderedDict()

    def announce(self, text: str, language: Language) -> Announcement:
        spoken = aloud(text[:MAX_SENTENCE_CHARACTERS], language)
        if language not in self._voices or not any(map(str.isalnum, spoken)):
            return Announcement(text=text, language=language, spoken=spoken, audio_url=None)
        clip = self._clips.setdefault((spoken, language), _Clip())
        self._clips.move_to_end((spoken, language))
        if len(self._clips) > MAX_KEPT:
            self._clips.popitem(last=False)
        return Announcement(text=text, language=language, spoken=spoken, audio_url=f"/tts/audio/{clip.name}")

    async def wav(self, name: str) -> bytes | None:
        """None for a name that is not kept."""
        if not (found := [(said, clip) for said, clip in self._clips.items() if clip.name == name]):
            return None
        (spoken, language), clip = found[0]
        async with clip.making:
            if clip.wav is None:
                speaker = await self._voices[language]()
                clip.wav = wav_bytes(await speaker.speak(spoken, pace=PACE))
        return clip.wav
