"""The screenshot as a model is shown it, and the way between its coordinates and the device's."""

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.policies.vision.reply import SCALE
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.screen import Screen

_MOST_ELEMENTS = 99
_MARK_COLOUR = "#c4006e"
_NUMBERS_DOWN_THE_PICTURE = 70
_FAINTEST_CONTRAST = 8


def elements_of(screen: Screen) -> list[Control]:
    """What can be touched, in reading order. The first is number 1."""
    entries = [entry.touch for entry in screen.cards]
    by_part = {control.part: control for control in (*screen.all_controls, *screen.tabs, *entries) if control.enabled}
    # A card's name is no second element beside the card.
    outer = {(one.label, part) for one in by_part.values() for part in one.part.parts[1:]}
    distinct = [one for one in by_part.values() if not one.label or (one.label, one.part) not in outer]
    return sorted(distinct, key=lambda one: (one.part.box.top, one.part.box.left))[:_MOST_ELEMENTS]


def prepared(screenshot: Image.Image, screen: Box, elements: Sequence[Control], longest_side_px: int) -> Image.Image:
    """The whole frame is scaled, never padded or cropped, so a share of it is the same share of the screen."""
    image = screenshot.convert("RGB")
    image.thumbnail((longest_side_px, longest_side_px), Image.Resampling.BICUBIC)
    across, down = image.width / screen.width, image.height / screen.height
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(max(12, max(image.size) // _NUMBERS_DOWN_THE_PICTURE))
    for number, element in enumerate(elements, 1):
        left, top, right, bottom = element.part.box.intersection(screen)
        corner = (left * across, top * down)
        draw.rectangle((*corner, max(left, right) * across, max(top, bottom) * down), outline=_MARK_COLOUR, width=2)
        size = Box(*draw.textbbox((0, 0), str(number), font, anchor="lt"))
        tag = Box(*corner, corner[0] + size.right + 4, corner[1] + size.bottom + 4)
        words = [text.ink for text in element.part.texts]
        if any(ink.left * across < tag.right and ink.top * down < tag.bottom for ink in words):
            raised = max(0, tag.top - tag.height)  # So that it hides no letter.
            tag = tag._replace(top=raised, bottom=raised + tag.height)
        draw.rectangle(tag, fill=_MARK_COLOUR)
        draw.text((tag.left + 2, tag.top + 2), str(number), "white", font, anchor="lt")
    return image


def on_screen(box_2d: Sequence[float], screen: Box) -> Box:
    """Nothing is rounded, and corners that were given the wrong way round are put right."""
    top, bottom = sorted(y * screen.height / SCALE for y in box_2d[0::2])
    left, right = sorted(x * screen.width / SCALE for x in box_2d[1::2])
    return Box(left, top, right, bottom)


def is_blank(screenshot: Image.Image) -> bool:
    shades = [shade for shade, pixels in enumerate(screenshot.convert("L").histogram()) if pixels]
    return shades[-1] - shades[0] < _FAINTEST_CONTRAST
