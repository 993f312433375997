"""One person's landmarks in one camera frame."""

import math
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

Joint = Literal[
    "nose",
    "left_shoulder",
    "right_shoulder",
    "left_elbow",
    "right_elbow",
    "left_wrist",
    "right_wrist",
    "left_hip",
    "right_hip",
    "left_knee",
    "right_knee",
    "left_ankle",
    "right_ankle",
]

MAX_PEOPLE = 3
"""The most that the page reports in one frame."""

_MIN_VISIBILITY = 0.5


class Point(NamedTuple):
    """In frame heights from the top left corner, so that a distance is the same in any direction."""

    x: float
    y: float

    def distance_to(self, other: "Point") -> float:
        return math.dist(self, other)


class Pose(BaseModel):
    """A frame is a list of these, one a person. An empty room is one pose with no landmarks."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    t: float
    """Seconds on the camera's own clock."""
    aspect: Annotated[float, Field(ge=0.1, le=10)]
    """The frame's width over its height."""
    landmarks: dict[Joint, tuple[float, float, float]]
    """x and y from 0 to 1, and visibility."""
    brightness: Annotated[float, Field(ge=0, le=1)] | None = None
    """The whole frame's, from 0 for black to 1 for white."""

    def seen_joints(self) -> dict[Joint, Point]:
        """All but those that the pose model only guessed: it also places what is hidden or off the frame."""
        aspect = self.aspect
        return {
            joint: Point(x * aspect, y)
            for joint, (x, y, visibility) in self.landmarks.items()
            if visibility >= _MIN_VISIBILITY and 0 <= x <= 1 and 0 <= y <= 1
        }
