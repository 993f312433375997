"""Speech to text with Whisper."""

import asyncio
import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from goodfellow.core.errors import ModelError
from goodfellow.core.privacy import keep_libraries_offline
from goodfellow.core.telemetry import span
from goodfellow.voice.expecting import Heard, respelt
from goodfellow.voice.hinting import could_stand_for, likest_first, prompt_from, with_phrases
from goodfellow.voice.ports import HEARING_RATE_HZ, Hints, Samples
from goodfellow.voice.silero import SLOWING, slowed
from goodfellow.voice.transcripts import is_invented
from goodfellow.voice.whisper_model import ENGLISH, Encoding, Reading, WhisperModel

T = TypeVar("T")

MAX_PIECE_S = 25
_MAX_SHORT_PIECE_S = 7
_SPEECH_CHANCE = 0.3
# Whisper's own test for a window with no speech in it, but kinder to one word in a child's voice.
_NO_SPEECH_CHANCE, _DOUBTFUL_LOG_CHANCE = 0.7, -1.0
_WILD_NO_SPEECH_CHANCE, _WILD_LOG_CHANCE = 0.45, -2.5
_SURE_NO_SPEECH_CHANCE, _SURE_LOG_CHANCE = 0.2, -0.5
_FAINT_NO_SPEECH_CHANCE = 0.6
_EXPECTED_LANGUAGES = (ENGLISH, "<|ko|>")
_SURE_OF_LANGUAGE_CHANCE = 0.9
_ODDS_OF_HINTED_LANGUAGE = 10


class WhisperTranscriber:
    def __init__(self, folder: Path, threads: int, *, use_gpu: bool = False) -> None:
        self._name = folder.name
        self._model = WhisperModel(folder, threads, use_gpu=use_gpu)
        # Waiting here and not in the library lets a cancelled caller leave the queue.
        self._turn = asyncio.Lock()

    async def transcribe(self, samples: Samples, *, language: str | None = None) -> str:
        language_token = self._model.language_token(language) if language else None
        texts = await self._for_each_piece(samples, partial(self._read, language_token=language_token))
        return " ".join(text for text, _ in texts if text)

    async def transcribe_hinted(self, samples: Samples, hints: Hints) -> str:
        return " ".join(filter(None, await self._for_each_piece(samples, partial(self._read_hinted, hints=hints))))

    async def hear(self, samples: Samples, answers: Sequence[str] = (), commands: Sequence[str] = ()) -> Heard:
        def hear_piece(piece: Samples, encoding: Encoding) -> Heard:
            text, encoding = self._read(piece, encoding, ENGLISH)
            return Heard(text, respelt(text, answers, commands, partial(self._model.log_chance, encoding)))

        pieces = [heard for heard in await self._for_each_piece(samples, hear_piece) if heard.text]
        return Heard(" ".join(heard.text for heard in pieces), " ".join(heard.meant for heard in pieces))

    async def _for_each_piece(self, samples: Samples, work: Callable[[Samples, Encoding], T]) -> list[T]:
        results = []
        try:
            with span("model.hearing", model=self._name, audio_s=len(samples) / HEARING_RATE_HZ):
                for piece in await asyncio.to_thread(speech_pieces, samples):
                    async with self._turn:
                        # In two steps, so that a caller who gives up during the first is spared the second.
                        encoding = await asyncio.to_thread(self._model.encode, piece)
                        results.append(await asyncio.to_thread(work, piece, encoding))
        except (RuntimeError, MemoryError) as error:
            raise ModelError(f"The hearing model failed ({error}): try again.") from error
        return results

    def _read(self, piece: Samples, encoding: Encoding, language_token: str | None) -> tuple[str, Encoding]:
        language_token = language_token or likely_language(self._model.language_chances(encoding))
        reading, encoding = self._read_through(piece, encoding, language_token)
        return reading.text if is_speech(reading) else "", encoding

    def _read_hinted(self, piece: Samples, encoding: Encoding, hints: Hints) -> str:
        language = hinted_language(self._model.language_chances(encoding), hints)
        language_token, phrases = self._model.language_token(language), hints.phrases[language]

        @cache
        def read(prompt: str) -> Reading:
            return self._read_through(piece, encoding, language_token, prompt)[0]

        prompt = prompt_from(phrases, self._model.count_tokens)
        if not prompt.has_every_word:
            phrases = likest_first(phrases, read("").text)
            prompt = prompt_from(phrases, self._model.count_tokens)
        reading = read(prompt.text)
        text = reading.text if is_beyond_doubt(reading) else confirmed(reading, read(""))
        return with_phrases(text, phrases, partial(self._model.log_chance, encoding, language_token=language_token))

    def _read_through(
        self, piece: Samples, encoding: Encoding, language_token: str, prompt: str = ""
    ) -> tuple[Reading, Encoding]:
        """With any loop undone."""
        reading = self._model.read(encoding, language_token, prompt)
        short = encoding.duration_s <= _MAX_SHORT_PIECE_S
        # In a long piece a loop may hide words, and the full window tells it from words that were really repeated.
        # Someone is waiting for a short one, whose loop nearly always begins after its last word.
        if not short and (reading.ran_away or says_twice(reading.text)):
            encoding = self._model.encode(piece, full_window=True)
            reading = self._model.read(encoding, language_token, prompt)
        text = before_loop(reading.text) if reading.ran_away else said_once(reading.text) if short else reading.text
        return reading._replace(text=text), encoding


def is_beyond_doubt(reading: Reading) -> bool:
    is_sure = reading.mean_log_chance >= _SURE_LOG_CHANCE and reading.no_speech_chance <= _SURE_NO_SPEECH_CHANCE
    return is_sure and not reading.ran_away and is_speech(reading)


def confirmed(prompted: Reading, plain: Reading) -> str:
    """A prompt makes Whisper sure of itself: it may recite the prompt, or hear "okay" in a cough."""
    is_faint = plain.no_speech_chance > _FAINT_NO_SPEECH_CHANCE and plain.mean_log_chance < _DOUBTFUL_LOG_CHANCE
    if is_faint or not is_speech(plain) or is_invented(plain.text):
        return ""
    return prompted.text if could_stand_for(prompted.text, plain.text) else plain.text


def is_speech(reading: Reading) -> bool:
    """Music and coughs can get past Silero."""
    if not any(map(str.isalnum, reading.text)):
        return False
    if reading.mean_log_chance >= _DOUBTFUL_LOG_CHANCE:
        return True
    wild = reading.mean_log_chance < _WILD_LOG_CHANCE
    most_no_speech_chance = _WILD_NO_SPEECH_CHANCE if wild else _NO_SPEECH_CHANCE
    return reading.no_speech_chance <= most_no_speech_chance and not is_invented(reading.text)


def speech_pieces(samples: Samples) -> list[Samples]:
    """The stretches that hold speech, cut at pauses to fit a window. Given noise alone, Whisper invents words."""
    keep_libraries_offline()
    from faster_whisper.vad import VadOptions, get_speech_timestamps

    peak = np.abs(samples).max(initial=0)
    if not peak:
        return []
    # Silero overlooks speech that was recorded very quietly.
    samples = samples / peak
    options = VadOptions(
        threshold=_SPEECH_CHANCE, max_speech_duration_s=MAX_PIECE_S, min_silence_duration_ms=300, speech_pad_ms=200
    )

    def stretches(sound: Samples, slowing: float) -> list[tuple[int, int]]:
        found = get_speech_timestamps(sound, options)
        return [(round(speech["start"] / slowing), round(speech["end"] / slowing)) for speech in found]

    found = stretches(samples, 1)
    # It also overlooks a word or two in a high voice.
    if not found and len(samples) <= _MAX_SHORT_PIECE_S * HEARING_RATE_HZ:
        found = stretches(slowed(samples), SLOWING)
    spans: list[tuple[int, int]] = []
    for start, end in found:
        if spans and end - spans[-1][0] <= MAX_PIECE_S * HEARING_RATE_HZ:
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    return [samples[start:end] for start, end in spans]


def likely_language(chances: dict[str, float]) -> str:
    """A few words in a child's voice or with an accent are often taken for another language, though not firmly."""
    sure = [token for token, chance in chances.items() if chance >= _SURE_OF_LANGUAGE_CHANCE]
    return max(sure or _EXPECTED_LANGUAGES, key=chances.__getitem__)


def hinted_language(chances: dict[str, float], hints: Hints) -> str:
    """One word, such as 네 or "latte", says little about its language."""
    odds = {hints.language: _ODDS_OF_HINTED_LANGUAGE}
    return max(hints.phrases, key=lambda language: chances[f"<|{language}|>"] * odds.get(language, 1))


def says_twice(text: str) -> bool:
    """Whether the text begins or ends with something said twice running, or holds something said three times."""
    words = "".join(f"{word} " for word in re.findall(r"\w+", text.casefold()))
    return bool(re.search(r"^(.+ )\1|\b(.+ )\2$|\b(.+ )\3\3", words))


def before_loop(text: str) -> str:
    """Text that was cut off, perhaps in mid-word, up to where it began to go round."""
    # One endless word, such as "Ahhhhhh".
    words = re.sub(r"([^\s\d]{1,4}?)\1{3,}", r"\1", text).split()
    plain = [_plain(word) for word in words[:-1]]
    for end in range(1, len(plain)):
        for period in range(1, min(end, len(plain) - end) + 1):
            if plain[end:] == plain[end - period : -period]:
                return " ".join(words[:end])
    return " ".join(words)


def said_once(text: str) -> str:
    """Of a text that is only the same few words over again, the first time."""
    words = text.split()
    plain = [_plain(word) for word in words]
    for period in range(2, len(words) // 2 + 1):
        if plain == plain[:period] * (len(words) // period):
            return " ".join(words[:period])
    return text


def _plain(word: str) -> str:
    return re.sub(r"\W", "", word.casefold())
