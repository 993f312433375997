"""Standing on one leg. Knees stand in for feet that are out of the frame."""

import math

from goodfellow.tales.moves.body import ANKLES, HIPS, KNEES, LEFT, RIGHT, SHOULDERS, Body, Side
from goodfellow.tales.moves.detectors.signals import Hold, StrokeFinder
from goodfellow.tales.moves.detectors.stance import Stance, sunk_from
from goodfellow.tales.moves.recent import Recent

_CLEARLY_UP, _NEWLY_UP = 0.65, 0.3
# From a camera on a shelf, a foot that is left behind by a step looks higher too, but its knee by half as much at most.
_KNEE_SHARE_OF_A_LIFT = 0.65
_KNEE_UP = 0.17


class Balance:
    """One foot off the floor for longer than a step or a kick, while the other leg stands straight."""

    _SWINGS_WITHIN_S, _SETTLING_S = 0.9, 0.4

    def __init__(self) -> None:
        self._legs = {_Leg(LEFT, RIGHT): Hold(0.5), _Leg(RIGHT, LEFT): Hold(0.5)}
        self._stance = Stance()
        self._swings = StrokeFinder(_NEWLY_UP)
        self._swung_t = -math.inf

    def feed(self, body: Body) -> int:
        self._stance.add(body)
        # A kick swings back before it swings out, and a step follows a step, so a second lift must last longer.
        stroke = self._swings.feed(body, abs(body.above(*ANKLES) or body.above(*KNEES) or 0))
        if stroke and not stroke.peak and body.t - stroke.start.body.t < self._SWINGS_WITHIN_S:
            self._swung_t = body.t
        made = 0
        for leg, hold in self._legs.items():
            lift, raised = leg.feed(body)
            held = raised and self._poised(body) and (lift > _CLEARLY_UP or not self._stance.nearing())
            made += hold.feed(body.t, held=held, let_go=lift < _NEWLY_UP / 2)
        return made

    def _poised(self, body: Body) -> bool:
        settled = body.t - self._swung_t > self._SETTLING_S
        return settled and body.on_feet and (sunk_from(self._stance.tall(), body) or 0) < 0.25


class _Leg:
    def __init__(self, free: Side, standing: Side) -> None:
        self._free, self._standing = free, standing
        self._lifts: Recent[tuple[float, float]] = Recent(4.0)
        self._lift = 0.0

    def feed(self, body: Body) -> tuple[float, bool]:
        """How far its foot was last seen to be over the other, and whether it is off the floor now."""
        free, standing = self._free, self._standing
        lift = body.above(free.ankle, standing.ankle)
        if lift is None and (lift := body.above(free.knee, standing.knee)) is None:
            return self._lift, False
        if held_out := self._held_out(body, lift):
            lift += _NEWLY_UP
        self._lift, stands_y = lift, body.y(standing.ankle) or 0
        self._lifts.add(body.t, (lift, stands_y))
        knee_lift = body.above(free.knee, standing.knee) or 0
        if held_out or lift > _CLEARLY_UP or (lift > _NEWLY_UP and knee_lift > _KNEE_SHARE_OF_A_LIFT * lift):
            return lift, True
        if lift <= _NEWLY_UP:
            return lift, False
        recent = sorted(self._lifts.values())
        usual, stood_y = recent[len(recent) // 20]
        stepped = stands_y - stood_y > 0.1 * body.torso or self._astride(body)
        leg_raised = not stepped or knee_lift > max(_KNEE_UP, 0.4 * lift)
        return lift, leg_raised and lift - max(0, usual) > _NEWLY_UP

    def _astride(self, body: Body) -> bool:
        """With the hips midway between feet that are well apart, nobody can stay on one of them."""
        hips_x, foot_x, gap = body.x(*HIPS), body.x(self._standing.ankle), body.apart(*ANKLES)
        if hips_x is None or foot_x is None or gap is None:
            return False
        return abs(hips_x - foot_x) / body.torso > max(0.2, 0.35 * gap)

    def _held_out(self, body: Body, lift: float) -> bool:
        """A straight leg swung far out barely rises, but the weight is plainly over the other foot."""
        reach, support = (body.apart(side.ankle, side.hip) for side in (self._free, self._standing))
        if reach is None or support is None:
            return False
        # Standing at ease also leaves a foot out, but on the floor.
        far_out = reach + min(max(0, lift), 0.2) > 0.7
        return far_out and support < 0.35 * reach and (body.apart(*SHOULDERS) or 0) > 0.5
