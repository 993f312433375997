"""How a move is shown: a loop of key poses, which the page's figure passes through."""

from goodfellow.tales.frozen import FrozenModel

Arm = tuple[float, float]
"""The upper arm's and the forearm's angles in degrees, seen from the front: 0 hangs down, 90 points out, 180 is up."""

HANGING: Arm = (12, 8)


class KeyPose(FrozenModel):
    """The defaults are standing at ease. Knees, crouch and bend run from 0 to 1, which is as far as a body goes."""

    reach_s: float
    """How long it takes to get here from the pose before."""
    hold_s: float = 0
    left_arm: Arm = HANGING
    right_arm: Arm = HANGING
    left_knee: float = 0
    right_knee: float = 0
    legs_apart_deg: float = 3
    crouch: float = 0
    bend: float = 0
    lean_deg: float = 0
    turn_deg: float = 0
    hop: float = 0
    """How far the feet are off the floor, in body heights."""
    telling: bool = False
    """Whether this pose says most about the move. It twinkles, and is the one shown when nothing may move."""


class Demonstration(FrozenModel):
    key_poses: tuple[KeyPose, ...]


def loop(*key_poses: KeyPose) -> Demonstration:
    return Demonstration(key_poses=key_poses)


def key(reach_s: float, *, arms: Arm = HANGING, **parts: float | Arm) -> KeyPose:
    """A key pose whose arms match, unless one is named."""
    return KeyPose.model_validate({"reach_s": reach_s, "left_arm": arms, "right_arm": arms, **parts})
