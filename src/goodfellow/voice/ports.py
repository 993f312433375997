"""What the apps ask of hearing and speaking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

HEARING_RATE_HZ = 16_000

Samples = NDArray[np.float32]
"""Mono audio from -1 to 1."""


@dataclass(frozen=True)
class Audio:
    samples: Samples
    sample_rate_hz: int

    @property
    def duration_s(self) -> float:
        return len(self.samples) / self.sample_rate_hz


class Transcriber(Protocol):
    async def transcribe(self, samples: Samples, *, language: str | None = None) -> str:
        """The words in audio at HEARING_RATE_HZ; empty if there are none."""


@dataclass(frozen=True)
class Hints:
    """What is likely to be said. Anything else must still be written down as it was said."""

    phrases: Mapping[str, Sequence[str]]
    """For each language that may be spoken, by its code. The likeliest phrases come first."""
    language: str
    """The likeliest of those languages."""


class HintedTranscriber(Protocol):
    async def transcribe_hinted(self, samples: Samples, hints: Hints) -> str:
        """The words in audio at HEARING_RATE_HZ; empty if there are none."""


class Speaker(Protocol):
    async def speak(self, text: str, *, pace: float = 1) -> Audio:
        """A pace below one is slower than the voice's own."""


class TurnDetector(Protocol):
    """Cuts one microphone's stream into utterances."""

    @property
    def in_speech(self) -> bool: ...

    @property
    def paused(self) -> Samples | None:
        """The utterance so far, during a pause. If nothing is added, this very array is the one that ends."""

    def end(self) -> None:
        """Take the utterance that has paused as ended, so that `feed` will not return it."""

    def feed(self, samples: Samples) -> list[Samples]:
        """Take any amount of audio at HEARING_RATE_HZ, and return the utterances that ended in it."""

    def reset(self) -> None: ...
