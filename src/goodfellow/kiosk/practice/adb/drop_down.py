"""The list that Android opens for a select, as a window of its own."""

from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

from goodfellow.core.assets import asset
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.tree import Node

_TALLEST_ROW_PX = 64


@dataclass(frozen=True)
class DropDown:
    select: Node
    screen: Box

    @property
    def window(self) -> Node:
        row_px = min(_TALLEST_ROW_PX, self.screen.height * 0.9 / len(self.select.choices))
        top = self.screen.centre.y - row_px * len(self.select.choices) / 2
        left, right = self.screen.width * 0.15, self.screen.width * 0.85
        rows = tuple(
            Node(
                Box(left, top + place * row_px, right, top + (place + 1) * row_px),
                "toggle",
                choice,
                clickable=True,
                selected=choice == self.select.text,
            )
            for place, choice in enumerate(self.select.choices)
        )
        return Node(Box(left, top, right, rows[-1].box.bottom), children=rows)

    def drawn_over(self, picture: Image.Image) -> Image.Image:
        picture = picture.point(lambda level: level // 2)
        draw, window = ImageDraw.Draw(picture), self.window
        font = ImageFont.truetype(asset("fonts/Pretendard-Regular.otf"), max(1, window.children[0].box.height * 0.4))
        draw.rectangle(window.box, "white")
        for row in window.children:
            draw.text(row.box.centre, row.text, "#1a56c4" if row.selected else "black", font, anchor="mm")
        return picture
