"""What lies where a model points: a control that the reader knows, or else whatever words can be found there."""

import asyncio
from dataclasses import replace
from typing import Protocol

from PIL.Image import Image

from goodfellow.kiosk.actions import Spot
from goodfellow.kiosk.geometry import Box, Direction, Point
from goodfellow.kiosk.screen.controls import PASSIVE, Control
from goodfellow.kiosk.screen.lexicon import Meaning, meaning_of, says
from goodfellow.kiosk.screen.navigation import Scroll
from goodfellow.kiosk.screen.outline import Part
from goodfellow.kiosk.screen.phrases import read_phrase
from goodfellow.kiosk.screen.screen import Screen
from goodfellow.kiosk.tree import Node

_RISKY: tuple[Meaning, ...] = ("final", "pay_method", "checkout", "commit")
_LARGEST_BUTTON_SHARE = 0.4
_SHORTEST_SWIPE_SHARE = 0.15
_READING_REACH = (0.15, 0.025)
"""How far around a bare point its words are looked for, as shares of the screen's width and height."""


class TextReader(Protocol):
    def read_text(self, image: Image, boxes: list[Box]) -> list[list[Node]]: ...


def control_at(screen: Screen, point: Point) -> Control | None:
    """The innermost one. A picture of the whole kiosk that takes touches is none."""
    entries = [entry.touch for entry in screen.cards + screen.rows]
    under = [one for one in (*screen.all_controls, *screen.tabs, *entries) if one.part.box.holds(point)]
    known = [one for one in under if one.meaning or one.part.box.area < screen.box.area * _LARGEST_BUTTON_SHARE]
    return min(known, key=lambda one: (not one.meaning and not one.sure, one.part.box.area), default=None)


async def spot_at(screen: Screen, box: Box, called: str, screenshot: Image, reader: TextReader) -> Spot:
    """What the model calls it can make it a risk, but never clears it of one."""
    control = control_at(screen, box.centre)
    if control and (control.label or control.meaning):
        label, meaning, part = control.label, control.meaning, control.part
    else:
        label, part = await _words_at(screen, box, control, screenshot, reader)
        meaning = _meaning_of(label)
        if meaning in ("checkout", "commit") and any(card.box.holds(box.centre) for card in screen.cards):
            meaning = "add"
    if meaning is None and meaning_of(called) in _RISKY:
        meaning = meaning_of(called)
    return Spot(label, meaning, box, bool(control and control.sure), part, called)


def scroll_in(screen: Screen, box: Box | None, towards: Direction) -> Scroll:
    """A stroke that is too short would be a tap, so a small box stands for the panel around it."""
    is_sideways = towards in ("left", "right")
    axis = {"left", "right"} if is_sideways else {"up", "down"}
    panels = [part.box for part in screen.root.parts if part.scrolls & axis]
    if box is None:
        return Scroll(max(panels, key=lambda panel: panel.area, default=screen.box), towards)
    panel = min((one for one in panels if one.holds(box.centre)), key=lambda one: one.area, default=None)
    share = box.width / screen.box.width if is_sideways else box.height / screen.box.height
    if panel and (share < _SHORTEST_SWIPE_SHARE or panel.share_inside(box) > 0.6):
        return Scroll(panel, towards)
    reach = (0.3, 0.01) if is_sideways else (0.01, 0.2)
    least = _around(box.centre, reach, screen.box)
    if share < _SHORTEST_SWIPE_SHARE or not box.area:
        return Scroll(least, towards)
    return Scroll(box, towards)


def snapped(spot: Spot, screen: Screen) -> Spot:
    """Aimed as the reader would aim, so that a second press of one button is known for what it is."""
    control = control_at(screen, spot.box.centre)
    return replace(spot, box=control.box) if control and control.sure and not screen.guessed else spot


async def _words_at(
    screen: Screen, box: Box, control: Control | None, screenshot: Image, reader: TextReader
) -> tuple[str, Part]:
    """A neighbour's words, like the model's own, count only against a touch."""
    point, area = Box(*box.centre, *box.centre), _reading_area(box, control, screen)
    if not control and (text := _nearest_text(screen, box, area)):
        on_picture = any(one.box.holds(box.centre) and not (one.text or one.children) for one in screen.root.parts)
        if screen.guessed or not on_picture or text.ink.holds(box.centre) or _meaning_of(text.phrase.words) in _RISKY:
            return text.phrase.words, text
    lines = (await asyncio.to_thread(reader.read_text, screenshot, [area]))[0]
    nearest = min(lines, key=lambda line: line.box.gap_to(point), default=None)
    words = read_phrase(nearest.text).words if nearest else ""
    if nearest and not control and _meaning_of(words) not in _RISKY:
        is_in_tree = any(text.ink.holds(nearest.box.centre) for text in screen.root.texts)
        words = "" if is_in_tree or nearest.box.gap_to(point) > nearest.box.height else words
    return words, control.part if control else screen.root


def _meaning_of(words: str) -> Meaning | None:
    meaning = meaning_of(words)
    return None if meaning in PASSIVE else meaning or ("commit" if says(words, "ordering") else None)


def _reading_area(box: Box, control: Control | None, screen: Screen) -> Box:
    if control:
        return control.part.box
    least = _around(box.centre, _READING_REACH, screen.box)
    return box if least.area / 8 < box.area < screen.box.area * _LARGEST_BUTTON_SHARE else least


def _nearest_text(screen: Screen, box: Box, area: Box) -> Part | None:
    """Words further off than their own height belong to something else."""
    point = Box(*box.centre, *box.centre)
    inside = [text for text in screen.root.texts if text.phrase.words and text.ink.intersection(area).area]
    near = [text for text in inside if text.ink.gap_to(point) <= text.line_px]
    return min(near, key=lambda text: text.ink.gap_to(point), default=None)


def _around(point: Point, reach: tuple[float, float], screen: Box) -> Box:
    across, down = screen.width * reach[0], screen.height * reach[1]
    return Box(point.x - across, point.y - down, point.x + across, point.y + down).intersection(screen)
