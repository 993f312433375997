"""Bowing, and reaching for the toes."""

import math
from operator import attrgetter
from typing import NamedTuple

from goodfellow.tales.moves.body import ANKLES, HIPS, KNEES, SHOULDERS, Body
from goodfellow.tales.moves.detectors.arms import hand_heights
from goodfellow.tales.moves.detectors.signals import Hold, beyond_jitter
from goodfellow.tales.moves.detectors.stance import Stance

_DEEP, _DOWN, _SLIGHT, _UP = 1.0, 0.55, 0.35, 0.25
_LONGEST_BOW_S = 4.0


class _Dip(NamedTuple):
    """How far each part is below where it stood."""

    head: float
    neck: float
    hips: float | None
    crouched: bool


class Bend:
    """The head goes down and the body folds, where a squat would carry it down upright.

    A plain fold counts at once. A slight or doubtful one counts as the head comes up, if nothing else was going on.
    """

    def __init__(self) -> None:
        self._stance = Stance()
        self._hold = Hold(0.09)
        self._up_t = -math.inf
        self._dips: list[_Dip] = []
        self._only_bowing = False

    def feed(self, body: Body) -> int:
        self._stance.add(body)
        tall = self._stance.tall()
        dip = _dip(tall, body)
        down = (tall.upright and _folded(tall, body, dip)) or _doubled_over(body)
        up = dip.head < _UP and body.upright
        made = self._hold.feed(body.t, held=down, let_go=up)
        if up:
            made |= self._only_bowing and _bowed(self._dips, beyond_jitter(body, _SLIGHT))
            self._up_t, self._dips, self._only_bowing = body.t, [], True
        elif self._only_bowing:
            self._dips.append(dip)
            self._only_bowing = not made and _composed(tall, body) and body.t - self._up_t < _LONGEST_BOW_S
        return made


def _dip(tall: Body, body: Body) -> _Dip:
    neck = (body.neck.y - tall.neck.y) / tall.torso
    head = tall.rise(body.y("nose"), tall.y("nose")) or 1.3 * neck
    crouched = (body.rise(body.y(*KNEES), body.y(*HIPS)) or 1) < 0.35
    return _Dip(head, neck, tall.rise(body.y(*HIPS), tall.y(*HIPS)), crouched)


def _folded(tall: Body, body: Body, dip: _Dip) -> bool:
    # Tipping forward brings the nose down towards the shoulders.
    tipped = dip.head - dip.neck > max(0.2, 0.28 * (tall.rise(tall.neck.y, tall.y("nose")) or 0))
    if dip.hips is None:
        # At a table there is no squatting to tell it from, and the head soon leaves the frame.
        folded, least = body.seated or tipped, 0.7 * _DOWN if body.seated else _DOWN
    else:
        head_led = (tipped or dip.head > _DEEP) and dip.head - dip.hips > 0.3 and not dip.crouched
        folded = abs(dip.hips) < 0.4 * dip.head or head_led
        # Leaning sideways, throwing and kicking also bring the head down.
        least = _DEEP if _lopsided(body) else _DOWN
    return folded and dip.head > least and dip.neck > 0.4 * least


def _bowed(dips: list[_Dip], least: float) -> bool:
    """Judged near its lowest, since a squat also begins by leaning. The very lowest frame may be a glitch."""
    if len(dips) < 2:
        return False
    low = sorted(dips, key=attrgetter("head"))[-2]
    head_led = low.hips is not None and low.hips < 0.6 * low.head and 0.4 * low.head < low.neck < 0.88 * low.head
    return low.head > least and head_led and not low.crouched


def _lopsided(body: Body) -> bool:
    return max(abs(body.above(*pair) or 0) for pair in (SHOULDERS, ANKLES)) > 0.3


def _composed(tall: Body, body: Body) -> bool:
    """Hands down, shoulders square, and feet where they stood."""
    stepped = abs(tall.rise(body.floor_y, tall.floor_y) or 0) > 0.2 or abs(body.neck.x - tall.neck.x) > 0.3 * tall.torso
    square = (body.apart(*SHOULDERS) or 0) > 0.75 * (tall.apart(*SHOULDERS) or 0) and not _lopsided(body)
    return square and not stepped and max(hand_heights(body) or (0,)) < -0.2


def _doubled_over(body: Body) -> bool:
    """An eager child is already down when Puck stops talking, and so was never seen standing tall."""
    hips_y = body.y(*HIPS)
    return (body.rise(body.floor_y, hips_y) or 0) > 1.3 and (body.rise(hips_y, body.neck.y) or 0) < 0.3
