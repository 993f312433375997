"""Both hands over the head."""

from goodfellow.tales.moves.pose import Joint, Point, Pose

_NEEDED: tuple[Joint, ...] = ("nose", "left_shoulder", "right_shoulder", "left_wrist", "right_wrist")
# How far a wrist must be over its shoulder, in shoulder widths. The eyes are at about 0.6 and a straight arm at 1.3.
_MIN_LIFT = 0.7
# Longer than a glitch of the pose model, and shorter than the top of a quick, eager reach.
_HOLD_S = 0.15
# Frames that miss the pose for less than this are jitter, and do not restart the hold.
_JITTER_S = 0.15
_MIN_FRAMES = 2


class ArmsUp:
    def __init__(self) -> None:
        self._first_up_t = 0.0
        self._last_up_t = 0.0
        self._frames_up = 0

    def can_see(self, pose: Pose) -> bool:
        return _needed_points(pose) is not None

    def feed(self, pose: Pose) -> bool:
        if not _arms_are_up(pose):
            if pose.t - self._last_up_t > _JITTER_S:
                self._frames_up = 0
            return False
        if not self._frames_up:
            self._first_up_t = pose.t
        self._last_up_t = pose.t
        self._frames_up += 1
        return self._frames_up >= _MIN_FRAMES and pose.t - self._first_up_t >= _HOLD_S


def _needed_points(pose: Pose) -> list[Point] | None:
    points = [point for joint in _NEEDED if (point := pose.seen(joint))]
    return points if len(points) == len(_NEEDED) else None


def _arms_are_up(pose: Pose) -> bool:
    if (points := _needed_points(pose)) is None:
        return False
    nose, left_shoulder, right_shoulder, left_wrist, right_wrist = points
    neck = Point((left_shoulder.x + right_shoulder.x) / 2, (left_shoulder.y + right_shoulder.y) / 2)
    # Shoulders look narrow from the side, where the height of the head is the better measure of the body.
    size = max(left_shoulder.distance_to(right_shoulder), neck.distance_to(nose))
    bar_y = min(nose.y, neck.y - _MIN_LIFT * size)
    return left_wrist.y < bar_y and right_wrist.y < bar_y
