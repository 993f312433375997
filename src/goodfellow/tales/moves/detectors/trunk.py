"""Moves of the whole body."""

from collections import Counter

from goodfellow.tales.moves.body import HIPS, SHOULDERS, SIDES, Body, has_moved
from goodfellow.tales.moves.detectors.signals import StrokeFinder
from goodfellow.tales.moves.detectors.stance import Stance
from goodfellow.tales.moves.recent import Recent


class Twirl:
    """Front, side, back and front again. From behind, left and right change places, whichever way a mirror has them."""

    _SQUARE_ON = 0.4
    _LONGEST_S = 6.0

    def __init__(self) -> None:
        self._front: Body | None = None
        self._frames_behind = 0
        # Which way the nose pointed when side on: while turning away, and while turning back.
        self._profiles: dict[bool, float] = {}

    def feed(self, body: Body) -> int:
        if (facing := body.across(*SHOULDERS)) is None or not body.upright:
            return 0
        if abs(facing) < self._SQUARE_ON:
            self._profiles[self._frames_behind > 0] = (body.joints.get("nose", body.neck).x - body.neck.x) / body.torso
            return 0
        front = self._front if self._front and body.t - self._front.t <= self._LONGEST_S else None
        if front and facing * (front.across(*SHOULDERS) or 0) < 0:
            self._frames_behind += 1
            return 0
        turned = self._went_round()
        self._front, self._frames_behind, self._profiles = body, 0, {}
        if not (front and turned):
            return 0
        return abs(body.neck.x - front.neck.x) < 2.5 * body.torso and 0.7 < body.torso / front.torso < 1.4

    def _went_round(self) -> bool:
        """The pose model sometimes swaps left and right by mistake, but then the shoulders never narrow."""
        away, back = self._profiles.get(False, 0), self._profiles.get(True, 0)
        came_back_the_same_way = away * back > 0 and min(abs(away), abs(back)) > 0.08
        # A slow camera may catch a whirling back only once.
        enough_frames = self._frames_behind > 0 and self._frames_behind + len(self._profiles) >= 3
        return bool(self._profiles) and enough_frames and not came_back_the_same_way


class Freeze:
    """Stillness straight after a wiggle. Standing about is no freeze, nor is stopping after a walk or one gesture."""

    _STILL_S = 2.0
    _WIGGLES = 4
    _WIGGLED_WITHIN_S = 3.0
    _SETTLING_S = 1.5
    _TRUNK = ("sway", "bob", "hips")

    def __init__(self) -> None:
        self._stance = Stance()
        self._swings = {part: StrokeFinder(0.13) for part in self._TRUNK}
        self._swings |= {f"{side.wrist} {axis}": StrokeFinder(0.3) for side in SIDES for axis in "xy"}
        self._wiggles: Recent[str] = Recent(self._WIGGLED_WITHIN_S)
        self._wiggled_t: float | None = None
        self._unit: float | None = None
        self._statue: Body | None = None
        self._frames_astray = 0

    def feed(self, body: Body) -> int:
        self._stance.add(body)
        self._note_wiggles(body)
        self._frames_astray = self._frames_astray + 1 if self._statue and has_moved(self._statue, body) else 0
        if self._statue is None or self._frames_astray > 1:
            self._statue, self._frames_astray = body, 0
        if self._wiggled_t is None or self._statue.t - self._wiggled_t > self._SETTLING_S:
            return 0
        if body.t - max(self._statue.t, self._wiggled_t) < self._STILL_S:
            return 0
        self._wiggled_t = None
        return 1

    def _note_wiggles(self, body: Body) -> None:
        self._unit = self._unit or body.torso
        values = {"sway": body.neck.x / self._unit, "bob": body.neck.y / self._unit}
        if (hips_x := body.x(*HIPS)) is not None:
            values["hips"] = hips_x / self._unit
        for side in SIDES:
            across, height = body.across(side.wrist, side.shoulder), body.above(side.wrist, side.shoulder)
            if across is not None and height is not None:
                values |= {f"{side.wrist} x": across, f"{side.wrist} y": height}
        turned = [name for name, value in values.items() if self._swings[name].feed(body, value)]
        if not turned:
            return
        if self._stance.travelling():
            self._wiggles.timed.clear()
            return
        for name in turned:
            self._wiggles.add(body.t, name)
        counts = Counter(self._wiggles.values())
        both_arms = min(max(counts[f"{side.wrist} x"], counts[f"{side.wrist} y"]) for side in SIDES)
        if max(both_arms, *(counts[part] for part in self._TRUNK)) >= self._WIGGLES:
            self._wiggled_t = body.t
