"""What a move is measured against: how this person stands, and whether they are staying in one place."""

import math
from collections.abc import Callable
from operator import attrgetter

from goodfellow.tales.moves.body import ANKLES, HIPS, KNEES, Body
from goodfellow.tales.moves.recent import Recent, quantile

# A stroll is over one torso a second. Towards a camera four metres off, it makes a body an eighth larger each second.
_STROLL_A_SECOND = 0.9
_GROWTH_A_SECOND = 0.08
_TRAVEL_OVER_S = 1.5
_NEWS_SHARE = 0.08


class Stance:
    def __init__(self) -> None:
        self._bodies: Recent[Body] = Recent(6.0)
        self._tall: Body | None = None
        self._sorted_t = -math.inf

    def add(self, body: Body) -> None:
        self._bodies.add(body.t, body)

    def since(self, t: float) -> list[Body]:
        return self._bodies.values(t)

    def tall(self) -> Body:
        """A recent moment of standing tall, or of sitting up. The very highest would be the top of a jump."""
        now_t, first_t = self._now.t, self._bodies.timed[0][0]
        # The more has been seen, the less a few new frames can change it.
        if self._tall is None or now_t - self._sorted_t > _NEWS_SHARE * (now_t - first_t):
            bodies = sorted(self._bodies.values(), key=attrgetter("neck.y"))
            self._tall, self._sorted_t = bodies[len(bodies) // 5], now_t
        return self._tall

    def travelling(self) -> bool:
        """Whether they are going past, towards or away from the camera. Swaying and bobbing cancel out."""
        return (
            abs(self._change_a_second(lambda body: body.neck.x)) > _STROLL_A_SECOND * self._now.torso or self.nearing()
        )

    def nearing(self) -> bool:
        """Towards the camera or away from it. Height is the steadiest measure of that, where the feet are seen."""
        if self._now.floor_y is None:
            return abs(self._change_a_second(lambda body: body.torso)) > _GROWTH_A_SECOND * self._now.torso
        growth = self._change_a_second(lambda body: body.floor_y and body.floor_y - body.neck.y)
        return abs(growth) > _GROWTH_A_SECOND * (self._now.floor_y - self._now.neck.y)

    @property
    def _now(self) -> Body:
        return self._bodies.timed[-1][1]

    def _change_a_second(self, measure: Callable[[Body], float | None]) -> float:
        known = [
            (body.t, value) for body in self.since(self._now.t - _TRAVEL_OVER_S) if (value := measure(body)) is not None
        ]
        if not (half := len(known) // 2):
            return 0
        early, late = (quantile((value for _, value in part), 0.5) for part in (known[:half], known[-half:]))
        return (late - early) / max(0.3, known[-half][0] - known[0][0])


def sunk_from(tall: Body, body: Body) -> float | None:
    """How far the hips have dropped, both in the room and towards the feet: a tucked jump does only the second."""
    dropped = tall.rise(body.y(*HIPS), tall.y(*HIPS))
    for pair in (ANKLES, KNEES):
        was, now = (tall.rise(moment.lowest_y(*pair), moment.y(*HIPS)) for moment in (tall, body))
        if was is not None and now is not None and dropped is not None:
            return min(dropped, was - now)
    return None
