"""Telling people apart from frame to frame, and steadying each one's landmarks."""

import math
from collections import deque
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from goodfellow.tales.moves.body import HIPS, SHOULDERS, Body, Joints, neck_of, torso_of
from goodfellow.tales.moves.pose import MAX_PEOPLE, Joint, Point, Pose
from goodfellow.tales.moves.recent import Recent, quantile

_TRUNK = (*SHOULDERS, *HIPS)
_FORGOTTEN_AFTER_S = 1.0
_LOST_JOINT_KEPT_S = 0.3
# Frames closer than this add cost and nothing else.
_SHORTEST_STEP_S = 1 / 65
# The middle of three frames drops a glitch. Over a longer time it would also drop the top of a jump.
_THREE_FRAMES_WITHIN_S = 0.11
# A leap takes off at about ten torsos a second. What is farther, or much larger, is someone else or a new shot.
_REACH, _REACH_A_SECOND = 0.9, 6.0
_MOST_GROWTH = 1.45


class _Sighting(NamedTuple):
    t: float
    joints: Joints
    neck: Point
    torso: float


class Person:
    """Someone who is followed from frame to frame. `body` is their latest, with its glitches smoothed out."""

    def __init__(self, first: _Sighting, *, seated: bool) -> None:
        self.first_t = first.t
        self._seated = seated
        self._seen_t: dict[Joint, float] = {}
        self._frames: deque[tuple[float, Joints]] = deque(maxlen=3)
        self._torsos: Recent[float] = Recent(0.8)
        self._tremors: Recent[float] = Recent(3.0)
        self.body = self._steadied(first)

    def follow(self, sighting: _Sighting) -> None:
        self.body = self._steadied(sighting)

    def mismatch(self, sighting: _Sighting) -> float:
        """Infinite for someone who cannot be this person."""
        body, elapsed_s = self.body, sighting.t - self.body.t
        distance = body.neck.distance_to(sighting.neck) / body.torso
        growth = abs(math.log(sighting.torso / body.torso))
        # A few joints give a poor measure of size, so that alone never parts someone who has not moved.
        resized = growth > math.log(_MOST_GROWTH) and distance > 0.4
        return (
            math.inf if resized or distance > _REACH + _REACH_A_SECOND * min(elapsed_s, 0.25) else distance + 3 * growth
        )

    def _steadied(self, sighting: _Sighting) -> Body:
        t = sighting.t
        self._seen_t |= dict.fromkeys(sighting.joints, t)
        carried = self._carried_along(sighting)
        joints = {**carried, **sighting.joints}
        self._frames.append((t, joints))
        self._torsos.add(t, (torso_of(joints) if carried else None) or sighting.torso)
        torso = quantile(self._torsos.values(), 0.5)
        if len(self._frames) == self._frames.maxlen:
            (first_t, first), (_, second), _ = self._frames
            thrice = {
                joint: (first[joint], second[joint], joints[joint])
                for joint in joints
                if joint in first and joint in second
            }
            pairs = [
                (thrice[left], thrice[right]) for left, right in (SHOULDERS, HIPS) if left in thrice and right in thrice
            ]
            if tremors := [_tremor(*pair) for pair in pairs]:
                self._tremors.add(t, sum(tremors) / len(tremors))
            if t - first_t <= _THREE_FRAMES_WITHIN_S:
                joints = joints | {joint: _middle(*points) for joint, points in thrice.items()}
        jitter = quantile(self._tremors.values() or [0.0], 0.3) / torso
        return Body(t, joints, neck_of(joints) or sighting.neck, torso, jitter, self._seated)

    def _carried_along(self, sighting: _Sighting) -> Joints:
        """A joint that has just been lost moves with the trunk."""
        last = self._frames[-1][1] if self._frames else {}
        lost = [joint for joint in last if 0 < sighting.t - self._seen_t[joint] <= _LOST_JOINT_KEPT_S]
        if not lost or not (kept := [joint for joint in _TRUNK if joint in last and joint in sighting.joints]):
            return {}
        right = fmean(sighting.joints[joint].x - last[joint].x for joint in kept)
        down = fmean(sighting.joints[joint].y - last[joint].y for joint in kept)
        return {joint: Point(last[joint].x + right, last[joint].y + down) for joint in lost}


def _tremor(left: Sequence[Point], right: Sequence[Point]) -> float:
    """How unevenly two joints of the trunk moved against each other over three frames, which a leap does not cause.

    It is scaled so that its usual low value is the standard deviation of each joint's noise.
    """
    first, second, third = (complex(*one) - complex(*other) for one, other in zip(left, right, strict=True))
    return abs(first - 2 * second + third) / 3.4


def _middle(first: Point, second: Point, third: Point) -> Point:
    return Point(_median(first.x, second.x, third.x), _median(first.y, second.y, third.y))


def _median(first: float, second: float, third: float) -> float:
    """Sorting takes thrice as long, and this runs for every joint of every frame."""
    low, high = (first, second) if first < second else (second, first)
    return low if third < low else high if third > high else third


class PersonTracker:
    def __init__(self, *, seated: bool = False) -> None:
        self._seated = seated
        self._t = -math.inf
        self.known: list[Person] = []
        """Those seen lately enough to be recognised."""

    def feed(self, poses: Sequence[Pose]) -> list[Person]:
        """Those who are in this frame."""
        if not poses or 0 <= poses[0].t - self._t < _SHORTEST_STEP_S:
            return []
        self._t = t = poses[0].t
        self.known = [person for person in self.known if 0 < t - person.body.t <= _FORGOTTEN_AFTER_S]
        strangers = dict(enumerate(filter(None, (_sighting(t, pose) for pose in poses[:MAX_PEOPLE]))))
        pairs = [(person.mismatch(seen), index, person) for index, seen in strangers.items() for person in self.known]
        present: list[Person] = []
        for mismatch, index, person in sorted(pairs, key=lambda pair: pair[0]):
            if mismatch < math.inf and index in strangers and person not in present:
                person.follow(strangers.pop(index))
                present.append(person)
        newcomers = [Person(seen, seated=self._seated) for seen in strangers.values()]
        self.known += newcomers
        return present + newcomers


def _sighting(t: float, pose: Pose) -> _Sighting | None:
    joints = pose.seen_joints()
    neck, torso = neck_of(joints), torso_of(joints)
    return _Sighting(t, joints, neck, torso) if neck and torso else None
