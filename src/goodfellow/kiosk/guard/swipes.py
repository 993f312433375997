"""What a swipe could press. It is judged by the finger's path, not by the panel that it is meant to move."""

from goodfellow.kiosk.geometry import Box, Point
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.lexicon import says
from goodfellow.kiosk.screen.navigation import Scroll
from goodfellow.kiosk.screen.outline import Part
from goodfellow.kiosk.screen.screen import Screen

_MOST_TEXTS_ON_A_SLIDER = 2
_SLIDER_REACH_LINES = 2


def worked_by(swipe: Scroll, screen: Screen) -> list[Control]:
    """A finger that never leaves a button presses it, and one that crosses "Slide to pay" pays."""
    start, end = swipe.stroke
    sliders = [
        Control(text.text, "final" if says(text.text, "paying") else "commit", text.ink, False, text)
        for text in _slider_words(swipe, screen)
    ]
    held = [control for control in screen.controls_at(start) if control.part.box.holds(end)]
    if _moves_a_panel(swipe, screen):
        # A bar may lie over the panel, and keep the finger for itself.
        return [*sliders, *(control for control in held if control.meaning)]
    # A slider that is only drawn is a button with no words. In pixels its words would have been read.
    drawn = [Control("", None, _spot(start), False, screen.root)] if swipe.is_sideways and not screen.guessed else []
    return [*sliders, *held] or drawn


def _slider_words(swipe: Scroll, screen: Screen) -> list[Part]:
    path = _spot(swipe.stroke[0])
    if swipe.is_sideways:
        path = path._replace(left=screen.box.left, right=screen.box.right)  # The knob may be far from the words.
    in_area = [text for text in screen.root.texts if text.ink.intersection(swipe.area).area]
    lone = in_area if swipe.is_sideways and len(in_area) <= _MOST_TEXTS_ON_A_SLIDER else []
    near = [text for text in screen.root.texts if text.ink.gap_to(path) <= text.line_px * _SLIDER_REACH_LINES]
    named = [text for text in near if says(text.text, "sliding")]
    return [text for text in (*lone, *named) if says(text.text, "ordering")]


def _moves_a_panel(swipe: Scroll, screen: Screen) -> bool:
    """A panel that scrolls takes the finger away from whatever it came down on."""
    axis = {"left", "right"} if swipe.is_sideways else {"up", "down"}
    return any(part.scrolls & axis and part.box.holds(swipe.stroke[0]) for part in screen.root.parts)


def _spot(point: Point) -> Box:
    return Box(*point, *point)
