"""Places on a screen, in the pixels that the device takes touches in."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Direction = Literal["up", "down", "left", "right"]


class Point(NamedTuple):
    x: float
    y: float


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return max(0.0, self.right - self.left)

    @property
    def height(self) -> float:
        return max(0.0, self.bottom - self.top)

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> Point:
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    def holds(self, point: Point) -> bool:
        return self.left <= point.x <= self.right and self.top <= point.y <= self.bottom

    def intersection(self, other: "Box") -> "Box":
        return Box(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def share_inside(self, other: "Box") -> float:
        """How much of this box lies in the other, from 0 to 1."""
        # Spelt out, since a screen's reading asks this of every pair of its parts.
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return across * down / self.area if across > 0 and down > 0 else 0.0

    def beside(self, other: "Box") -> bool:
        """Whether the two stand in one row."""
        return self.intersection(other).height > min(self.height, other.height) / 2

    def in_column_with(self, other: "Box") -> bool:
        return self.intersection(other).width > min(self.width, other.width) / 2

    def gap_to(self, other: "Box") -> float:
        across = max(0.0, self.left - other.right, other.left - self.right)
        down = max(0.0, self.top - other.bottom, other.top - self.bottom)
        return float((across**2 + down**2) ** 0.5)


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))
