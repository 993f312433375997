"""One camera frame's landmarks, and the body that they describe."""

import math
from typing import Annotated, Literal, NamedTuple, Protocol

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

_MIN_VISIBILITY = 0.5


class Point(NamedTuple):
    """In frame heights from the top left corner, so that a distance is the same in any direction."""

    x: float
    y: float

    def distance_to(self, other: "Point") -> float:
        return math.dist(self, other)


class Pose(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    t: float
    """Seconds on the camera's own clock."""
    aspect: Annotated[float, Field(ge=0.1, le=10)]
    """The frame's width over its height."""
    landmarks: dict[Joint, tuple[float, float, float]]
    """x and y from 0 to 1, and visibility. Empty when nobody is in the frame."""

    def seen(self, joint: Joint) -> Point | None:
        """Where the joint is, unless the pose model only guessed: it also places what is hidden or off the frame."""
        x, y, visibility = self.landmarks.get(joint, (0, 0, 0))
        if visibility < _MIN_VISIBILITY or not (0 <= x <= 1 and 0 <= y <= 1):
            return None
        return Point(x * self.aspect, y)


class Detector(Protocol):
    """Watches one person for one move."""

    def can_see(self, pose: Pose) -> bool:
        """Whether the joints that the move needs are in view."""

    def feed(self, pose: Pose) -> bool:
        """Take the next frame, and say whether it completes the move."""
