"""The ways around a menu: the arrows and scrolling that show more tabs or more items."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from goodfellow.kiosk.geometry import Box, Direction, Point, around
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.lexicon import Meaning
from goodfellow.kiosk.screen.outline import Part

Way = Literal["on", "back"]
_ARROWS: dict[Way, tuple[Meaning, ...]] = {"on": ("page_next", "down", "next"), "back": ("page_back", "up", "back")}
_DIRECTIONS: dict[Way, tuple[Direction, ...]] = {"on": ("down", "right"), "back": ("up", "left")}
_LARGEST_DOT_PX = 40
# Less than the whole panel, so that what one view cuts off, the next shows whole.
_STROKE_SHARE = 0.55


@dataclass(frozen=True)
class Scroll:
    area: Box
    towards: Direction

    @property
    def key(self) -> str:
        return f"scroll:{self.towards}:{round(self.area.left, -2)}"

    @property
    def place(self) -> Box:
        return self.area

    @property
    def is_sideways(self) -> bool:
        return self.towards in ("left", "right")

    @property
    def stroke(self) -> tuple[Point, Point]:
        """The finger moves against the direction in which more is wanted."""
        x, y = self.area.centre
        dx = self.area.width * _STROKE_SHARE / 2 * {"right": 1, "left": -1}.get(self.towards, 0)
        dy = self.area.height * _STROKE_SHARE / 2 * {"down": 1, "up": -1}.get(self.towards, 0)
        return Point(x + dx, y + dy), Point(x - dx, y - dy)


Move = Control | Scroll


def scrolls_around(parts: Sequence[Part], way: Way, *, guessed: bool) -> list[Scroll]:
    """How to scroll the panel that holds these parts. A guessed tree does not know what scrolls, so try it."""
    if not parts:
        return []
    if guessed:
        area = around(part.box for part in parts)
        is_strip = (
            len(parts) > 2 and all(part.box.beside(parts[0].box) for part in parts) and area.width > area.height * 6
        )
        return [Scroll(area, _DIRECTIONS[way][is_strip])]
    holders = Counter(panel for part in parts for panel in part.ancestors() if panel.scrolls)
    panels = [panel for panel, held in holders.items() if held * 2 >= len(parts)]
    content = around(part.box for part in parts)
    return [
        Scroll(panel.box, direction)
        for panel in panels
        for direction in _DIRECTIONS[way]
        if direction in panel.scrolls and _may_hide_more(content, panel.box, direction)
    ]


def any_scrolls(root: Part, way: Way, *, guessed: bool) -> list[Scroll]:
    """How to scroll whatever can go up or down, the largest panel first, and then a page that is too wide."""
    direction, sideways = _DIRECTIONS[way]
    panels = [root] if guessed else [part for part in root.parts if direction in part.scrolls]
    scrolls = [Scroll(panel.box, direction) for panel in sorted(panels, key=lambda panel: -panel.box.area)]
    return [*scrolls, Scroll(root.box, sideways)] if sideways in root.scrolls and not guessed else scrolls


def page_numbers(controls: Sequence[Control], way: Way) -> list[Control]:
    numbered = [control for control in controls if control.sure and control.label.isdigit() and not control.meaning]
    ordered = numbered if way == "on" else numbered[::-1]
    here = next((place for place, control in enumerate(ordered) if control.selected), -1)
    return ordered[here + 1 :] if len(numbered) > 1 and "0" not in [control.label for control in numbered] else []


def page_dots(controls: Sequence[Control], way: Way, *, under: Box) -> list[Control]:
    """The dot beside the lit one. Those above the items belong to an advert."""
    small = [control for control in controls if control.sure and control.box.height <= _LARGEST_DOT_PX]
    dots = [dot for dot in small if dot.meaning in (None, "aside") and not dot.part.texts and dot.box.top >= under.top]
    lit = next((dot for dot in dots if dot.selected), None)
    row = [dot for dot in dots if lit and dot.part.parent is lit.part.parent][:: 1 if way == "on" else -1]
    return row[row.index(lit) + 1 :][:1] if lit else []


def arrows(controls: Sequence[Control], way: Way, *, tabs: Sequence[Control], for_tabs: bool) -> list[Control]:
    """The arrows that page the tabs, which stand in line with them, or else those that page the items."""
    opposites = [control for control in controls if control.meaning in _ARROWS["back" if way == "on" else "on"]]

    same = [control for control in controls if control.meaning in _ARROWS[way]]

    def is_arrow(control: Control) -> bool:
        if control.meaning not in ("next", "back"):
            return True
        # Those two words turn pages only as icons, or beside an opposite of their own size that has no nearer partner.
        is_icon = not any(text.phrase.words for text in control.part.texts)
        return (is_icon and control.meaning == "next") or any(_are_a_pair(control, other, same) for other in opposites)

    return [
        control
        for control in controls
        if control.meaning in _ARROWS[way] and control.enabled and is_arrow(control)
        if _is_in_line(control, tabs) == for_tabs
    ]


def _are_a_pair(control: Control, opposite: Control, rivals: Sequence[Control]) -> bool:
    a, b = control.part.box, opposite.part.box
    nearest = min(
        (rival for rival in rivals if rival.part.box.beside(b)),
        key=lambda rival: rival.part.box.gap_to(b),
        default=None,
    )
    return nearest is control and max(a.width, b.width) <= min(a.width, b.width) * 2


def _may_hide_more(content: Box, panel: Box, direction: Direction) -> bool:
    """A page that is a little too wide scrolls sideways with nothing to show."""
    if direction == "right":
        return panel.right - content.right < panel.width * 0.05
    return direction != "left" or content.left - panel.left < panel.width * 0.05


def _is_in_line(arrow: Control, tabs: Sequence[Control]) -> bool:
    beside = sum(arrow.part.box.beside(tab.part.box) for tab in tabs)
    under = sum(arrow.part.box.in_column_with(tab.part.box) for tab in tabs)
    is_close = any(arrow.box.gap_to(tab.part.box) < tab.part.box.height * 3 for tab in tabs)
    return beside >= min(2, len(tabs) or 1) or (under >= 2 and is_close)
