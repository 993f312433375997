"""Cutting a microphone's stream into utterances."""

from collections import deque
from typing import Protocol

from goodfellow.voice.audio import joined
from goodfellow.voice.ports import HEARING_RATE_HZ, Samples
from goodfellow.voice.silero import FRAME_SAMPLES

PRE_ROLL_S = 0.4
"""Kept from before speech was noticed, since soft first sounds are noticed late."""
MIN_SPEECH_S = 0.1
"""Longer than a click, shorter than "no"."""
PAUSE_S = 0.16
"""Longer than the gap between two words, and so worth starting to make out what was said."""
END_SILENCE_S = 0.9
HALTING_END_SILENCE_S = 1.6
"""Someone who has stopped and gone on is given twice their longest stop, up to this."""
MAX_UTTERANCE_S = 20.0

# Speech must be clear to start, and may then grow faint without ending.
_START_CHANCE = 0.5
_GO_ON_CHANCE = 0.35


class SpeechModel(Protocol):
    def speech_chance(self, frame: Samples) -> float: ...

    def reset(self) -> None: ...


def _frames(seconds: float) -> int:
    return round(seconds * HEARING_RATE_HZ / FRAME_SAMPLES)


class PauseDetector:
    """A TurnDetector for which a pause ends the turn."""

    def __init__(self, model: SpeechModel) -> None:
        self._model = model
        self._before: deque[Samples] = deque(maxlen=_frames(PRE_ROLL_S) + _frames(MIN_SPEECH_S))
        self.reset()

    @property
    def in_speech(self) -> bool:
        return bool(self._utterance)

    @property
    def paused(self) -> Samples | None:
        return self._paused

    def end(self) -> None:
        self._utterance: list[Samples] = []
        self._paused: Samples | None = None
        self._speech_run = self._silence_run = self._longest_silence = 0

    def reset(self) -> None:
        self._model.reset()
        self._leftover = joined([])
        self._before.clear()
        self.end()

    def feed(self, samples: Samples) -> list[Samples]:
        stream = joined([self._leftover, samples])
        whole = len(stream) - len(stream) % FRAME_SAMPLES
        self._leftover = stream[whole:]
        ended = (self._take(frame) for frame in stream[:whole].reshape(-1, FRAME_SAMPLES))
        return [utterance for utterance in ended if utterance is not None]

    def _take(self, frame: Samples) -> Samples | None:
        chance = self._model.speech_chance(frame)
        if not self._utterance:
            self._await_speech(frame, chance)
            return None
        self._utterance.append(frame)
        if chance >= _GO_ON_CHANCE:
            self._longest_silence, self._silence_run = max(self._longest_silence, self._silence_run), 0
        else:
            self._silence_run += 1
        if not self._silence_run:
            self._paused = None
        # Someone who speaks haltingly has paused only when they stop for longer than they have before.
        elif self._paused is None and self._silence_run >= max(_frames(PAUSE_S), self._longest_silence + 2):
            self._paused = joined(self._utterance)
        ending = min(max(_frames(END_SILENCE_S), 2 * self._longest_silence), _frames(HALTING_END_SILENCE_S))
        if self._silence_run < ending and len(self._utterance) < _frames(MAX_UTTERANCE_S):
            return None
        utterance = joined(self._utterance) if self._paused is None else self._paused
        self.end()
        return utterance

    def _await_speech(self, frame: Samples, chance: float) -> None:
        self._before.append(frame)
        speaking = chance >= (_GO_ON_CHANCE if self._speech_run else _START_CHANCE)
        self._speech_run = self._speech_run + 1 if speaking else 0
        if self._speech_run == _frames(MIN_SPEECH_S):
            self._utterance = list(self._before)
            self._before.clear()
            self._speech_run = 0
