"""Speech to text with Whisper on CTranslate2."""

import asyncio
import math
import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from goodfellow.core.errors import InputError, ModelError
from goodfellow.core.privacy import keep_libraries_offline
from goodfellow.voice.ports import HEARING_RATE_HZ, Samples

FULL_WINDOW_S = 30
"""What Whisper was trained on. The encoder's cost grows with the window, so a short piece gets a shorter one."""
SHORT_WINDOW_S = 10
MAX_PIECE_S = 25
_TRAILING_SILENCE_S = 3
_SPEECH_CHANCE = 0.3
# Above the fastest speech, in the scripts that take most tokens.
_MAX_TOKENS_PER_S = 15
_SPARE_TOKENS = 12
_MAX_TOKENS = 220
# Whisper's own test for a window with no speech in it.
_NO_SPEECH_CHANCE = 0.6
_DOUBTFUL_LOG_CHANCE = -1.0
_EXPECTED_LANGUAGES = ("<|en|>", "<|ko|>")
_SURE_OF_LANGUAGE_CHANCE = 0.9


class _Reading(NamedTuple):
    text: str
    ran_away: bool


class WhisperTranscriber:
    def __init__(self, folder: Path, threads: int) -> None:
        keep_libraries_offline()
        import ctranslate2
        from faster_whisper.feature_extractor import FeatureExtractor
        from tokenizers import Tokenizer

        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._spectrogram = FeatureExtractor(feature_size=self._model.n_mels)
        # Waiting here and not in the library lets a cancelled caller leave the queue.
        self._turn = asyncio.Lock()

    async def transcribe(self, samples: Samples, *, language: str | None = None) -> str:
        language_token = self._language_token(language) if language else None
        texts = []
        try:
            for piece in await asyncio.to_thread(speech_pieces, samples):
                async with self._turn:
                    texts.append(await asyncio.to_thread(self._hear, piece, language_token))
        except (RuntimeError, MemoryError) as error:
            raise ModelError(f"The hearing model failed ({error}): try again.") from error
        return " ".join(filter(None, texts))

    def _language_token(self, language: str) -> str:
        code = re.split("[-_]", language.strip().lower())[0]
        if not re.fullmatch("[a-z]{2,3}", code) or self._tokenizer.token_to_id(f"<|{code}|>") is None:
            raise InputError(f"“{language}” is not a language code that Whisper knows: use one such as en or ko.")
        return f"<|{code}|>"

    def _hear(self, piece: Samples, language_token: str | None) -> str:
        duration_s = len(piece) / HEARING_RATE_HZ
        window_s = min(max(SHORT_WINDOW_S, math.ceil(duration_s) + _TRAILING_SILENCE_S), FULL_WINDOW_S)
        encoded = self._encode(piece, window_s)
        reading = self._read(encoded, language_token, duration_s)
        # A short window can set the model looping. The full one tells a loop from words that were really repeated.
        if reading.ran_away or says_twice(reading.text):
            encoded = self._encode(piece, FULL_WINDOW_S)
            reading = self._read(encoded, language_token, duration_s)
        if reading.ran_away:
            reading = self._read(encoded, language_token, duration_s, no_repeat_ngram_size=3)
        return "" if reading.ran_away else reading.text

    def _encode(self, piece: Samples, window_s: int) -> Any:
        import ctranslate2

        window = np.pad(piece, (0, window_s * HEARING_RATE_HZ - len(piece)))
        features = np.ascontiguousarray(self._spectrogram(window, padding=0)[np.newaxis], dtype=np.float32)
        return self._model.encode(ctranslate2.StorageView.from_array(features))

    def _read(
        self, encoded: Any, language_token: str | None, duration_s: float, no_repeat_ngram_size: int = 0
    ) -> _Reading:
        language_token = language_token or likely_language(dict(self._model.detect_language(encoded)[0]))
        max_tokens = min(_SPARE_TOKENS + round(duration_s * _MAX_TOKENS_PER_S), _MAX_TOKENS)
        (result,) = self._model.generate(
            encoded,
            [["<|startoftranscript|>", language_token, "<|transcribe|>", "<|notimestamps|>"]],
            beam_size=1,
            # CTranslate2 writes at most half of this.
            max_length=2 * max_tokens,
            no_repeat_ngram_size=no_repeat_ngram_size,
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = result.sequences_ids[0]
        text = self._tokenizer.decode(tokens).strip()
        invented = result.no_speech_prob > _NO_SPEECH_CHANCE and result.scores[0] < _DOUBTFUL_LOG_CHANCE
        if invented or not any(map(str.isalnum, text)):
            return _Reading("", ran_away=False)
        return _Reading(text, ran_away=len(tokens) >= max_tokens)


def speech_pieces(samples: Samples) -> list[Samples]:
    """The stretches that hold speech, cut at pauses to fit a window. Given noise alone, Whisper invents words."""
    keep_libraries_offline()
    from faster_whisper.vad import VadOptions, get_speech_timestamps

    peak = np.abs(samples).max(initial=0)
    if not peak:
        return []
    # Silero overlooks speech that was recorded very quietly.
    samples = samples / peak
    options = VadOptions(threshold=_SPEECH_CHANCE, max_speech_duration_s=MAX_PIECE_S, min_silence_duration_ms=300)
    spans: list[tuple[int, int]] = []
    for speech in get_speech_timestamps(samples, options):
        if spans and speech["end"] - spans[-1][0] <= MAX_PIECE_S * HEARING_RATE_HZ:
            spans[-1] = (spans[-1][0], speech["end"])
        else:
            spans.append((speech["start"], speech["end"]))
    return [samples[start:end] for start, end in spans]


def likely_language(chances: dict[str, float]) -> str:
    """A few words in a child's voice or with an accent are often taken for another language, though not firmly."""
    sure = [token for token, chance in chances.items() if chance >= _SURE_OF_LANGUAGE_CHANCE]
    return max(sure or _EXPECTED_LANGUAGES, key=chances.__getitem__)


def says_twice(text: str) -> bool:
    """Whether the text begins or ends with something said twice running, or holds something said three times."""
    words = "".join(f"{word} " for word in re.findall(r"\w+", text.casefold()))
    return bool(re.search(r"^(.+ )\1|\b(.+ )\2$|\b(.+ )\3\3", words))
