"""Shapes in space. X runs to the right, Y down and Z towards the viewer; angles are in degrees."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Shell:
    """A unit sphere or, given a waist, a cone from that radius at Y = -1 to radius 1 at Y = 1."""

    matrix: Vector
    colour: str
    pattern: str = ""
    """SVG that takes the colour's place, with X from -180 to 180 round the shell, 0 in front, and Y from -90 to 90.
    The shell is cut away where nothing is drawn."""
    waist: float | None = None


@dataclass(frozen=True, eq=False)
class Rod:
    """Round at both ends."""

    ends: Vector
    radii: tuple[float, float]
    colour: str


Solid = Shell | Rod


@dataclass(frozen=True, eq=False)
class Frame:
    """A place and a facing, in which shapes are made."""

    matrix: Vector = field(default_factory=lambda: np.eye(4))

    def at(self, place: ArrayLike) -> "Frame":
        step = np.eye(4)
        step[:3, 3] = place
        return Frame(self.matrix @ step)

    def turned(self, *, yaw: float = 0, pitch: float = 0, roll: float = 0) -> "Frame":
        """Yaw turns the front to the right, pitch bows forwards, and roll leans to the right."""
        matrix = self.matrix
        for degrees, (one, other) in ((yaw, (2, 0)), (pitch, (2, 1)), (roll, (0, 1))):
            cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
            turn = np.eye(4)
            turn[[one, one, other, other], [one, other, one, other]] = cos, -sin, sin, cos
            matrix = matrix @ turn
        return Frame(matrix)

    def mirrored(self, side: int) -> "Frame":
        return Frame(self.matrix @ np.diag([side, 1, 1, 1]))

    def ball(self, middle: ArrayLike, radii: ArrayLike, colour: str, pattern: str = "") -> Shell:
        return Shell(self.at(middle).matrix @ np.diag([*np.broadcast_to(radii, 3), 1]), colour, pattern)

    def cone(
        self, top: tuple[float, float], bottom: tuple[float, float], colour: str, pattern: str = "", depth: float = 1
    ) -> Shell:
        """Open at both ends, each of which is a height and a radius."""
        scale = np.diag([bottom[1], (bottom[0] - top[0]) / 2, bottom[1] * depth, 1])
        return Shell(self.at((0, (top[0] + bottom[0]) / 2, 0)).matrix @ scale, colour, pattern, top[1] / bottom[1])

    def tube(self, path: ArrayLike, radii: Sequence[float], colour: str) -> list[Solid]:
        points = np.column_stack([np.asarray(path, dtype=float) @ self.matrix[:3, :3].T + self.matrix[:3, 3], radii])
        for _ in range(2 if len(points) > 2 else 0):
            here, there = points[:-1], points[1:]
            cut = np.stack([0.75 * here + 0.25 * there, 0.25 * here + 0.75 * there], axis=1).reshape(-1, 4)
            points = np.vstack([points[:1], cut[1:-1], points[-1:]])
        return [Rod(np.array([one[:3], other[:3]]), (one[3], other[3]), colour) for one, other in pairwise(points)]


def bearing(around: float, down: float) -> Vector:
    """The point of a unit sphere that a pattern has at these coordinates."""
    turn, dip = np.radians([around, down])
    return np.array([np.sin(turn) * np.cos(dip), np.sin(dip), np.cos(turn) * np.cos(dip)])
