"""The UI tree: what a device, or the reading of its pixels, says is on the screen."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from goodfellow.kiosk.geometry import Box, Direction

Role = Literal["group", "text", "image", "button", "toggle", "field", "select", "dialog"]


@dataclass(frozen=True, eq=False)
class Node:
    """One thing on the screen. Later siblings are drawn over earlier ones, and the root's box is the whole screen."""

    box: Box
    role: Role = "group"
    text: str = ""
    """The words drawn in this node itself, not in its children; the value of a field or select."""
    description: str = ""
    """What a screen reader would say: alt text, a content description, a placeholder."""
    hint: str = ""
    """What its developer called it: ids and class names."""
    line_px: float = 0
    """The height of one line of its text, where the device knows it."""
    heading: bool = False
    """Its developer marked the text as a heading or a name."""
    cut_line_px: float = 0
    """The height of its largest lettering that has scrolled out of view above."""
    clickable: bool = False
    enabled: bool = True
    selected: bool = False
    offsite: bool = False
    """A touch on it leads to another site, or sends a form there."""
    scrolls: frozenset[Direction] = frozenset()
    """Where more of its content may lie. A device that cannot tell names every direction that is possible."""
    choices: tuple[str, ...] = ()
    """What a select offers."""
    busy: bool = False
    """On the root: the device knows that the screen is loading or in a transition."""
    looping: bool = False
    """The device knows that it bobs, pulses or slides without end, so there is no use in waiting for it to stop."""
    children: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()
