"""Which of a row, column or grid of like buttons is drawn as chosen."""

from dataclasses import replace

import numpy as np

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.screen.pixels.raster import Array, commonest, distance, grown, window
from goodfellow.kiosk.tree import Node

ALIKE = 14
STANDS_OUT = 28


def with_selection(rgb: Array, parent: Box, siblings: list[Node]) -> list[Node]:
    buttons = [node for node in siblings if node.role == "button" and _is_named(node)]
    if not buttons:
        return siblings
    paper = commonest(rgb[window(parent)])
    looks = {button: _look(rgb, button.box, paper) for button in buttons}
    chosen: set[Node] = set()
    for family in _families(buttons):
        if len(family) == 1:
            chosen.update(family if _is_among_bare_labels(family[0], siblings) else ())
            continue
        for button in family:
            others = [looks[other] for other in family if other is not button]
            if _stands_out(looks[button], others, paper):
                chosen.add(button)
    return [replace(node, selected=True) if node in chosen else node for node in siblings]


def _is_named(button: Node) -> bool:
    return any(letter.isalnum() for child in button.children for letter in child.text)


def _families(buttons: list[Node]) -> list[list[Node]]:
    families: list[list[Node]] = []
    for button in buttons:
        kin = [family for family in families if any(_are_neighbours(button.box, other.box) for other in family)]
        families = [family for family in families if family not in kin]
        families.append([button, *(other for family in kin for other in family)])
    return families


def _are_neighbours(one: Box, other: Box) -> bool:
    if abs(one.height - other.height) > max(6, 0.15 * one.height):
        return False
    if one.beside(other):
        return one.gap_to(other) < 1.5 * one.height
    # Rows of choices with a heading between them are separate questions.
    return one.in_column_with(other) and abs(one.width - other.width) < 8 and one.gap_to(other) < 0.6 * one.height


def _look(rgb: Array, box: Box, paper: Array) -> Array:
    """The colours of a button's fill and of its border."""
    fill = commonest(rgb[window(grown(box, -3))])
    across_top = rgb[window(box._replace(top=box.top - 3, bottom=box.top + 4))[0], int(box.centre.x)]
    novelty = np.minimum(distance(across_top, fill), distance(across_top, paper))
    is_blend = distance(across_top, fill) + distance(across_top, paper) <= distance(fill, paper) + ALIKE
    novelty[is_blend] = 0
    return np.array([fill, across_top[novelty.argmax()] if novelty.max() > ALIKE else fill])


def _stands_out(look: Array, others: list[Array], paper: Array) -> bool:
    fill_gap, border_gap = np.min([distance(look, other) for other in others], axis=0)
    if fill_gap < ALIKE and border_gap < 2 * STANDS_OUT:
        return False
    if len(others) > 1:
        return all(distance(other[0], others[0][0]) < ALIKE for other in others)
    other = others[0]
    is_other_plain = min(distance(other[0], paper), 255 - other[0].min()) < STANDS_OUT + ALIKE
    return bool(is_other_plain and _emphasis(look, paper) > _emphasis(other, paper) + STANDS_OUT)


def _emphasis(look: Array, paper: Array) -> float:
    """Grows with contrast and with colour, in the fill more than in the border."""
    return float((distance(look, paper) + np.ptp(look, axis=1)) @ (2, 1))


def _is_among_bare_labels(button: Node, siblings: list[Node]) -> bool:
    """Tabs are often plain words, with a shape drawn only around the open one."""
    label = next(child.box for child in button.children if child.text)
    peers = [
        node.box for node in siblings if node.role == "text" and abs(node.box.height - label.height) < label.height / 3
    ]
    in_row = [peer for peer in peers if abs(peer.centre.y - label.centre.y) < label.height / 3]
    in_column = [peer for peer in peers if peer.in_column_with(button.box) and peer.width <= button.box.width]
    is_rail = len(in_column) == len(siblings) - 1
    return len(in_row) >= 2 or (
        is_rail and len(in_column) >= 2 and not any(c.isdigit() for n in siblings for c in n.text)
    )
