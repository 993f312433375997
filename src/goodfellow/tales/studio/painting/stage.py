"""Where figures can go in a painted setting: on the ground, on the water or in the air."""

from collections.abc import Callable
from dataclasses import dataclass

from goodfellow.tales.studio.painting.easel import Box, Easel

FLOOR = 632
"""Nothing stands lower than this: the bottom fifth is kept for captions."""


@dataclass(frozen=True)
class Stage:
    ground: Box | None
    """Where feet may stand."""
    water: Box | None = None
    """The surface, where things float."""
    air: Box = (110, 190, 1170, 470)
    medium: str = "air"
    """What fills the picture: "air", "water" or "space"."""
    grassy: bool = False
    foreground: Callable[[], None] | None = None
    """Paints what is nearer than the figures."""


def strip(easel: Easel, start: float, end: float, top: float = 545, bottom: float = FLOOR) -> Box:
    left, right = sorted((easel.x(start), easel.x(end)))
    return left, top, right, bottom
