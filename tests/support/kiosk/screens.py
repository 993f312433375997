"""UI trees, laid out from a short description."""

from dataclasses import replace

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.screen.screen import read_screen
from goodfellow.kiosk.tree import Node

GAP_PX = 16


def text(words, line_px=20):
    return Node(Box(0, 0, len(words) * line_px * 0.6, line_px), "text", words)


def field(value, description=""):
    return Node(Box(0, 0, 60, 30), "field", value, description, clickable=True)


def picture(**state):
    return Node(Box(0, 0, 60, 60), "image", **state)


def button(*lines, **state):
    return replace(column(*map(text, lines)), clickable=True, **state)


def row(*nodes, **state):
    return _stacked(nodes, across=True, **state)


def column(*nodes, **state):
    return _stacked(nodes, across=False, **state)


def screen_of(*nodes, **options):
    return read_screen(Node(Box(0, 0, 1000, 1400), children=column(*nodes).children), **options)


def _stacked(nodes, *, across, **state):
    placed, offset = [], 0
    for node in nodes:
        placed.append(_moved(node, offset, 0) if across else _moved(node, 0, offset))
        offset += (node.box.width if across else node.box.height) + GAP_PX
    box = Box(0, 0, max(node.box.right for node in placed), max(node.box.bottom for node in placed))
    return Node(box, children=tuple(placed), **state)


def _moved(node, dx, dy):
    left, top, right, bottom = node.box
    children = tuple(_moved(child, dx, dy) for child in node.children)
    return replace(node, box=Box(left + dx, top + dy, right + dx, bottom + dy), children=children)
