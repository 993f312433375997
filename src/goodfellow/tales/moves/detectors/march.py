"""Marching on the spot. Knees stand in for feet that are out of the frame."""

import numpy as np

from goodfellow.tales.moves.body import ANKLES, HIPS, KNEES, SHOULDERS, WRISTS, Body
from goodfellow.tales.moves.detectors.arms import hand_heights
from goodfellow.tales.moves.detectors.rhythm import Rhythm
from goodfellow.tales.moves.detectors.signals import Run, Stroke, StrokeFinder, beyond_jitter
from goodfellow.tales.moves.detectors.squat import Squat
from goodfellow.tales.moves.detectors.stance import Stance, sunk_from
from goodfellow.tales.moves.recent import Recent, quantile, spread


class March:
    """One leg and then the other, on the spot. Each step counts."""

    def __init__(self) -> None:
        self._stance = Stance()
        self._ways = (_HighSteps(), _LowSteps(), _Jog())

    def feed(self, body: Body) -> int:
        self._stance.add(body)
        lifts = [lift for pair in (KNEES, ANKLES) if (lift := body.above(*pair)) is not None]
        if not lifts:
            return 0
        standing = body.on_feet and (sunk_from(self._stance.tall(), body) or 0) <= Squat.DOWN
        before = self._steps()
        for way in self._ways:
            if standing:
                way.feed(body, knee=lifts[0], foot=lifts[-1])
            else:
                way.forget()
        steps = self._steps() - before
        return 0 if steps and self._stance.travelling() else steps

    def _steps(self) -> int:
        return max(way.steps for way in self._ways)


class _HighSteps:
    """Steps that can be told one by one."""

    _CLEAR_OF_THE_OTHER = 0.06

    def __init__(self) -> None:
        self._finder = StrokeFinder(0.16)
        self._run = Run(4, if_slight=7, usual_gap_s=1.3)
        self._lifts: Recent[float] = Recent(4.0)
        self._widths: Recent[float] = Recent(2.0)
        self.steps = 0

    def feed(self, body: Body, *, knee: float, foot: float) -> None:
        lift = (knee + 2 * foot) / 3
        self._lifts.add(body.t, lift)
        if (width := body.apart(*SHOULDERS)) is not None:
            self._widths.add(body.t, width)
        if (stroke := self._finder.feed(body, lift)) and not self._twisting(body.t):
            self._step(stroke)

    def forget(self) -> None:
        self._run.end()

    def _twisting(self, t: float) -> bool:
        """Twisting, punching and throwing lift the heels in turn, but only a little."""
        return spread(self._lifts.values(t - 2)) < 0.45 and spread(self._widths.values()) > 0.2

    def _step(self, stroke: Stroke) -> None:
        # A tilted camera moves level feet off zero.
        level = max(-0.15, min(0.15, quantile(self._lifts.values(), 0.5)))
        # Many children lift one leg far more than the other. So does a kick, so that takes longer to count.
        lifted = (stroke.end.value - level) * (1 if stroke.peak else -1) > max(
            self._CLEAR_OF_THE_OTHER, 0.2 * stroke.size
        )
        # All big steps are alike enough.
        self.steps += self._run.add(stroke.end.body.t, min(stroke.size, 0.5), clear=lifted)


class _LowSteps:
    """Feet that barely leave the floor. The weight still goes from leg to leg, which rocks the hips and the trunk."""

    _USUAL, _PLAIN = 0.03, 0.08
    _STEADY_WITH_ROCKING, _STEADY_ALONE = 0.68, 1.5
    # Swimming and twisting rock the legs too, but there the shoulders lead.
    _MOST_TWIST, _MOST_TILT = 0.055, 0.07

    def __init__(self) -> None:
        self._rhythm = Rhythm(slowest_hz=0.5, fastest_hz=3.4)

    @property
    def steps(self) -> int:
        return self._rhythm.strokes

    def feed(self, body: Body, *, knee: float, foot: float) -> None:
        legs_x = body.x(*ANKLES) or body.x(*KNEES) or body.neck.x
        trunk = (body.apart(*SHOULDERS), body.above(*SHOULDERS), body.above(*HIPS), (body.neck.x - legs_x) / body.torso)
        # Seen from above, a knee that comes forward seems to drop as its foot rises: the shin looks shorter.
        legs = (knee, foot, knee / 2 + foot / 2, foot - knee)
        if not (swings := self._rhythm.feed(body.t, *(measure or 0 for measure in trunk), *legs)):
            return
        width, tilt, hips, sway, *lifts = swings
        # Shoulders stay the same width, so what they seem to do is this camera's noise.
        stepping = np.max([lift.steadiness_over(1.4 * width.unrest) for lift in lifts], axis=0)
        rocking = np.sqrt(hips.steadiness * sway.steadiness)
        # The higher the steps, the less exactly they need keep time.
        height = np.minimum(np.max([lift.amplitude for lift in lifts], axis=0), self._PLAIN) / self._USUAL
        steadiness = np.maximum(np.sqrt(stepping * rocking) / self._STEADY_WITH_ROCKING, stepping / self._STEADY_ALONE)
        conviction = steadiness * height**0.25
        self._rhythm.count(conviction * (width.unrest < self._MOST_TWIST) * (tilt.amplitude < self._MOST_TILT))

    def forget(self) -> None:
        self._rhythm.forget()


class _Jog:
    """A runner's heels go up behind, out of sight. But the trunk bounces at each step, too fast and low for jumps."""

    _LEAST_BOUNCE, _MOST_BOUNCE = 0.045, 0.45
    _LEAST_LIFT = 0.1

    def __init__(self) -> None:
        self._finder = StrokeFinder(self._LEAST_BOUNCE)
        self._run = Run(4, if_slight=7, usual_gap_s=0.55)
        self._lifts: Recent[tuple[float, float]] = Recent(1.2)
        self._unit: float | None = None
        self.steps = 0

    def feed(self, body: Body, *, knee: float, foot: float) -> None:
        self._unit = self._unit or body.torso
        self._lifts.add(body.t, (knee, foot))
        if (hips_y := body.y(*HIPS)) is None:
            return
        stroke = self._finder.feed(body, -(body.neck.y + hips_y) / 2 / self._unit)
        if not stroke or not stroke.peak:
            return
        arms_in = max(hand_heights(body) or (0,)) < 0.25 and (body.apart(*WRISTS) or 0) < 1.6
        lift = max(spread(list(lifts)) for lifts in zip(*self._lifts.values(), strict=True))
        if not arms_in or stroke.size > self._MOST_BOUNCE:
            self._run.end()
        # The higher the bounce, the more plainly the legs must take turns, or it is hopping.
        elif lift > beyond_jitter(body, max(self._LEAST_LIFT, stroke.size)):
            self.steps += self._run.add(stroke.end.body.t, stroke.size)

    def forget(self) -> None:
        self._run.end()
