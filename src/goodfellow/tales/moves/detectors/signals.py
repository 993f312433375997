"""What detectors are made of: held poses, strokes between turning points, and runs of repetitions."""

import math
from typing import NamedTuple, Protocol

from goodfellow.tales.moves.body import Body


class Detector(Protocol):
    """Watches one person for one move."""

    def feed(self, body: Body) -> int:
        """Take the next frame, and say how many repetitions it adds."""


def beyond_jitter(body: Body, least: float) -> float:
    """A swing this large is real, however shaky the landmarks are."""
    return max(least, 6 * body.jitter)


class Hold:
    """Says once that something has stayed true for long enough, and not again until it has been let go."""

    _LAPSE_S = 0.15

    def __init__(self, hold_s: float) -> None:
        self._hold_s = hold_s
        self._first_t: float | None = None
        self._last_t = -math.inf
        self._said = False

    def feed(self, t: float, *, held: bool, let_go: bool) -> bool:
        self._said &= not let_go
        if not held:
            if t - self._last_t > self._LAPSE_S or self._last_t == self._first_t:
                self._first_t = None
            return False
        self._first_t, self._last_t = t if self._first_t is None else self._first_t, t
        if self._said or t - self._first_t < self._hold_s:
            return False
        self._said = True
        return True


class Sample(NamedTuple):
    value: float
    body: Body


class Stroke(NamedTuple):
    """A stroke that has ended, because the next has begun."""

    start: Sample
    end: Sample

    @property
    def peak(self) -> bool:
        return self.end.value > self.start.value

    @property
    def size(self) -> float:
        return abs(self.end.value - self.start.value)


class StrokeFinder:
    """Finds where a measure turns round, ignoring any wobble smaller than `least`."""

    def __init__(self, least: float) -> None:
        self._least = least
        self._start: Sample | None = None
        self._low: Sample | None = None
        self._high: Sample | None = None
        self._rising = False

    @property
    def falling_from(self) -> Sample | None:
        return None if self._rising else self._start

    def feed(self, body: Body, value: float, noise: float = 0) -> Stroke | None:
        now, least = Sample(value, body), max(noise, beyond_jitter(body, self._least))
        if self._low is None or value <= self._low.value:
            self._low = now
        if self._high is None or value >= self._high.value:
            self._high = now
        if (self._start is None or self._rising) and self._high.value - value >= least:
            end, self._rising = self._high, False
        elif (self._start is None or not self._rising) and value - self._low.value >= least:
            end, self._rising = self._low, True
        else:
            return None
        start, self._start, self._low, self._high = self._start, end, now, now
        return start and Stroke(start, end)


class Run:
    """One swing may be anything, so none counts until several have come at a steady pace. Then they all do.

    It takes more of them when they are slight, or slower than the usual pace.
    """

    _SHORTEST_GAP_S = 0.08
    _MOST_UNEVEN = 2.6
    _MOST_DAWDLING = 1.6

    def __init__(self, needed: int, *, if_slight: int, usual_gap_s: float) -> None:
        self._needed = needed
        self._if_slight = if_slight
        self._usual_gap_s = usual_gap_s
        self._last_t = -math.inf
        self._last_gap_s = self._last_size = 0.0
        self._proven = False
        self._clear: list[bool] = []

    def add(self, t: float, size: float = 1, *, clear: bool = True) -> int:
        gap_s = t - self._last_t
        if not self._SHORTEST_GAP_S <= gap_s <= self._MOST_DAWDLING * self._usual_gap_s:
            self.end()
        elif self._uneven(size, self._last_size):
            self._clear = []
        elif len(self._clear) > 1 and self._uneven(gap_s, self._last_gap_s):
            self._clear = self._clear[-1:]
        self._last_t, self._last_gap_s, self._last_size = t, gap_s, size
        if self._proven:
            return 1
        self._clear.append(clear and (gap_s <= self._usual_gap_s or not self._clear))
        self._proven = sum(self._clear[-self._needed - 1 :]) >= self._needed or len(self._clear) >= self._if_slight
        return len(self._clear) if self._proven else 0

    def _uneven(self, one: float, other: float) -> bool:
        return max(one, other) > self._MOST_UNEVEN * min(one, other)

    def end(self) -> None:
        self._proven, self._clear = False, []


class SlightRepetitions:
    """A clear repetition counts at once. A slight one may be part of anything, so it counts only beside another."""

    def __init__(self, longest_gap_s: float) -> None:
        self._longest_gap_s = longest_gap_s
        self._last_t = -math.inf
        self._owed = False

    def add(self, t: float, *, clear: bool) -> int:
        repeated = t - self._last_t <= self._longest_gap_s
        made = 1 + (repeated and self._owed) if clear or repeated else 0
        self._last_t, self._owed = t, not made
        return made
