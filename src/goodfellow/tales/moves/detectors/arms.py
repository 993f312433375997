"""Moves of the arms. They need nothing below the chest."""

import math
from statistics import fmean

import numpy as np

from goodfellow.tales.moves.body import ELBOWS, SHOULDERS, SIDES, WRISTS, Body, Side
from goodfellow.tales.moves.detectors.rhythm import Rhythm
from goodfellow.tales.moves.detectors.signals import Hold, Run, Sample, Stroke, StrokeFinder
from goodfellow.tales.moves.detectors.stance import Stance
from goodfellow.tales.moves.recent import Recent, spread


def hand_height(body: Body, side: Side) -> float | None:
    """Over the shoulder: about -1.1 hanging and 1.1 at full stretch. A hand out of the frame is judged by its elbow."""
    if (height := body.above(side.wrist, side.shoulder)) is not None:
        return height
    elbow = body.above(side.elbow, side.shoulder)
    return None if elbow is None else 1.9 * elbow


def hand_heights(body: Body) -> tuple[float, float] | None:
    left, right = (hand_height(body, side) for side in SIDES)
    return None if left is None or right is None else (left, right)


def _meet_overhead(body: Body) -> bool:
    return min(hand_heights(body) or (0,)) > 0.45 and (body.apart(*WRISTS) or 2) < 1.1


class ArmsUp:
    """Both hands over the head, for longer than a swing or a throw takes to pass through."""

    # The eyes are about 0.4 over the shoulders.
    _HIGH, _LOW = 0.5, 0.1

    def __init__(self) -> None:
        self._hold = Hold(0.6)

    def feed(self, body: Body) -> int:
        if not (heights := hand_heights(body)):
            return self._hold.feed(body.t, held=False, let_go=False)
        over_nose = all((body.above(wrist, "nose") or 1) > 0.1 for wrist in WRISTS)
        held = body.upright and over_nose and min(heights) > self._HIGH
        return self._hold.feed(body.t, held=held, let_go=max(heights) < self._LOW)


class Wave:
    """A raised hand going from side to side, or both arms sweeping up until the hands all but meet."""

    def __init__(self) -> None:
        self._hands = [_WavingHand(side) for side in SIDES]
        self._sweep = Hold(0)
        self._run_of_sweeps = Run(2, if_slight=3, usual_gap_s=3.6)
        self._swept = 0

    def feed(self, body: Body) -> int:
        before = self._waves()
        for hand in self._hands:
            hand.feed(body)
        parted = (body.apart(*WRISTS) or 0) > 1.8
        if self._sweep.feed(body.t, held=body.upright and _meet_overhead(body), let_go=parted):
            self._swept += self._run_of_sweeps.add(body.t)
        return self._waves() - before

    def _waves(self) -> int:
        """Two hands waving together make one wave."""
        return max(self._swept, *(hand.strokes // 2 for hand in self._hands))


class _WavingHand:
    _LOWEST = -0.45
    _WIDE = 0.25
    # Arms held up in a shape tremble, so one hand up alone is sooner believed.
    _STEADY_ALONE, _STEADY_WITH_BOTH_UP = 1.0, 1.35

    def __init__(self, side: Side) -> None:
        self._side = side
        self._finder = StrokeFinder(0.13)
        self._run = Run(4, if_slight=7, usual_gap_s=0.75)
        self._plain_run = Run(3, if_slight=7, usual_gap_s=0.6)
        self._bold_strokes = self._plain_strokes = 0
        self._widths: Recent[float] = Recent(2.0)
        self._rhythm = Rhythm(slowest_hz=1.0, fastest_hz=6.0)

    @property
    def strokes(self) -> int:
        return max(self._bold_strokes, self._plain_strokes, self._rhythm.strokes)

    def feed(self, body: Body) -> None:
        side = self._side
        height, across = body.above(side.wrist, side.shoulder), body.across(side.wrist, side.shoulder)
        if height is None or across is None:
            return
        # Shoulders stay the same width, so what they seem to do is this camera's noise. A wrist's is greater.
        self._widths.add(body.t, width := body.apart(*SHOULDERS) or 0)
        stroke = self._finder.feed(body, across, noise=min(2 * spread(self._widths.values()), self._WIDE))
        if height < self._LOWEST or (body.above(side.wrist, side.elbow) or 0) < -0.05 or not self._in_the_open(body):
            self._run.end()
            self._plain_run.end()
            self._rhythm.forget()
            return
        if stroke and self._sideways(stroke):
            self._bold_strokes += self._run.add(stroke.end.body.t, stroke.size, clear=stroke.size > self._WIDE)
        if stroke and self._like_a_wiper(stroke):
            self._plain_strokes += self._plain_run.add(stroke.end.body.t, stroke.size)
        elif stroke:
            self._plain_run.end()
        # A wave from the wrist only rocks the forearm, and the elbow goes the other way.
        forearm = body.across(side.wrist, side.elbow) or across
        if swings := self._rhythm.feed(body.t, width, across, forearm):
            shoulders, *hand = swings
            steadiness = np.max([swing.steadiness_over(2.5 * shoulders.unrest) for swing in hand], axis=0)
            both_up = min(hand_heights(body) or (-1,)) > self._LOWEST
            self._rhythm.count(steadiness / (self._STEADY_WITH_BOTH_UP if both_up else self._STEADY_ALONE))

    def _in_the_open(self, body: Body) -> bool:
        """From the side, a punch or a runner's arm swing would look just like a wave."""
        return body.upright and ((body.apart(*SHOULDERS) or 0) > 0.45 or (hand_height(body, self._side) or 0) > 0.5)

    def _like_a_wiper(self, stroke: Stroke) -> bool:
        """Wide and level, with the forearm upright. That is nothing else, so two waves are enough."""
        side = self._side
        start, end = (hand_height(sample.body, side) or 0 for sample in stroke)
        upright = all((sample.body.above(side.wrist, side.elbow) or 0) > 0.25 for sample in stroke)
        return upright and stroke.size > max(self._WIDE, 1.5 * abs(end - start))

    def _sideways(self, stroke: Stroke) -> bool:
        start, end = (hand_height(sample.body, self._side) or 0 for sample in stroke)
        return stroke.size > 0.8 * abs(end - start)


class Flap:
    """Both arms out from the body, rising and falling together. Elbows alone, like a chicken's wings, will do."""

    def __init__(self) -> None:
        self._finder = StrokeFinder(0.25)
        self._run = Run(2, if_slight=3, usual_gap_s=2.0)
        self._met_t = -math.inf

    def feed(self, body: Body) -> int:
        if _meet_overhead(body):
            self._met_t = body.t
        if (
            not (wings := _wing_heights(body))
            or not (stroke := self._finder.feed(body, sum(wings) / 2))
            or not stroke.peak
        ):
            return 0
        low, high = stroke.start.body, stroke.end.body
        lifts = [top - bottom for bottom, top in zip(_wing_heights(low) or (), _wing_heights(high) or (), strict=True)]
        together = min(lifts) > 0.4 * max(lifts)
        spread = max((moment.apart(*ELBOWS) or 0) - (moment.apart(*SHOULDERS) or 0) for moment in (low, high, body))
        if together and spread > 0.65 and high.upright and self._met_t < low.t:
            return self._run.add(high.t, stroke.size, clear=stroke.size > 0.45 and min(lifts) > 0.7 * max(lifts))
        return 0


def _wing_heights(body: Body) -> tuple[float, float] | None:
    hands, (left, right) = hand_heights(body), (body.above(side.elbow, side.shoulder) for side in SIDES)
    if hands is None or left is None or right is None:
        return None
    return hands[0] / 2 + left, hands[1] / 2 + right


class Clap:
    """Hands that part and meet, level with each other, in front of someone who faces the camera."""

    # Wrists stay about 0.3 apart when palms touch.
    _TOGETHER, _ALL_BUT_TOGETHER = 0.5, 0.8

    def __init__(self) -> None:
        self._finder = StrokeFinder(0.2)
        self._run = Run(2, if_slight=3, usual_gap_s=1.6)
        self._stance = Stance()
        self._met_t: float | None = None
        self._last_gap = 0.0

    def feed(self, body: Body) -> int:
        self._stance.add(body)
        if (gap := body.across(*WRISTS)) is None:
            return 0
        # Hands that pass each other, as in folding the arms, have not parted again.
        gap = max(0, gap if (body.across(*SHOULDERS) or gap) > 0 else -gap)
        self._finder.feed(body, gap)
        # A slow camera misses the very instant, so hands that are closing fast need not be seen to touch.
        together = min(self._TOGETHER + 0.3 * max(0, self._last_gap - gap), self._ALL_BUT_TOGETHER)
        self._last_gap = gap
        # A clap counts as the hands meet, since they may not part again after the last.
        opened = self._finder.falling_from
        if not opened or opened.body.t == self._met_t or gap > min(together, 0.72 * opened.value):
            return 0
        if not _brought_together(opened.body, body) or self._stance.travelling():
            return 0
        self._met_t = opened.body.t
        if _scooped(self._stance.since(2 * opened.body.t - body.t - 0.3), opened):
            return 0
        # The first clap starts from hanging arms, and so does clasping the hands.
        return self._run.add(body.t, min(opened.value, self._ALL_BUT_TOGETHER), clear=not _hanging(opened.body))


def _hanging(body: Body) -> bool:
    return max(hand_heights(body) or (0,)) < -0.7


def _scooped(bodies: list[Body], opened: Sample) -> bool:
    """A clap comes back the way it went. A swimmer's hands go out high and come back low."""
    midway = [body for body in bodies if 0.35 < (body.apart(*WRISTS) or 0) / opened.value < 0.85]
    heights = [(body.t, fmean(hands)) for body in midway if (hands := hand_heights(body))]
    out, back = ([height for t, height in heights if (t > opened.body.t) == later] for later in (False, True))
    return bool(out and back) and fmean(out) - fmean(back) > 0.22


def _brought_together(opened: Body, met: Body) -> bool:
    before, after = hand_heights(opened), hand_heights(met)
    if not (before and after and met.upright) or min(after) < -0.75 or (met.apart(*SHOULDERS) or 0) < 0.45:
        return False
    closing = (opened.apart(*WRISTS) or 0) - (met.apart(*WRISTS) or 0)
    reaches = [[moment.across(side.wrist, side.shoulder) or 0 for moment in (opened, met)] for side in SIDES]
    if min(abs(end - start) for start, end in reaches) < 0.25 * closing:
        return False
    level = abs(before[0] - before[1]) < 0.35 and abs(after[0] - after[1]) < 0.25
    # Arms swept up overhead also bring the hands together, but by rising.
    swept = min(after) > 0.45 and min(before) < 0.35
    flat = abs(after[0] - before[0]) < min(0.6, 0.1 + 0.6 * closing)
    return level and not swept and (flat or _hanging(opened))
