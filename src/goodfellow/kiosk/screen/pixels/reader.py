"""Reads a screenshot into the same kind of tree that a DOM gives."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image

from goodfellow.core.assets import asset
from goodfellow.core.errors import InputError, SetupError
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.screen.pixels.lines import LineTracker
from goodfellow.kiosk.screen.pixels.nesting import build_tree, in_reading_order
from goodfellow.kiosk.screen.pixels.paddle import LatinReader, LineFinder, model_path
from goodfellow.kiosk.screen.pixels.popup import popup_on_dimmed_part, popup_on_dimmed_screen
from goodfellow.kiosk.screen.pixels.raster import Array, bounds, moved, window
from goodfellow.kiosk.screen.pixels.recogniser import Recogniser
from goodfellow.kiosk.screen.pixels.runs import RunFinder
from goodfellow.kiosk.screen.pixels.shapes import find_layout
from goodfellow.kiosk.screen.pixels.syllables import FONTS, SyllableMatcher
from goodfellow.kiosk.screen.pixels.tesseract import Tesseract
from goodfellow.kiosk.screen.pixels.words import WordReader
from goodfellow.kiosk.tree import Node

LONGEST_SIDE_PX = 8192
WORKING_AREA_PX = 3_000_000


def ocr_problem() -> str | None:
    """Why screens cannot be read from pixels on this machine, and the cure; None if they can."""
    try:
        model_path("det")
        model_path("rec")
        for font in FONTS:
            asset(font)
        _tesseract()
    except SetupError as error:
        return str(error)
    return None


class PixelReader:
    """Blocks while it reads, and remembers what it has read: keep one for a run, for one thread at a time."""

    def __init__(self, cache_folder: Path | None = None) -> None:
        self._cache_folder = cache_folder
        self._runs = RunFinder()
        self._last: tuple[Array, Node] | None = None

    def read(self, image: Image.Image) -> Node:
        """What is visible and uncovered. Under a pop-up that dims the screen, the root holds only a "dialog"."""
        rgb, shrink = _pixels(image)
        if not self._last or not np.array_equal(self._last[0], rgb):
            self._last = rgb, self._tree(rgb)
        return replace(_enlarged(self._last[1], shrink), box=Box(0, 0, *image.size))

    def _tree(self, rgb: Array) -> Node:
        layout = find_layout(rgb)
        popup = popup_on_dimmed_screen(rgb, layout.shapes)
        lines = self._lines.find(rgb, popup or bounds(rgb))
        popup = popup or popup_on_dimmed_part(rgb, lines)
        area = popup or bounds(rgb)
        runs = self._runs.find(rgb, layout, lines, area)
        children = build_tree(rgb, layout, self._words.read(runs), area)
        return Node(bounds(rgb), children=(Node(popup, "dialog", children=children),) if popup else children)

    def read_text(self, image: Image.Image, boxes: Sequence[Box]) -> list[list[Node]]:
        """The text in each box, top to bottom, in the screen's coordinates."""
        rgb, shrink = _pixels(image)
        areas = [Box(*(round(side / shrink) for side in box)).intersection(bounds(rgb)) for box in boxes]
        return [[_enlarged(node, shrink) for node in self._text_in(rgb, area)] for area in areas]

    def _text_in(self, rgb: Array, area: Box) -> list[Node]:
        if min(area.width, area.height) < 6:
            return []
        crop = np.ascontiguousarray(rgb[window(area)])
        lines = [moved(line, -area.left, -area.top) for line in self._lines.find(rgb, area)]
        runs = self._runs.find(crop, find_layout(crop), lines, bounds(crop))
        texts = [leaf for leaf in self._words.read(runs) if leaf.text]
        return [replace(text, box=moved(text.box, area.left, area.top)) for text in in_reading_order(texts)]

    @cached_property
    def _lines(self) -> LineTracker:
        return LineTracker(_line_finder())

    @cached_property
    def _words(self) -> WordReader:
        return WordReader(_recogniser(self._cache_folder))


@cache
def _line_finder() -> LineFinder:
    return LineFinder()


@cache
def _recogniser(cache_folder: Path | None) -> Recogniser:
    return Recogniser(LatinReader(), SyllableMatcher(cache_folder), _tesseract())


def _tesseract() -> Tesseract | None:
    """It has no wheel for Windows, where Hangul is read without a second opinion."""
    return Tesseract() if find_spec("tesserocr") else None


def _pixels(image: Image.Image) -> tuple[Array, int]:
    """The image as RGB, and the whole number by which it was shrunk to a size that is quick to read."""
    if not 0 < min(image.size) <= max(image.size) <= LONGEST_SIDE_PX:
        raise InputError(
            f"A screen of {image.width}x{image.height} cannot be read: sides are 1 to {LONGEST_SIDE_PX} pixels."
        )
    shrink = math.ceil((image.width * image.height / WORKING_AREA_PX) ** 0.5)
    return np.asarray(image.convert("RGB").reduce(shrink)), shrink


def _enlarged(node: Node, factor: int) -> Node:
    children = tuple(_enlarged(child, factor) for child in node.children)
    return replace(node, box=Box(*(side * factor for side in node.box)), children=children)
