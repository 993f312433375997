"""Finding a steady rhythm, which is all that tells a small move from the pose model's jitter."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goodfellow.tales.moves.recent import Recent

Floats = NDArray[np.float64]

_CYCLES = 3.5
# Fitting is the dearest thing that any detector does, so it is done often only while a rhythm is nearly convincing.
_GLANCE_EVERY_S, _PEER_EVERY_S = 0.3, 0.1
_NEARLY = 0.6
_RESAMPLED_HZ = 30
_RATE_STEP = 1.06
_FRAMES_A_CYCLE = 2.4
# The pose model's errors linger from frame to frame, so a faster camera gives no more evidence.
_MOST_TELLING_HZ = 15
_BEST_FIT = 0.95
_FAINTEST = 0.012
# Fewer than were made, so that a rhythm must go on a little before it finishes a challenge.
_FIRST_STROKES = 3


class Swing(NamedTuple):
    """How one measure went to and fro over the last few cycles of each rate that was tried."""

    amplitude: Floats
    steadiness: Floats
    """How unlikely it is that noise would keep such good time. Noise stays near 0.2, and a plain rhythm is over 1."""
    unrest: Floats
    """The standard deviation, in time or not."""

    def steadiness_over(self, noise: Floats) -> Floats:
        """Sooner or later noise keeps time too, so a swing that is no larger than it has none."""
        return self.steadiness * (self.amplitude > np.maximum(noise, _FAINTEST))


class Rhythm:
    """Fits sine waves to several measures at once, and counts half cycles while its owner finds them convincing."""

    def __init__(self, slowest_hz: float, fastest_hz: float) -> None:
        self._waves = _waves(slowest_hz, fastest_hz)
        self._measures: Recent[Sequence[float]] = Recent(_CYCLES / slowest_hz)
        self._look_every_s = _GLANCE_EVERY_S
        self._looked_t = self._counted_t = -math.inf
        self._strokes = 0.0

    @property
    def strokes(self) -> int:
        return int(self._strokes)

    def feed(self, t: float, *measures: float) -> list[Swing]:
        """A swing for each measure, a few times a second. Otherwise none."""
        self._measures.add(t, (t, *measures))
        if t - self._looked_t < self._look_every_s:
            return []
        self._looked_t = t
        if (known_s := t - self._measures.timed[0][0]) < _CYCLES / self._waves.rates_hz[-1]:
            return []
        times, *series = np.array(self._measures.values()).T
        even_times = t + self._waves.times
        even = np.array([np.interp(even_times, times, measure) for measure in series])
        return self._waves.fitted(even, known_s, (len(times) - 1) / known_s)

    def count(self, conviction: Floats) -> None:
        """Takes a figure for each rate of the last swings. The strongest rate counts, if its figure reaches 1."""
        strongest = conviction.max()
        self._look_every_s = _PEER_EVERY_S if _NEARLY < strongest < 1 else _GLANCE_EVERY_S
        if strongest >= 1:
            rate_hz = float(self._waves.rates_hz[conviction.argmax()])
            self._strokes += min(2 * rate_hz * (self._looked_t - self._counted_t), _FIRST_STROKES)
            self._counted_t = self._looked_t

    def forget(self) -> None:
        self._measures.timed.clear()


class _Waves:
    def __init__(self, slowest_hz: float, fastest_hz: float) -> None:
        self.rates_hz = np.geomspace(slowest_hz, fastest_hz, round(math.log(fastest_hz / slowest_hz, _RATE_STEP)))
        self.times = np.arange(-round(_RESAMPLED_HZ * _CYCLES / slowest_hz), 1) / _RESAMPLED_HZ
        cycles = np.outer(self.rates_hz, self.times)
        self._windows = (cycles >= -_CYCLES).astype(float)
        # A level and a slope come first, so that drifting is no part of a swing.
        shapes = np.stack([np.ones_like(cycles), cycles, np.cos(math.tau * cycles), np.sin(math.tau * cycles)], axis=2)
        by_rate = np.linalg.qr(shapes * self._windows[..., None])[0]
        self._shapes = by_rate.transpose(1, 2, 0).reshape(len(self.times), -1)
        self._samples = self._windows.sum(axis=1)

    def fitted(self, measures: Floats, known_s: float, frames_hz: float) -> list[Swing]:
        parts = (measures @ self._shapes).reshape(len(measures), -1, len(self.rates_hz)).swapaxes(0, 1) ** 2
        in_time = parts[2] + parts[3]
        in_all = np.maximum(measures**2 @ self._windows.T - parts[0] - parts[1], 1e-9)
        spans_s = _CYCLES / self.rates_hz
        seen = (0.95 * spans_s <= known_s) & (_FRAMES_A_CYCLE * self.rates_hz <= frames_hz)
        spare_frames = np.maximum(min(frames_hz, _MOST_TELLING_HZ) * spans_s - len(parts), 0) * seen
        steadiness = -np.log(1 - np.minimum(in_time / in_all, _BEST_FIT)) * np.sqrt(spare_frames / 30)
        return list(map(Swing, np.sqrt(2 * in_time / self._samples), steadiness, np.sqrt(in_all / self._samples)))


_waves = cache(_Waves)
