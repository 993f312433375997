"""The one model of a screen, from which come its picture, its UI tree and the effect of a touch. Boxes are in dp."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from goodfellow.kiosk.geometry import Box, Point
from goodfellow.kiosk.practice.stock import Picture
from goodfellow.kiosk.tree import Role

Action = Callable[[], None]
Align = Literal["left", "centre", "right"]


class Lettering(NamedTuple):
    rows: tuple[str, ...]
    size: float
    colour: str
    bold: bool
    align: Align


class Scroll(NamedTuple):
    key: str
    sideways: bool
    offset: float
    limit: float


@dataclass(frozen=True, eq=False, slots=True)
class Widget:
    box: Box
    role: Role = "group"
    children: tuple["Widget", ...] = ()

    fill: str | None = None
    outline: str | None = None
    radius: float = 0
    lettering: Lettering | None = None
    picture: Picture | None = None

    text: str = ""
    description: str = ""
    selected: bool = False
    choices: tuple[str, ...] = ()
    listed: bool = True
    """False for what is only paint: the UI tree leaves it out, with all that it holds."""

    action: Action | None = None
    on_text: Callable[[str], None] | None = None
    enabled: bool = True
    scroll: Scroll | None = None

    def visible(self, within: Box | None = None) -> Iterator[tuple["Widget", Box]]:
        """This widget and all inside it, in drawing order, each with the part of it that shows."""
        shown = self.box.intersection(within or self.box)
        if shown.area:
            yield self, shown
            for child in self.children:
                yield from child.visible(shown)

    def under(self, point: Point) -> list["Widget"]:
        """What a finger here touches, topmost first."""
        return [widget for widget, shown in self.visible() if shown.holds(point)][::-1]


Screen = tuple[Widget, ...]
"""Windows from back to front. Only the last takes touches or appears in the UI tree."""
