"""Builds the tree: puts leaves, pictures and shapes inside one another, and gives each shape its role."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from goodfellow.kiosk.geometry import Box, around
from goodfellow.kiosk.screen.pixels.glyphs import TICK
from goodfellow.kiosk.screen.pixels.raster import Array, blobs, bounds, commonest, distance, grown, opened, window
from goodfellow.kiosk.screen.pixels.selection import with_selection
from goodfellow.kiosk.screen.pixels.shapes import BORDER, Layout, Shape
from goodfellow.kiosk.tree import Node

SMALLEST_PICTURE_PX = 26
FLUSH_PX = 5


def build_tree(rgb: Array, layout: Layout, leaves: list[Node], area: Box) -> tuple[Node, ...]:
    """The nodes directly in an area of the screen."""
    shapes = [shape for shape in layout.shapes if shape.box.share_inside(area) > 0.9]
    shapes = [shape for shape in shapes if shape.box.area < 0.93 * area.area]
    pictures = [Node(box, "image") for box in _pictures(layout, leaves) if box.share_inside(area) > 0.9]
    builder = _Builder(rgb, _rules(layout))
    return builder.children(area, shapes, leaves + pictures)


def _pictures(layout: Layout, leaves: list[Node]) -> list[Box]:
    drawn = layout.drawn & (layout.owner != BORDER)
    for leaf in leaves:
        drawn[window(grown(leaf.box, 2))] = False
    photos = [shape.box for shape in layout.shapes if shape.is_photo]
    boxes = sorted(blobs(opened(drawn, 5, 5))[1].values(), key=lambda box: -box.area)
    pictures: list[Box] = []
    for box in boxes:
        if min(box.width, box.height) >= SMALLEST_PICTURE_PX and all(
            box.share_inside(p) < 0.7 for p in photos + pictures
        ):
            pictures.append(box)
    return pictures


def _rules(layout: Layout) -> list[Box]:
    """Thin level lines that belong to no shape, top first."""
    drawn = layout.drawn & (layout.owner != BORDER)
    lines = blobs(opened(drawn & ~opened(drawn, 1, 7), 61, 1))[1].values()
    return sorted((line for line in lines if line.height <= 6), key=lambda line: line.top)


class _Builder:
    def __init__(self, rgb: Array, rules: list[Box]) -> None:
        self._rgb = rgb
        self._screen = bounds(rgb)
        self._rules = rules

    def children(self, parent: Box, shapes: list[Shape], leaves: list[Node]) -> tuple[Node, ...]:
        nodes = []
        while shapes:
            shape, reach = shapes[0], grown(shapes[0].box, 2)
            inner = [other for other in shapes[1:] if other.box.share_inside(reach) > 0.85]
            shapes = [other for other in shapes[1:] if other not in inner]
            held = [leaf for leaf in leaves if leaf.box.share_inside(reach) > 0.75]
            leaves = [leaf for leaf in leaves if leaf not in held]
            if node := self._node(shape, parent, self.children(shape.box, inner, held)):
                nodes.append(node)
        nodes = with_selection(self._rgb, parent, nodes + leaves)
        return in_reading_order(self._in_rows(parent, nodes))

    def _node(self, shape: Shape, parent: Box, children: tuple[Node, ...]) -> Node | None:
        box = shape.box
        texts = [child.text for child in children if child.text]
        if shape.is_photo and not self._is_labelled_plate(box, children):
            return Node(box, "image", children=tuple(child for child in children if child.role != "image"))
        if len(children) == 1 and children[0].clickable and children[0].box.area > box.area / 3:
            return replace(children[0], box=box)
        if not children:
            return Node(box) if min(box.width, box.height) > 2 * SMALLEST_PICTURE_PX else None
        if texts == [TICK] and box.height < 4 * children[-1].box.height and 0.8 < box.width / box.height < 1.25:
            return Node(box, "toggle", clickable=True, selected=True)
        is_pale = shape.fill.min() > 225
        if (
            len(children) == 1
            and texts
            and texts[0].isdecimal()
            and is_pale
            and box.height < 5 * children[0].box.height
        ):
            return Node(box, "field", texts[0], clickable=True)
        if self._looks_pressable(shape, parent, children):
            return Node(
                box, "button", clickable=True, hint=" ".join(c.hint for c in children if c.hint), children=children
            )
        return Node(box, children=children)

    def _is_labelled_plate(self, box: Box, children: tuple[Node, ...]) -> bool:
        """A textured button: one label, large for its plate and in the middle of it."""
        labels = [child.box for child in children if child.text]
        return len(labels) == 1 and labels[0].height > box.height / 4 and _is_centred(labels[0], box)

    def _looks_pressable(self, shape: Shape, parent: Box, children: tuple[Node, ...]) -> bool:
        box = shape.box
        labels = [child.box for child in children if child.text or child.hint]
        if any(child.children or child.role in ("group", "field") for child in children):
            # A button may carry one icon on a plate of its own, or a badge.
            plates = [child for child in children if child.role != "text"]
            if len(plates) > 1 or shape.fill.min() > 225 or not labels or plates[0].box.width > box.width / 2:
                return False
        if len(labels) > 3 or box.area > self._screen.area / 6 or {"+", "-"} <= {child.text for child in children}:
            return False
        if not labels:
            return max(box.width, box.height) < 0.12 * min(self._screen.width, self._screen.height)
        if any(child.role == "image" and child.box.area > box.area / 4 for child in children):
            return False
        is_band = box.width > parent.width - 2 * FLUSH_PX
        if not is_band:
            return True
        is_heading = box.top < parent.top + FLUSH_PX and box.width > self._screen.width / 2
        stands_out = distance(shape.fill, commonest(self._rgb[window(parent)])) > 60
        fits = _is_centred(around(labels), box) or box.width < self._screen.width / 3
        return bool(len(labels) == 1 and stands_out and fits and not is_heading)

    def _in_rows(self, parent: Box, nodes: list[Node]) -> list[Node]:
        """Groups what lies between separator lines."""
        rules = [
            rule
            for rule in self._rules
            if rule.share_inside(parent) > 0.9
            and rule.width > parent.width / 4
            and not any(rule.share_inside(grown(node.box, 4)) > 0.5 for node in nodes)
        ]
        while rules:
            alike = [rule for rule in rules if abs(rule.left - rules[0].left) + abs(rule.right - rules[0].right) < 12]
            rules = [rule for rule in rules if rule not in alike]
            for band in _bands(alike):
                held = [node for node in nodes if node.box.share_inside(band) > 0.3]
                if len(held) > 1 and all(node.box.share_inside(grown(band, 2)) > 0.9 for node in held):
                    row = Node(band.intersection(parent), children=in_reading_order(held))
                    nodes = [row, *(node for node in nodes if node not in held)]
        return nodes


def _bands(rules: list[Box]) -> list[Box]:
    """The strips between lines, and one as tall at each end, which a list often leaves open."""
    bands = [Box(above.left, above.bottom, above.right, below.top) for above, below in pairwise(rules)]
    if bands:
        first, last = bands[0], bands[-1]
        bands.append(first._replace(top=rules[0].top - first.height, bottom=rules[0].top))
        bands.append(last._replace(top=rules[-1].bottom, bottom=rules[-1].bottom + last.height))
    return bands


def _is_centred(label: Box, box: Box) -> bool:
    return grown(box, -0.4 * box.width, -0.35 * box.height).holds(label.centre)


def in_reading_order(nodes: Iterable[Node]) -> tuple[Node, ...]:
    """Pictures first, since text may be drawn over them; then row by row, left to right."""
    rows: list[list[Node]] = []
    for node in sorted(nodes, key=lambda node: node.box.top):
        if rows and node.box.centre.y < min(max(other.box.bottom, other.box.top + 12) for other in rows[-1]):
            rows[-1].append(node)
        else:
            rows.append([node])
    ordered = [node for row in rows for node in sorted(row, key=lambda node: node.box.left)]
    return tuple(sorted(ordered, key=lambda node: node.role != "image" or bool(node.hint)))
