"""How the puppet stands."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal

import numpy as np

Way = tuple[float, float, float]
"""Outwards, downwards and forwards."""
Limb = tuple[Way, Way]
Face = Literal["smiling", "laughing", "asleep"]

LEG_BONE = 12.6

_HANGING: Limb = ((0.55, 1, 0), (0.35, 1, 0.3))
_STRAIGHT: Limb = ((0.08, 1, 0), (0.04, 1, 0))
_RAISED: Limb = ((1, -0.35, 0.25), (0.8, -1, 0.25))
_OUT: Limb = ((1, 0.1, 0), (1, -0.15, 0.1))
_KNEE_UP: Limb = ((0.25, 0.35, 1), (0, 1, -0.25))
_BEHIND: Limb = ((0.1, 1, -0.6), (0, 0.25, -1))


@dataclass(frozen=True)
class Pose:
    """Of each pair, the first is on the viewer's left when the puppet faces them."""

    arms: tuple[Limb, Limb] = (_HANGING, _HANGING)
    legs: tuple[Limb, Limb] = (_STRAIGHT, _STRAIGHT)
    yaw: float = -22
    lean: float = 0
    roll: float = 0
    head_yaw: float = 0
    head_nod: float = 0
    head_roll: float = 0
    wind: float = 0
    """From 0 to 1, how far a cape or a tail streams out behind."""
    face: Face = "smiling"

    def sag(self) -> float:
        """How much nearer the ground bent knees bring the hips."""
        return LEG_BONE * (2 - max(sum(way[1] / float(np.linalg.norm(way)) for way in leg) for leg in self.legs))

    def hem(self, length: float) -> float:
        """How far below the hips a garment hangs. It rides up on raised knees."""
        return min(length, 3 + 16 * max(thigh[1] for thigh, _ in self.legs) ** 2)


POSES = {
    "standing": Pose(head_roll=3),
    "waving": Pose((_RAISED, _HANGING), roll=2, head_roll=5, face="laughing"),
    "walking": Pose(
        (((0.4, 1, 0.7), (0.1, 0.4, 1)), ((0.5, 1, -0.7), (0.3, 1, -0.3))),
        (((0.05, 1, -0.3), (0, 1, -0.6)), ((0.05, 1, 0.55), (0, 1, 0.3))),
        yaw=-52,
        lean=3,
        head_yaw=20,
        wind=0.3,
    ),
    "running": Pose(
        (((0.4, 0.5, 1), (0, -0.5, 1)), ((0.5, 0.5, -1), (0.2, 1, -0.2))),
        (_BEHIND, ((0.05, 0.5, 1), (0, 1, 0.3))),
        yaw=-58,
        lean=13,
        head_yaw=24,
        head_nod=-10,
        wind=1,
        face="laughing",
    ),
    "jumping": Pose(
        (_RAISED, _RAISED),
        (((0.7, 1, 0.4), (0.3, 0.8, -0.8)), ((0.6, 1, 0), (0.9, 1, -0.4))),
        yaw=-14,
        roll=-5,
        head_nod=-8,
        wind=0.7,
        face="laughing",
    ),
    "dancing": Pose(
        (_RAISED, ((1, 0.5, 0), (1, 0, 0.3))),
        (((-0.15, 1, 0), (-0.15, 1, 0)), ((0.8, 0.9, 0.4), (0.6, 1, -0.5))),
        roll=-8,
        head_roll=13,
        wind=0.5,
        face="laughing",
    ),
    "balancing": Pose((_OUT, _OUT), (_STRAIGHT, ((0.8, 0.6, 0.5), (-0.5, 1, -0.3))), yaw=-12, roll=-4, head_roll=6),
    "reaching": Pose(
        (((0.9, -0.6, 0.7), (0.6, -1, 0.6)), ((0.8, 0.7, -0.3), (0.8, 0.5, 0))),
        (_STRAIGHT, ((0.1, 1, -0.3), (0, 1, -0.9))),
        yaw=-34,
        lean=4,
        head_nod=-18,
    ),
    "marching": Pose(
        (((0.5, 0.5, 1), (0.2, -0.7, 1)), ((0.6, 1, -0.6), (0.3, 1, 0))),
        (_STRAIGHT, _KNEE_UP),
        yaw=-42,
        lean=-3,
        head_yaw=14,
        face="laughing",
    ),
    "pointing": Pose((((0.7, 0, 0.8), (0.7, -0.25, 0.8)), ((1, 0.8, -0.3), (-0.6, 1, 0.3))), yaw=-34, head_roll=4),
    "crouching": Pose(
        (((0.4, 0.7, 1), (0, 0.3, 1)),) * 2,
        (((0.4, 0.15, 1), (0, 1, -0.9)),) * 2,
        yaw=-42,
        lean=18,
        head_yaw=12,
        head_nod=-12,
    ),
    "sitting": Pose((((0.5, 1, 0.4), (0, 0.5, 1)),) * 2, (((0.3, 0.1, 1), (0.2, 0.15, 1)),) * 2, yaw=-42, head_yaw=16),
    "riding": Pose(
        (((0.4, 0.8, 0.8), (0, 0.2, 1)), _RAISED),
        (((0.2, 0.3, 1), (0.1, 1, 0.2)),) * 2,
        yaw=-58,
        head_yaw=28,
        wind=0.5,
        face="laughing",
    ),
    "flying": Pose(
        (((0.8, -0.5, 0.8), (0.7, -0.7, 0.8)), ((1, 0.2, -0.3), (1, 0, -0.3))),
        (((0.1, 1, -0.1), (0, 1, -0.3)), ((0.1, 1, 0.2), (0, 0.7, -1))),
        yaw=-52,
        lean=48,
        head_yaw=20,
        head_nod=-36,
        wind=0.6,
        face="laughing",
    ),
    "swimming": Pose(
        (((1, 0, 0.7), (0.8, -0.3, 1)), _OUT), (_BEHIND, _STRAIGHT), yaw=-46, lean=40, head_yaw=14, head_nod=-32
    ),
    "sleeping": Pose(
        (((0.2, 1, 0.8), (-0.8, -0.4, 0.6)),) * 2,
        (((0.1, 0.1, 1), (0.05, 0.2, 1)),) * 2,
        yaw=-42,
        lean=-10,
        head_yaw=18,
        head_nod=14,
        head_roll=17,
        face="asleep",
    ),
}


def between(one: Pose, other: Pose, share: float) -> Pose:
    mixed: dict[str, Any] = {
        name: _frozen((1 - share) * np.array(getattr(one, name)) + share * np.array(getattr(other, name)))
        for name in (part.name for part in fields(Pose))
        if name != "face"
    }
    return replace(one if share < 0.5 else other, **mixed)


def _frozen(values: Any) -> Any:
    return tuple(map(_frozen, values)) if np.ndim(values) else float(values)
