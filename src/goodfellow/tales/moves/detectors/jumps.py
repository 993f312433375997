"""Moves that leave the floor. Knees stand in for feet that are out of the frame."""

from goodfellow.tales.moves.body import ANKLES, HIPS, KNEES, WRISTS, Body
from goodfellow.tales.moves.detectors.arms import hand_heights
from goodfellow.tales.moves.detectors.signals import SlightRepetitions, StrokeFinder, beyond_jitter
from goodfellow.tales.moves.detectors.stance import Stance, sunk_from
from goodfellow.tales.moves.pose import Joint
from goodfellow.tales.moves.recent import Recent, quantile, spread


class Jump:
    """The whole body rises and falls within the time of a flight, and neither foot stays down."""

    _RISE = 0.24
    _FLIGHT_S = 0.5
    _FEET_RISE, _CLEAR_FEET_RISE = 0.1, 0.25

    def __init__(self) -> None:
        self._finder = StrokeFinder(0.75 * self._RISE)
        self._stance = Stance()
        self._repetitions = SlightRepetitions(longest_gap_s=2.5)
        self._unit: float | None = None

    def feed(self, body: Body) -> int:
        self._stance.add(body)
        # Height in the frame is divided by one fixed size, or each change in the estimate would look like a leap.
        self._unit = self._unit or body.torso
        stroke = self._finder.feed(body, -body.neck.y / self._unit)
        if not stroke or not stroke.peak or body.t - stroke.end.body.t > self._FLIGHT_S:
            return 0
        top = stroke.end.body
        around = self._stance.since(top.t - self._FLIGHT_S)
        before = [moment for moment in around if moment.t < top.t]
        if (
            not before
            or not top.upright
            or (top.rise(max(moment.neck.y for moment in before), top.neck.y) or 0) < self._RISE
        ):
            return 0
        # Bobbing up out of a crouch or a bow leaves nobody taller than they stand.
        if (top.rise(self._stance.tall().neck.y, top.neck.y) or 0) < -self._FEET_RISE:
            return 0
        running_past = abs(body.neck.x - around[0].neck.x) / body.torso > 2 * (body.t - around[0].t)
        # A runner is off the floor too, but with one knee drawn up.
        striding = quantile((abs(moment.above(*KNEES) or 0) for moment in around), 0.6) > 0.3
        if (
            running_past
            or striding
            or (height := self._feet_height(top, before)) <= max(self._FEET_RISE, 3 * top.jitter)
        ):
            return 0
        # A throw also ends on tiptoe, but a jump begins by bending the knees and takes both feet up together.
        sprang = (
            max(sunk_from(self._stance.tall(), moment) or 0 for moment in before) > 0.08
            and abs(top.above(*ANKLES) or 0) < 0.2
        )
        return self._repetitions.add(top.t, clear=sprang or height > self._CLEAR_FEET_RISE)

    def _feet_height(self, top: Body, before: list[Body]) -> float:
        """How far the lower foot rose, if the hips and the head rose too."""
        for part in (HIPS, ("nose",)):
            rises = [rise for moment in before if (rise := top.rise(moment.y(*part), top.y(*part))) is not None]
            if rises and max(rises) < 0.75 * self._RISE:
                return 0
        near_top = [moment for moment in self._stance.since(top.t - 0.13) if moment.t < top.t + 0.13]
        # Straightening the knees lifts them too, so they must rise farther than feet.
        for pair, allowance in ((ANKLES, 0), (KNEES, 0.2)):
            if top.above(*pair) is None:
                continue
            floors = [y for moment in before if (y := moment.lowest_y(*pair)) is not None]
            aloft = [y for moment in near_top if (y := moment.lowest_y(*pair)) is not None]
            if floors and aloft:
                return (quantile(floors, 0.7) - min(aloft)) / top.torso - allowance
        return 0


class JumpingJack:
    """Both arms swing out and up, then down again, while the feet go apart or together."""

    _UP, _DOWN = -0.1, -0.5
    _LONGEST_UP_S = 1.6
    # Small children barely part their feet, but they bounce.
    _CLEAR_STRIDE, _SMALL_STRIDE = 0.5, 0.2

    def __init__(self) -> None:
        self._bodies: Recent[Body] = Recent(3.0)
        self._down_t: float | None = None
        self._raised = False
        self._repetitions = SlightRepetitions(longest_gap_s=2.2)

    def feed(self, body: Body) -> int:
        self._bodies.add(body.t, body)
        if not (heights := hand_heights(body)):
            return 0
        self._raised |= min(heights) > self._UP
        if sum(heights) / 2 > self._DOWN:
            return 0
        down_t, raised, self._down_t, self._raised = self._down_t, self._raised, body.t, False
        if not raised or down_t is None or body.t - down_t > self._LONGEST_UP_S:
            return 0
        swing = self._bodies.values(down_t - 0.3)
        if not (body.upright and any((moment.apart(*WRISTS) or 0) > 1.8 for moment in swing)):
            return 0
        stride, neck_ys = max(_stride(swing, ANKLES), _stride(swing, KNEES)), [moment.neck.y for moment in swing]
        clear = stride > self._CLEAR_STRIDE
        bounced = max(neck_ys) - min(neck_ys) > 0.2 * body.torso
        if not (clear or (bounced and stride > beyond_jitter(body, self._SMALL_STRIDE))):
            return 0
        return self._repetitions.add(body.t, clear=clear)


def _stride(swing: list[Body], pair: tuple[Joint, Joint]) -> float:
    """How much the gap between two legs changed, if both stayed down. A kick parts them too."""
    level = [moment for moment in swing if abs(moment.above(*pair) or 0) < 0.35]
    gaps = [gap for moment in level if (gap := moment.apart(*pair)) is not None]
    return spread(gaps) if len(gaps) > 0.8 * len(swing) else 0
