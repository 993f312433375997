"""Keeping a kiosk from timing out while a person thinks."""

from goodfellow.kiosk.actions import Tap
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.outline import Part
from goodfellow.kiosk.screen.screen import Screen

_TITLE_SHARE = 0.2


def is_idle_warning(screen: Screen) -> bool:
    return screen.says("idle") and (is_popup(screen) or bool(screen.find("stay")))


def is_popup(screen: Screen) -> bool:
    return screen.is_dialog or not (screen.is_menu or screen.rows or screen.find("add", "dine_in", "start"))


def answer_idle_warning(now: Situation) -> Tap | None:
    if not is_idle_warning(now.screen):
        return None
    return now.press("pass", "to keep the order", "stay", "yes", "more", "confirm", "next")


def harmless_touch(now: Situation) -> Tap | None:
    """A title that is part of no button. Pixels cannot tell which those are."""
    screen = now.screen
    if screen.guessed or screen.is_attract or screen.is_dialog:
        return None
    listed = {part for entry in screen.cards + screen.rows for part in entry.parts}
    inert = [text for text in screen.root.texts if text not in listed and _is_inert(text, screen)]
    text = min(inert, key=lambda text: (not text.heading, text.ink.top), default=None)
    return (
        Tap("Touch a title to stay awake.", "pass", Control(text.text, None, text.ink, False, text)) if text else None
    )


def _is_inert(text: Part, screen: Screen) -> bool:
    spot = text.ink.centre
    is_live = any(part.clickable and part.box.holds(spot) for part in screen.root.parts)
    is_on_top = spot.y < screen.box.top + screen.box.height * _TITLE_SHARE
    return is_on_top and not is_live and not screen.controls_at(spot) and text.role not in ("field", "select")
