"""Counting moves in a room where people come, go and join in."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from goodfellow.tales.moves.catalogue import MOVES, MoveName
from goodfellow.tales.moves.detectors.signals import Detector
from goodfellow.tales.moves.pose import Pose
from goodfellow.tales.moves.tracking import Person, PersonTracker

# How long before a move is counted its parts may begin.
_PART_BEFORE_S = 1.2
_REPETITION_S = 0.4


class _Made(NamedTuple):
    name: MoveName
    person: Person
    t: float
    repetitions: int


class MoveCounter:
    """Runs the detectors of these moves on each person in the room."""

    def __init__(self, names: Iterable[MoveName], *, seated: bool = False) -> None:
        self._tracker = PersonTracker(seated=seated)
        self._detectors: dict[Person, dict[MoveName, Detector]] = {}
        self._made: dict[MoveName, list[_Made]] = {name: [] for name in names}

    def feed(self, poses: Sequence[Pose]) -> list[Person]:
        """Gives those who are in this frame."""
        for person in (present := self._tracker.feed(poses)):
            if person not in self._detectors:
                self._detectors = {
                    known: self._detectors[known] for known in self._tracker.known if known in self._detectors
                }
                self._detectors[person] = {name: MOVES[name].detector() for name in self._made}
            for name, detector in self._detectors[person].items():
                if repetitions := detector.feed(person.body):
                    self._made[name].append(_Made(name, person, person.body.t, int(repetitions)))
        return present

    def count(self, name: MoveName) -> int:
        """The most that one person has made. Whoever appears after another has vanished carries on their count."""
        wholes = [made for whole in self._made if self._hides(whole, name) for made in self._made[whole]]
        counts: dict[Person, int] = {}
        for made in self._made[name]:
            if wholes and any(_is_part(made, whole) for whole in wholes):
                continue
            if made.person not in counts:
                gone = (count for person, count in counts.items() if person.body.t < made.person.first_t)
                counts[made.person] = max(gone, default=0)
            counts[made.person] += made.repetitions
        return max(counts.values(), default=0)

    def _hides(self, whole: MoveName, part: MoveName) -> bool:
        move = MOVES[whole]
        return part in move.includes and sum(made.repetitions for made in self._made[whole]) >= move.sure_from


def _is_part(part: _Made, whole: _Made) -> bool:
    """A detector that has waited for a rhythm counts several repetitions at once, and those reach farther back."""
    back_s = _PART_BEFORE_S + _REPETITION_S * (whole.repetitions - 1)
    return part.person is whole.person and -back_s <= part.t - whole.t <= MOVES[whole.name].lingers_s


def count_moves(frames: Iterable[Sequence[Pose]]) -> dict[MoveName, int]:
    """Every move in a recording. A jumping jack is not also a jump and a flap."""
    counter = MoveCounter(MOVES)
    for poses in frames:
        counter.feed(poses)
    return {name: counter.count(name) for name in MOVES}
