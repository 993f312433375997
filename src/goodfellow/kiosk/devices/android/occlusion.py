"""Taking out of a dump what it lists but a person could not see or touch."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from PIL.Image import Image

from goodfellow.kiosk.devices.android.hierarchy import WEB_HINT
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.screen.pixels.popup import popup_on_dimmed_part
from goodfellow.kiosk.screen.pixels.raster import Array, grown, window
from goodfellow.kiosk.tree import Node

_FAINTEST_INK = 10
_COVERED_SHARE = 0.6
_LARGEST_CARD_SHARE = 0.25
_SCRIM_SHARE = 0.7


def uncovered(tree: Node) -> Node:
    """Without what lies under a later control, such as a bottom bar, a floating button or a sheet's scrim."""
    return _uncovered(tree, tree.box, is_web=False)


def as_pictured(tree: Node, picture: Image) -> Node | None:
    """Without the words that are not drawn and what a pop-up dims. None if the picture bears it all out."""
    rgb = np.asarray(picture)
    hidden = {node for node in tree.walk() if node.text and node.role != "field" and _is_blank(rgb, node.box)}
    seen = _without(tree, hidden.__contains__) or Node(tree.box)
    popup = popup_on_dimmed_part(rgb, [node.box for node in seen.walk() if node.text])
    if popup:
        return _in_popup(seen, grown(popup, 8))
    return seen if hidden else None


def _uncovered(node: Node, screen: Box, *, is_web: bool) -> Node:
    is_web = is_web or node.hint == WEB_HINT
    kept: list[Node] = []
    covers: list[Node] = []
    for child in reversed([_uncovered(child, screen, is_web=is_web) for child in node.children]):
        near = [cover for cover in covers if cover.box.intersection(child.box).area]
        if shown := _without(child, _is_under(near, screen, is_web=is_web)) if near else child:
            kept.append(shown)
        covers += _solid_parts(child, screen)
    return replace(node, children=tuple(reversed(kept)))


def _solid_parts(node: Node, screen: Box) -> Iterator[Node]:
    """A list may be clear and stretch under a header. So may an empty view that takes a card's touches."""
    if node.clickable and (_is_scrim(node, screen) or any(one.text or one.role == "image" for one in node.walk())):
        yield node
    elif not node.scrolls:
        for child in node.children:
            yield from _solid_parts(child, screen)


def _is_scrim(node: Node, screen: Box) -> bool:
    return node.box.area > screen.area * _SCRIM_SHARE


def _is_under(covers: list[Node], screen: Box, *, is_web: bool) -> Callable[[Node], bool]:
    def is_under(node: Node) -> bool:
        if node.children and not (node.clickable and node.box.area < screen.area * _LARGEST_CARD_SHARE):
            return False
        # A touch is aimed at the middle, so words are lost with it. A card may be touched elsewhere.
        least_share = _COVERED_SHARE if node.children else _COVERED_SHARE / 2
        # A page's order is not its stacking order: a header comes first, and stays above what scrolls under it.
        may_be_a_header = is_web and node.box.centre.y < screen.centre.y
        return any(
            cover.box.holds(node.box.centre) and node.box.share_inside(cover.box) > least_share
            for cover in covers
            if _is_scrim(cover, screen) or not may_be_a_header
        )

    return is_under


def _in_popup(tree: Node, popup: Box) -> Node:
    """What is behind a pop-up may lie within its outline too, but comes earlier in the dump."""
    inside = [node for node in tree.walk() if node.box.share_inside(popup) > 0.9]
    panels = [node for node in inside if popup.share_inside(node.box) > 0.75 and node.children]
    if panels:
        last = set(panels[-1].walk())
        return Node(tree.box, children=(next(panel for panel in panels if last <= set(panel.walk())),))
    runs: list[set[Node]] = [set()]
    for leaf in (node for node in tree.walk() if not node.children):
        if leaf in inside:
            runs[-1].add(leaf)
        elif leaf.text:
            runs.append(set())
    own = next((run for run in reversed(runs) if any(leaf.clickable for leaf in run)), max(runs, key=len))
    return _without(tree, lambda node: not node.children and node not in own) or Node(tree.box)


def _without(node: Node, is_hidden: Callable[[Node], bool]) -> Node | None:
    if is_hidden(node):
        return None
    children = tuple(kept for child in node.children if (kept := _without(child, is_hidden)))
    return None if node.children and not children and not node.text else replace(node, children=children)


def _is_blank(rgb: Array, box: Box) -> bool:
    pixels = rgb[window(box)]
    return not pixels.size or int(np.abs(pixels.astype(np.int16) - pixels[0, 0]).max()) < _FAINTEST_INK
