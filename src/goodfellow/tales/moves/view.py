"""Whether the camera can see what a move needs, and if not, what to ask of the child."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from goodfellow.tales.moves.body import ANKLES, KNEES, SHOULDERS, neck_of, torso_of
from goodfellow.tales.moves.pose import Pose

View = Literal["fine", "too_dark", "off_centre", "too_close", "too_far", "nobody"]
"""With several people in the frame, the earliest of these that fits anyone is the view."""

VIEW_ADVICE: Mapping[View, str] = {
    "too_dark": "It is too dark for me to see. Please ask a grown-up to turn on a light.",
    "off_centre": "Come to the middle of the mirror, so that I can see all of you!",
    "too_close": "Move back a little, so that I can see more of you!",
    "too_far": "You look tiny from here! Come a little closer.",
    "nobody": "I cannot see you yet. Come in front of the mirror!",
}
"""What Puck says about every view that is not fine."""

_BEST_FIRST: tuple[View, ...] = get_args(View)
_DARK = 0.12
_SMALLEST_TORSO = 0.06
_FRAMES_JUDGED = 9
# Time enough to step back from the screen unasked.
_POOR_FOR_S = 2.5


class Space(NamedTuple):
    """What must be in the frame, in torsos from the neck."""

    above: float
    beside: float
    legs: bool


class Viewfinder:
    """The usual view over the last few frames, so that one bad frame asks nothing of anyone."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._views: deque[View] = deque(maxlen=_FRAMES_JUDGED)
        self._poor_since_t: float | None = None
        self.needs_advice = False
        """Whether the view has stayed poor for long enough to speak of it."""

    @property
    def view(self) -> View:
        return max(dict.fromkeys(reversed(self._views)), key=self._views.count, default="nobody")

    def feed(self, poses: Sequence[Pose]) -> None:
        views: list[View] = [self._view_of(pose) for pose in poses]
        views += ["too_dark" for pose in poses if pose.brightness is not None and pose.brightness < _DARK]
        self._views.append(min(views, key=_BEST_FIRST.index, default="nobody"))
        if not poses or self.view == "fine":
            self._poor_since_t, self.needs_advice = None, False
        elif self._poor_since_t is None:
            self._poor_since_t = poses[0].t
        else:
            self.needs_advice = poses[0].t - self._poor_since_t >= _POOR_FOR_S

    def _view_of(self, pose: Pose) -> View:
        joints, space = pose.seen_joints(), self._space
        neck, torso = neck_of(joints), torso_of(joints)
        if not (neck and torso):
            return "too_close" if joints else "nobody"
        if torso < _SMALLEST_TORSO:
            return "too_far"
        if min(neck.x, pose.aspect - neck.x) < space.beside * torso or not all(joint in joints for joint in SHOULDERS):
            return "off_centre" if 2.4 * space.beside * torso < pose.aspect else "too_close"
        legs_seen = all(any(joint in joints for joint in pair) for pair in (KNEES, ANKLES))
        return "too_close" if neck.y < space.above * torso or (space.legs and not legs_seen) else "fine"
