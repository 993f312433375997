"""Sentences for the page to say. Their audio is made only when the page fetches it, from any server."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, get_args

from pydantic import BaseModel, ValidationError

from goodfellow.core.errors import StorageError
from goodfellow.kiosk.memory.menus import Shelf
from goodfellow.kiosk.order.model import BuiltInLanguage, Language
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


class _Sentence(BaseModel):
    format: Literal[1] = 1
    spoken: str
    language: Language


@dataclass
class _Clip:
    wav: bytes | None = None
    making: asyncio.Lock = field(default_factory=asyncio.Lock)


class Voices:
    """A server's voices. The latest sounds are kept, in memory only."""

    def __init__(self, speakers: Mapping[Language, Callable[[], Awaitable[Speaker]]]) -> None:
        self._speakers = speakers
        self._clips: OrderedDict[tuple[str, Language], _Clip] = OrderedDict()

    def speaks(self, language: Language) -> bool:
        return language in self._speakers

    async def wav(self, spoken: str, language: Language) -> bytes:
        clip = self._clips.setdefault((spoken, language), _Clip())
        self._clips.move_to_end((spoken, language))
        if len(self._clips) > MAX_KEPT:
            self._clips.popitem(last=False)
        async with clip.making:
            if clip.wav is None:
                speaker = await self._speakers[language]()
                clip.wav = wav_bytes(await speaker.speak(spoken, pace=PACE))
        return clip.wav


class Announcer:
    """For one shop."""

    def __init__(self, voices: Voices, sentences: Shelf) -> None:
        self._voices = voices
        self._sentences = sentences

    async def announce(self, text: str, language: Language) -> Announcement:
        said, audio_url = text[:MAX_SENTENCE_CHARACTERS], None
        spoken = aloud(said, language) if language in get_args(BuiltInLanguage) else said
        if self._voices.speaks(language) and any(map(str.isalnum, spoken)):
            name, sentence = f"{secrets.token_hex(16)}.wav", _Sentence(spoken=spoken, language=language)
            with suppress(StorageError):  # The browser's voice can say it.
                await asyncio.to_thread(self._sentences.save, name, sentence.model_dump_json())
                audio_url = f"/tts/audio/{name}"
        return Announcement(text=text, language=language, spoken=spoken, audio_url=audio_url)

    async def wav(self, name: str) -> bytes | None:
        """None for a name that is not kept."""
        document = await asyncio.to_thread(self._sentences.load, name)
        try:
            sentence = _Sentence.model_validate_json(document or "")
        except ValidationError:
            return None
        if not self._voices.speaks(sentence.language):
            return None
        return await self._voices.wav(sentence.spoken, sentence.language)
