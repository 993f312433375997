"""Squatting. Knees stand in for feet that are out of the frame."""

from goodfellow.tales.moves.body import ANKLES, HIPS, KNEES, Body
from goodfellow.tales.moves.detectors.signals import Hold, SlightRepetitions
from goodfellow.tales.moves.detectors.stance import Stance, sunk_from


class Squat:
    """The hips sink towards the feet and rise again, with the chest up and the knees level."""

    _CLEARLY_DOWN, DOWN, _NEARLY_UP, _UP = 0.55, 0.3, 0.24, 0.14
    _LONGEST_S = 8.0

    def __init__(self) -> None:
        self._stance = Stance()
        self._hold = Hold(0.1)
        self._repetitions = SlightRepetitions(longest_gap_s=4)
        self._began_from: Body | None = None
        self._deepest = 0.0

    def feed(self, body: Body) -> int:
        self._stance.add(body)
        if self._began_from and body.t - self._began_from.t > self._LONGEST_S:
            self._began_from = None
        tall = self._began_from or self._stance.tall()
        if (sunk := sunk_from(tall, body)) is None:
            return 0
        uneven = max(abs(body.above(*pair) or 0) for pair in (KNEES, ANKLES)) > 0.35
        lunging = uneven or (body.apart(*ANKLES) or 0) - (tall.apart(*ANKLES) or 0) > 1.3
        chest_up = (body.rise(body.y(*HIPS), body.neck.y) or 0) > 0.35
        low = sunk > self.DOWN and tall.on_feet and chest_up and not lunging
        # A child in a hurry sinks again before standing quite tall.
        risen = sunk < max(self._UP, min(self._NEARLY_UP, 0.4 * self._deepest))
        if self._hold.feed(body.t, held=low, let_go=risen):
            self._began_from, self._deepest = tall, 0
        self._deepest = max(self._deepest, sunk if low else 0)
        if self._began_from and risen:
            self._began_from = None
            if abs(body.neck.x - tall.neck.x) < 1.5 * body.torso:
                return self._repetitions.add(body.t, clear=self._deepest > self._CLEARLY_DOWN)
        return 0
