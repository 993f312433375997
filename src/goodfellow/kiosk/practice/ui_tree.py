"""A window as a UI tree, with no more in it than Android would tell."""

from goodfellow.kiosk.geometry import Box, Direction
from goodfellow.kiosk.practice.boxes import in_pixels
from goodfellow.kiosk.practice.traits import Traits
from goodfellow.kiosk.practice.widgets import Widget
from goodfellow.kiosk.tree import Node, Role

_HINTS: dict[Role, str] = {"group": "container", "text": "tv_text", "image": "iv_image", "button": "btn"}


def tree_of(window: Widget, traits: Traits) -> Node:
    return Node(Box(0, 0, *traits.size_px), children=_nodes((window,), window.box, traits))


def _nodes(widgets: tuple[Widget, ...], within: Box, traits: Traits) -> tuple[Node, ...]:
    nodes = (_node(widget, widget.box.intersection(within), traits) for widget in widgets if widget.listed)
    return tuple(node for node in nodes if node.box.area)


def _node(widget: Widget, shown: Box, traits: Traits) -> Node:
    return Node(
        box=in_pixels(shown, traits.px_per_dp),
        role=widget.role,
        text=widget.text,
        description=widget.description,
        hint=_HINTS.get(widget.role, "") if traits.hints else "",
        clickable=widget.action is not None,
        enabled=widget.enabled or not traits.reports_states,
        selected=widget.selected and traits.reports_states,
        scrolls=_directions(widget),
        choices=widget.choices,
        children=_nodes(widget.children, shown, traits) if shown.area else (),
    )


def _directions(widget: Widget) -> frozenset[Direction]:
    if widget.scroll is None:
        return frozenset()
    return frozenset(("left", "right") if widget.scroll.sideways else ("up", "down"))
