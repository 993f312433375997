"""A browser's own alert or confirm box. It is in neither the page's DOM nor its screenshot, so it is drawn here."""

import textwrap

from PIL import Image, ImageDraw, ImageFont

from goodfellow.core.assets import asset
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.tree import Node

ACCEPT = "OK"
_DISMISS = "Cancel"
_LINE_PX = 30
_FONT_PX = 18
_MAX_LINES = 10


def dialog_tree(message: str, *, can_cancel: bool, screen: Box) -> Node:
    width = min(screen.width - 40, 520)
    left = (screen.width - width) / 2
    lines = _wrapped(message, width)
    words = Box(left + 20, 60, left + width - 20, 60 + len(lines) * _LINE_PX)
    buttons = []
    for place, label in enumerate([ACCEPT, _DISMISS] if can_cancel else [ACCEPT]):
        right = words.right - place * 130
        box = Box(right - 110, words.bottom + 20, right, words.bottom + 64)
        buttons.append(Node(box, "button", label, clickable=True))
    text = Node(words, "text", message, line_px=_LINE_PX)
    panel = Node(Box(left, 40, left + width, words.bottom + 84), "dialog", children=(text, *buttons))
    return Node(screen, children=(panel,))


def draw_dialog(tree: Node) -> Image.Image:
    picture = Image.new("RGB", (int(tree.box.width), int(tree.box.height)), "#555")
    draw = ImageDraw.Draw(picture)
    font = ImageFont.truetype(asset("fonts/Pretendard-Regular.otf"), _FONT_PX)
    panel = tree.children[0]
    text, *buttons = panel.children
    draw.rounded_rectangle(panel.box, 10, "white")
    for row, line in enumerate(_wrapped(text.text, panel.box.width)):
        draw.text((text.box.left, text.box.top + row * _LINE_PX), line, "black", font)
    for button in buttons:
        draw.rounded_rectangle(button.box, 8, "#1a56c4")
        draw.text(button.box.centre, button.text, "white", font, anchor="mm")
    return picture


def _wrapped(message: str, panel_width: float) -> list[str]:
    return textwrap.wrap(message, max(1, int((panel_width - 40) / _FONT_PX)), max_lines=_MAX_LINES)
