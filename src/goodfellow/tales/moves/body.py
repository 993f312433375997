"""One person in one frame, measured against their own size."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from goodfellow.tales.moves.pose import Joint, Point


class Side(NamedTuple):
    shoulder: Joint
    elbow: Joint
    wrist: Joint
    hip: Joint
    knee: Joint
    ankle: Joint


LEFT = Side("left_shoulder", "left_elbow", "left_wrist", "left_hip", "left_knee", "left_ankle")
RIGHT = Side("right_shoulder", "right_elbow", "right_wrist", "right_hip", "right_knee", "right_ankle")
SIDES = (LEFT, RIGHT)
SHOULDERS, ELBOWS, WRISTS, HIPS, KNEES, ANKLES = zip(LEFT, RIGHT, strict=True)
Joints = Mapping[Joint, Point]

_BONES_IN_TORSOS: Mapping[tuple[Joint, Joint], float] = {
    SHOULDERS: 0.72,
    **{(side.shoulder, side.hip): 1.0 for side in SIDES},
    **{(side.shoulder, side.elbow): 0.6 for side in SIDES},
    **{(side.elbow, side.wrist): 0.54 for side in SIDES},
    **{(side.hip, side.knee): 0.9 for side in SIDES},
    **{(side.knee, side.ankle): 0.8 for side in SIDES},
}
_SMALLEST_TORSO = 0.01


@dataclass(frozen=True)
class Body:
    """Lengths are in torsos, from shoulders to hips: about 30 cm at five years old, and 50 cm when grown."""

    t: float
    joints: Joints
    neck: Point
    torso: float
    """In frame heights."""
    jitter: float
    """How far the pose model misplaces a joint from one frame to the next, as a standard deviation."""
    seated: bool

    def x(self, *joints: Joint) -> float | None:
        """The mean of those that are seen, in frame heights from the left."""
        seen = [self.joints[joint].x for joint in joints if joint in self.joints]
        return sum(seen) / len(seen) if seen else None

    def y(self, *joints: Joint) -> float | None:
        """The mean of those that are seen, in frame heights from the top."""
        seen = [self.joints[joint].y for joint in joints if joint in self.joints]
        return sum(seen) / len(seen) if seen else None

    def lowest_y(self, *joints: Joint) -> float | None:
        return max((self.joints[joint].y for joint in joints if joint in self.joints), default=None)

    def above(self, upper: Joint, lower: Joint) -> float | None:
        if upper in self.joints and lower in self.joints:
            return (self.joints[lower].y - self.joints[upper].y) / self.torso
        return None

    def rise(self, from_y: float | None, to_y: float | None) -> float | None:
        return None if from_y is None or to_y is None else (from_y - to_y) / self.torso

    def across(self, one: Joint, other: Joint) -> float | None:
        if one in self.joints and other in self.joints:
            return (self.joints[one].x - self.joints[other].x) / self.torso
        return None

    def apart(self, one: Joint, other: Joint) -> float | None:
        return None if (across := self.across(one, other)) is None else abs(across)

    @cached_property
    def floor_y(self) -> float | None:
        """Where the lower foot is."""
        return self.lowest_y(*ANKLES)

    @cached_property
    def upright(self) -> bool:
        """Not lying, crawling or doubled over. Someone seen only from the chest up is taken to be."""
        height = self.rise(self.y(*HIPS), self.neck.y)
        return height is None or height > 0.6

    @cached_property
    def on_feet(self) -> bool:
        return self.upright and not self.seated and (self.rise(self.floor_y, self.y(*HIPS)) or 2) > 1


def neck_of(joints: Joints) -> Point | None:
    shoulders = [joints[shoulder] for shoulder in SHOULDERS if shoulder in joints]
    if not shoulders:
        return None
    one, other = shoulders[0], shoulders[-1]
    return Point((one.x + other.x) / 2, (one.y + other.y) / 2)


def torso_of(joints: Joints) -> float | None:
    """Each bone gives an estimate. One that points at the camera looks short, so the longer ones are believed."""
    sizes = sorted(
        math.dist(joints[start], joints[end]) / share
        for (start, end), share in _BONES_IN_TORSOS.items()
        if start in joints and end in joints
    )
    size = sizes[len(sizes) * 2 // 3] if sizes else 0
    return size if size > _SMALLEST_TORSO else None


def has_moved(before: Body, now: Body) -> bool:
    """Whether a body has moved by more than a statue wobbles. One joint astray may be the pose model's doing."""
    shifts = sorted(
        point.distance_to(before.joints[joint]) for joint, point in now.joints.items() if joint in before.joints
    )
    least = now.torso * (0.15 + 4 * now.jitter)
    return len(shifts) > 1 and (shifts[-2] > least or shifts[-1] > 2.5 * least)
