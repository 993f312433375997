"""Active time, which grows only while somebody moves."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from goodfellow.tales.moves.body import Body, has_moved
from goodfellow.tales.moves.recent import Recent
from goodfellow.tales.moves.tracking import Person

_MOVED_WITHIN_S = 0.5
# In torsos. Rocking from side to side is slower.
_WALK_A_SECOND = 1.3


class Activity:
    def __init__(self) -> None:
        self._bodies: WeakKeyDictionary[Person, Recent[Body]] = WeakKeyDictionary()
        self.active_s = 0.0

    def feed(self, present: Sequence[Person]) -> None:
        """Takes those who are in one frame. Two who move at once add no more than one."""
        for person in present:
            if person not in self._bodies:
                self._bodies[person] = Recent(_MOVED_WITHIN_S)
            self._bodies[person].add(person.body.t, person.body)
        for person in present:
            *earlier, now = self._bodies[person].values()
            if len(earlier) > 1 and not _walking_past(earlier[0], now) and _moving(earlier, now):
                self.active_s += now.t - earlier[-1].t
                return


def _walking_past(before: Body, now: Body) -> bool:
    return abs(now.neck.x - before.neck.x) > _WALK_A_SECOND * now.torso * (now.t - before.t)


def _moving(earlier: list[Body], now: Body) -> bool:
    """A single frame that differs is a glitch of the pose model, so the last two must."""
    return any(
        has_moved(body, now) and has_moved(body, earlier[-1]) for body in (earlier[0], earlier[len(earlier) // 2])
    )
