"""One turn of the model's, gathered until it is whole.

The service promises no order between sound and transcript, except that both are complete by the end of the turn.
So only then is it known which words a sound holds.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from goodfellow.core.errors import ModelError
from goodfellow.tales.live.tasks import deadline, is_set_within
from goodfellow.voice.audio import pcm16_to_samples
from goodfellow.voice.ports import Audio

SPEAKING_RATE_HZ = 24_000

_TOO_SLOW = "it did not answer in time."
_BYTES_PER_S = 2 * SPEAKING_RATE_HZ
_MAX_SOUND_S, _MAX_CHARS, _MAX_TOOL_CALLS = 40, 1000, 6
_SLOWEST_CHARS_PER_S, _FASTEST_CHARS_PER_S, _BREATH_S = 7, 40, 2

_State = Literal["speaking", "transcribed", "after_tool", "whole", "spoilt", "gave_way"]
_ENDED: tuple[_State, ...] = ("whole", "spoilt", "gave_way")


@dataclass(frozen=True)
class LiveTimeouts:
    answer_s: float = 6
    """For a connection, or for a turn to begin."""
    turn_s: float = 14
    transcript_s: float = 2
    """For the child's words. A cough has none."""
    after_tool_s: float = 2
    """For the model to go on after a tool's answer, which it sometimes never does."""
    give_way_s: float = 1
    """For an interrupted turn to end."""
    settle_s: float = 0.15
    """For anything that follows a finished transcript. The service ends a turn only when it would have been played."""


class ModelTurn:
    def __init__(self, timeouts: LiveTimeouts) -> None:
        self._timeouts = timeouts
        self._state: _State = "speaking"
        self._pcm16 = bytearray()
        self._tool_calls = 0
        self._changed = asyncio.Event()
        self._transcribed = asyncio.Event()
        self.words = ""
        self.heard = ""
        """What the child said in the sound that began this turn."""
        self.deeds: list[Callable[[], None]] = []
        """What the director has agreed to do, if this turn is played."""

    @property
    def gave_way(self) -> bool:
        return self._state == "gave_way"

    async def transcript(self) -> str:
        await is_set_within(self._transcribed, self._timeouts.transcript_s)
        return self.heard

    async def sound(self) -> Audio | None:
        """Wait for the end. None if the turn was broken off, or its words cannot account for its sound."""
        async with deadline(self._timeouts.turn_s, ModelError(_TOO_SLOW)):
            while self._state not in _ENDED:
                self._changed.clear()
                await self._next_change()
        chars, seconds = len(self.words.strip()), len(self._pcm16) / _BYTES_PER_S
        fits = 0 < chars / _FASTEST_CHARS_PER_S <= seconds <= chars / _SLOWEST_CHARS_PER_S + _BREATH_S
        if self._state != "whole" or not fits or len(self._pcm16) % 2:
            return None
        return Audio(pcm16_to_samples(bytes(self._pcm16)), SPEAKING_RATE_HZ)

    def add_heard(self, words: str) -> None:
        self.heard = f"{self.heard} {words}".strip()[:_MAX_CHARS]
        self._transcribed.set()

    def add_sound(self, pcm16: bytes) -> None:
        if self._state not in _ENDED:
            self._pcm16 += pcm16
            self._become("speaking" if len(self._pcm16) <= _MAX_SOUND_S * _BYTES_PER_S else "spoilt")

    def add_words(self, words: str) -> None:
        if self._state not in _ENDED:
            self.words += words
            self._become("speaking" if len(self.words) <= _MAX_CHARS else "spoilt")

    def end_words(self) -> None:
        if self._state == "speaking" and self.words:
            self._become("transcribed")

    def note_tool_call(self) -> None:
        if self._state not in _ENDED:
            # What is said after the call starts without a space.
            self.words = f"{self.words.rstrip()} ".lstrip()
        self._tool_calls += 1
        self._become("after_tool" if self._tool_calls <= _MAX_TOOL_CALLS else "spoilt")

    def end_turn(self) -> None:
        # Some models end their turn at a tool call, and speak in the next.
        if self._state != "after_tool" or self.words:
            self._become("whole")

    def begin_again(self) -> None:
        """What has come so far belonged to another turn."""
        if self._state not in _ENDED:
            self.words, self._pcm16 = "", bytearray()
            self.deeds.clear()
            self._become("speaking")

    def spoil(self) -> None:
        self._become("spoilt")

    def give_way(self) -> None:
        self._become("whole" if self._state == "transcribed" else "gave_way")

    async def _next_change(self) -> None:
        timeouts = self._timeouts
        if self._state == "speaking":
            if not await is_set_within(self._changed, timeouts.answer_s + len(self._pcm16) / _BYTES_PER_S):
                raise ModelError(_TOO_SLOW)
        elif not await is_set_within(
            self._changed, timeouts.settle_s if self._state == "transcribed" else timeouts.after_tool_s
        ):
            self._become("whole")

    def _become(self, state: _State) -> None:
        if self._state not in _ENDED:
            self._state = state
            self._changed.set()
