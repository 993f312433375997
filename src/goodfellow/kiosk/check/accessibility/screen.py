"""What is hard to hit or to read on one screen."""

import math
import re
from collections.abc import Hashable, Iterator

from PIL.Image import Image

from goodfellow.kiosk.check.accessibility.lettering import Colour, Lettering, measure_lettering
from goodfellow.kiosk.check.accessibility.notes import LEAST_CONTRAST, LEAST_LETTER_MM, LEAST_TARGET_MM, Finding
from goodfellow.kiosk.screen.outline import Part
from goodfellow.kiosk.screen.screen import Screen
from goodfellow.kiosk.spreadsheets.grid import quoted

_MM_AN_INCH = 25.4
_FULL_HEIGHT_LETTER = re.compile(r"[가-힣A-Z\dbdfhkl]")
_A_WORD = re.compile(r"[가-힣]{2}|\w{3}")
_THINNEST_MEASURABLE_PX = 9
"""The strokes of smaller letters never reach their own colour."""
_MEASURING_SLACK = 0.97
_SHADES_ALIKE = 24
_EDGE_PX = 1.5


class ScreenInspector:
    """Looks at each thing once, however many steps show it."""

    def __init__(self, inches: float) -> None:
        self._diagonal_mm = inches * _MM_AN_INCH
        self._seen: set[Hashable] = set()

    def inspect(self, screen: Screen, screenshot: Image) -> list[Finding]:
        if screen.is_dialog:
            return []  # The system draws it, not the kiosk.
        mm_a_px = self._diagonal_mm / math.hypot(*screenshot.size)
        findings: list[Finding] = []
        for part in filter(self._is_new, screen.root.parts):
            # From pixels, a button's edges are only a guess.
            if part.clickable and not screen.guessed:
                findings += _small_target(part, mm_a_px)
            if _is_lettering(part, screen) and (lettering := measure_lettering(screenshot, part.ink)):
                findings += [*_low_contrast(part, lettering), *_small_text(part, lettering, mm_a_px)]
        return findings

    def _is_new(self, part: Part) -> bool:
        is_usable = part.enabled and all(one.enabled for one in part.ancestors())
        sight = (part.text, part.box, part.selected)
        if sight in self._seen or not is_usable or not part.box.area or _is_cut_off(part):
            return False
        self._seen.add(sight)
        return True


def _is_lettering(part: Part, screen: Screen) -> bool:
    """OCR finds a stray character or two in many a drawing."""
    return _A_WORD.search(part.text) is not None if screen.guessed else any(map(str.isalnum, part.text))


def _is_cut_off(part: Part) -> bool:
    """At the edge of a list that scrolls, only a sliver may show."""
    for panel in part.ancestors():
        ends = {"up": "top", "down": "bottom", "left": "left", "right": "right"}
        if any(abs(getattr(part.box, ends[way]) - getattr(panel.box, ends[way])) < _EDGE_PX for way in panel.scrolls):
            return True
    return False


def _small_target(part: Part, mm_a_px: float) -> Iterator[Finding]:
    width_mm, height_mm = part.box.width * mm_a_px, part.box.height * mm_a_px
    if (side_mm := min(width_mm, height_mm)) >= LEAST_TARGET_MM * _MEASURING_SLACK or _is_in_a_button(part):
        return
    label = " ".join(text.text for text in part.texts) or part.description
    detail = f"{quoted(label) if label else 'A button with no words'} is {width_mm:.1f} × {height_mm:.1f} mm."
    yield Finding("small_target", round(side_mm), LEAST_TARGET_MM / side_mm, detail, part.box)


def _is_in_a_button(part: Part) -> bool:
    """A radio button's label, or the tile around a name, takes the same touch."""
    outer = part.parent
    return (
        outer is not None
        and outer.clickable
        and sum(one.clickable for one in outer.parts) == 2
        and (part.role in ("toggle", "text", "image") and outer.parent is not None)
    )


def _low_contrast(part: Part, lettering: Lettering) -> Iterator[Finding]:
    if lettering.contrast < LEAST_CONTRAST * _MEASURING_SLACK and lettering.height_px >= _THINNEST_MEASURABLE_PX:
        colours = f"{_code(lettering.ink)} on {_code(lettering.background)}"
        key = tuple(round(shade / _SHADES_ALIKE) for shade in (*lettering.ink, *lettering.background))
        detail = f"{quoted(part.text)} is {colours}, {lettering.contrast:.1f} to 1."
        yield Finding("low_contrast", key, LEAST_CONTRAST / lettering.contrast, detail, lettering.place)


def _small_text(part: Part, lettering: Lettering, mm_a_px: float) -> Iterator[Finding]:
    height_mm = lettering.height_px * mm_a_px
    if height_mm < LEAST_LETTER_MM * _MEASURING_SLACK and _FULL_HEIGHT_LETTER.search(part.text):
        detail = f"{quoted(part.text)} is {height_mm:.1f} mm high."
        yield Finding("small_text", round(height_mm), LEAST_LETTER_MM / height_mm, detail, lettering.place)


def _code(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"
