"""Watching a room: for one move, for space to move in, and for any movement at all. Each is fed whole frames."""

from collections.abc import Sequence

from goodfellow.tales.moves.body import Body
from goodfellow.tales.moves.catalogue import MOVES, MoveName, Ways
from goodfellow.tales.moves.crowd import Crowd, Person
from goodfellow.tales.moves.detectors.trunk import stirred
from goodfellow.tales.moves.pose import Pose
from goodfellow.tales.moves.recent import Recent
from goodfellow.tales.moves.tally import Tally
from goodfellow.tales.moves.view import Space, View, Viewfinder

_ROOM_SEATED = Space(above=0.6, beside=0.9, legs=False)
_ROOM_STANDING = Space(above=0.8, beside=1.4, legs=True)
_ROOM_KEPT_S = 1.0
_MOVED_WITHIN_S = 0.5


class MoveWatch:
    """One challenge."""

    def __init__(self, name: MoveName, ways: Ways) -> None:
        self.name = name
        self._tally = Tally([name], seated=ways == "seated")
        self._viewfinder = Viewfinder(Space(above=0.45, beside=0.6, legs=MOVES[name].takes != "sitting"))

    def feed(self, poses: Sequence[Pose]) -> None:
        self._tally.feed(poses)
        self._viewfinder.feed(poses)

    @property
    def count(self) -> int:
        """The most repetitions that any one person has made. It may rise by several at once."""
        return self._tally.count(self.name)

    @property
    def done(self) -> bool:
        return self.count >= MOVES[self.name].repetitions

    @property
    def view(self) -> View:
        return self._viewfinder.view


class RoomCheck:
    """The warm-up. It is done once someone has been in view for a moment, with space to stretch their arms."""

    def __init__(self, ways: Ways) -> None:
        self._viewfinder = Viewfinder(_ROOM_SEATED if ways == "seated" else _ROOM_STANDING)
        self._fine_since_t: float | None = None
        self.done = False

    def feed(self, poses: Sequence[Pose]) -> None:
        self._viewfinder.feed(poses)
        if not poses or self.view != "fine":
            self._fine_since_t = None
        elif self._fine_since_t is None:
            self._fine_since_t = poses[0].t
        else:
            self.done |= poses[0].t - self._fine_since_t >= _ROOM_KEPT_S

    @property
    def view(self) -> View:
        return self._viewfinder.view


class Activity:
    """Active time, which grows only while somebody moves."""

    def __init__(self) -> None:
        self._crowd = Crowd()
        self._bodies: dict[Person, Recent[Body]] = {}
        self.active_s = 0.0

    def feed(self, poses: Sequence[Pose]) -> bool:
        """Whether anyone in this frame is moving."""
        present = self._crowd.feed(poses)
        self._bodies = {person: self._bodies.get(person) or Recent(_MOVED_WITHIN_S) for person in self._crowd.known}
        steps_s = []
        for person in present:
            self._bodies[person].add(person.body.t, person.body)
            *earlier, now = self._bodies[person].values()
            # A single frame that differs is a glitch of the pose model.
            if len(earlier) > 1 and any(stirred(body, now) and stirred(body, earlier[-1]) for body in earlier[:-1]):
                steps_s.append(now.t - earlier[-1].t)
        self.active_s += min(steps_s, default=0)
        return bool(steps_s)
