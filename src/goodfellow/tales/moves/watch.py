"""Watching a room: for one move, or for space to move in. Each is fed whole frames."""

from collections.abc import Sequence

from goodfellow.tales.moves.catalogue import MOVES, MoveName, Ways
from goodfellow.tales.moves.counting import MoveCounter
from goodfellow.tales.moves.pose import Pose
from goodfellow.tales.moves.tracking import Person, PersonTracker
from goodfellow.tales.moves.view import Space, View, Viewfinder

_ROOM_SEATED = Space(above=0.6, beside=0.9, legs=False)
_ROOM_STANDING = Space(above=0.8, beside=1.4, legs=True)
_ROOM_KEPT_S = 1.0


class MoveWatch:
    """One challenge."""

    def __init__(self, name: MoveName, ways: Ways) -> None:
        self.name = name
        self._counter = MoveCounter([name], seated=ways == "seated")
        self._viewfinder = Viewfinder(Space(above=0.45, beside=0.6, legs=MOVES[name].takes != "sitting"))

    def feed(self, poses: Sequence[Pose]) -> list[Person]:
        """Gives those who are in this frame."""
        self._viewfinder.feed(poses)
        return self._counter.feed(poses)

    @property
    def count(self) -> int:
        """The most repetitions that any one person has made. It may rise by several at once."""
        return self._counter.count(self.name)

    @property
    def done(self) -> bool:
        return self.count >= MOVES[self.name].repetitions

    @property
    def view(self) -> View:
        return self._viewfinder.view

    @property
    def needs_advice(self) -> bool:
        """A child whose move is being counted is seen well enough."""
        return self._viewfinder.needs_advice and not self.count


class RoomCheck:
    """The warm-up. It is done once someone has been in view for a moment, with space to stretch their arms."""

    def __init__(self, ways: Ways) -> None:
        self._viewfinder = Viewfinder(_ROOM_SEATED if ways == "seated" else _ROOM_STANDING)
        self._tracker = PersonTracker()
        self._fine_since_t: float | None = None
        self.done = False

    def feed(self, poses: Sequence[Pose]) -> list[Person]:
        """Gives those who are in this frame."""
        self._viewfinder.feed(poses)
        if not poses or self.view != "fine":
            self._fine_since_t = None
        elif self._fine_since_t is None:
            self._fine_since_t = poses[0].t
        else:
            self.done |= poses[0].t - self._fine_since_t >= _ROOM_KEPT_S
        return self._tracker.feed(poses)

    @property
    def view(self) -> View:
        return self._viewfinder.view

    @property
    def needs_advice(self) -> bool:
        return self._viewfinder.needs_advice
