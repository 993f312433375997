"""Whisper's encoder and decoder on CTranslate2, with a window that fits the utterance."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from goodfellow.core.errors import InputError
from goodfellow.core.gpu import CudaOrCpu, Device
from goodfellow.core.privacy import keep_libraries_offline
from goodfellow.voice.ports import HEARING_RATE_HZ, Samples

ENGLISH = "<|en|>"
_FULL_WINDOW_S = 30
SAMPLES_PER_STATE = 320
_FULL_WINDOW_STATES = _FULL_WINDOW_S * HEARING_RATE_HZ // SAMPLES_PER_STATE
_PADDING_S = 0.5
_SILENT_STATES = 100
# Above the fastest speech. Other scripts take more tokens.
_MAX_ENGLISH_TOKENS_PER_S, _MAX_TOKENS_PER_S = 8, 15
_SPARE_TOKENS = 6
_MAX_TOKENS = 220
_LEAST_CHANCE = 1e-12


class Encoding(NamedTuple):
    states: Samples
    duration_s: float


class Reading(NamedTuple):
    text: str
    ran_away: bool
    mean_log_chance: float
    no_speech_chance: float


class WhisperModel:
    def __init__(self, folder: Path, threads: int, *, use_gpu: bool = False) -> None:
        keep_libraries_offline()
        import ctranslate2
        from faster_whisper.feature_extractor import FeatureExtractor
        from tokenizers import Tokenizer

        def load(device: Device) -> Any:
            # Not every GPU computes in 8 bits.
            precision = "int8" if device == "cpu" else "auto"
            return ctranslate2.models.Whisper(str(folder), device, compute_type=precision, intra_threads=threads)

        self._model = CudaOrCpu(folder.name, load, use_gpu=use_gpu)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._spectrogram = FeatureExtractor(feature_size=self._model.run(lambda model: model.n_mels))
        vocabulary = self._tokenizer.get_vocab(with_added_tokens=False)
        self._numerals = [number for token, number in vocabulary.items() if re.search("[0-9$%]", token)]
        # The spectrogram's floor follows its peak, so a sound must stand in for the speech before the silence.
        sound = np.random.default_rng(0).normal(0, 0.1, HEARING_RATE_HZ).astype(np.float32)
        self._silence = self._states(sound, _FULL_WINDOW_STATES)

    def language_token(self, language: str) -> str:
        code = re.split("[-_]", language.strip().lower())[0]
        if not re.fullmatch("[a-z]{2,3}", code) or self._tokenizer.token_to_id(f"<|{code}|>") is None:
            raise InputError(f"“{language}” is not a language code that Whisper knows: use one such as en or ko.")
        return f"<|{code}|>"

    def encode(self, piece: Samples, *, full_window: bool = False) -> Encoding:
        """The encoder's cost grows with its window, which was always 30 s in training.

        Given a short one, the decoder misses the long silence that tells it to stop, and says everything again. So it
        is also given a sample of the states that such a silence has, which cost nothing to encode.
        """
        duration_s = len(piece) / HEARING_RATE_HZ
        fitted = math.ceil((duration_s + _PADDING_S) * HEARING_RATE_HZ / SAMPLES_PER_STATE)
        if full_window or fitted + _SILENT_STATES >= _FULL_WINDOW_STATES:
            return Encoding(self._states(piece, _FULL_WINDOW_STATES), duration_s)
        silence = self._silence[np.linspace(fitted, _FULL_WINDOW_STATES - 1, _SILENT_STATES, dtype=int)]
        return Encoding(np.concatenate([self._states(piece, fitted), silence]), duration_s)

    def language_chances(self, encoding: Encoding) -> dict[str, float]:
        return dict(self._call("detect_language", encoding.states)[0])

    def read(self, encoding: Encoding, language_token: str, prompt: str = "") -> Reading:
        """The model takes the prompt for what was said just before, and so expects more such words."""
        english = language_token == ENGLISH
        tokens_per_s = _MAX_ENGLISH_TOKENS_PER_S if english else _MAX_TOKENS_PER_S
        max_tokens = min(_SPARE_TOKENS + round(encoding.duration_s * tokens_per_s), _MAX_TOKENS)
        start = [*self._start(language_token, prompt), self._tokenizer.token_to_id("<|notimestamps|>")]
        (result,) = self._call(
            "generate",
            encoding.states,
            [start],
            beam_size=1,
            # CTranslate2 writes at most half of this, and counts the start against it.
            max_length=max_tokens + max(max_tokens, len(start) - 1),
            # -1 is Whisper's own list. "Two two" must not become 22, which is neither what was said nor an answer.
            suppress_tokens=[-1, *self._numerals] if english else [-1],
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = result.sequences_ids[0]
        text = self._tokenizer.decode(tokens).strip()
        return Reading(text, len(tokens) >= max_tokens, result.scores[0], result.no_speech_prob)

    def log_chance(
        self, encoding: Encoding, words: str, *, after: str = "", hint: str, language_token: str = ENGLISH
    ) -> float:
        """That the speech goes on with these words after those, to a model that has just read the hint."""
        forced = self._force(encoding, f"{after} {words}", hint, language_token)
        return float(np.log(np.maximum(forced.text_token_probs[self.count_tokens(after) :], _LEAST_CHANCE)).sum())

    def count_tokens(self, text: str) -> int:
        return len(self._tokens(text))

    def _force(self, encoding: Encoding, text: str, hint: str, language_token: str = ENGLISH) -> Any:
        frames = 2 * math.ceil(encoding.duration_s * HEARING_RATE_HZ / SAMPLES_PER_STATE)
        start = self._start(language_token, hint)
        return self._call("align", encoding.states, start, [self._tokens(text)], frames)[0]

    def _start(self, language_token: str, prompt: str) -> list[int]:
        named: Callable[[str], Any] = self._tokenizer.token_to_id
        before = [named("<|startofprev|>"), *self._tokens(prompt)] if prompt else []
        return [*before, *map(named, ("<|startoftranscript|>", language_token, "<|transcribe|>"))]

    def _tokens(self, text: str) -> list[int]:
        # Between these marks, a text could name one of the model's own tokens.
        spaced = "".join(f" {word}" for word in text.replace("<|", " ").split())
        return list(self._tokenizer.encode(spaced, add_special_tokens=False).ids)

    def _states(self, piece: Samples, count: int) -> Samples:
        window = np.pad(piece, (0, count * SAMPLES_PER_STATE - len(piece)))
        # NumPy cannot read a GPU's memory, where the states may also be of 16 bits.
        encoded = self._call("encode", self._spectrogram(window, padding=0), to_cpu=True)
        states: Samples = np.array(encoded, dtype=np.float32)[0]
        return states

    def _call(self, method: str, rows: Samples, *arguments: object, **options: object) -> Any:
        return self._model.run(lambda model: getattr(model, method)(_batch_of(rows), *arguments, **options))


def _batch_of(rows: Samples) -> Any:
    import ctranslate2

    return ctranslate2.StorageView.from_array(np.ascontiguousarray(rows[np.newaxis], dtype=np.float32))
