"""Putting the kiosk back as the next customer should find it."""

from functools import partial

from goodfellow.kiosk.actions import Action, Back, Tap, Touch, whole_screen
from goodfellow.kiosk.policies.menu import towards_tab
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.survey.rules import first_allowed, regain_menu


def return_to_start(now: Situation) -> Action | None:
    screen, visit = now.screen, now.visit
    is_asking = not screen.is_menu and screen.find("dine_in", "dine_out", "language")
    if screen.is_attract or is_asking or screen.fingerprint == visit.first_screen or not visit.has_seen_menu:
        return None
    last = now.past[-1].action if now.past else None
    if isinstance(last, Back):
        return None
    if isinstance(last, Tap) and last.target.meaning == "home" and not _is_on_menu(now):
        return Back("Go back, since that led out of the kiosk.", "to_menu", whole_screen(screen))
    return first_allowed(now, regain_menu, _undo_dining, _rewind_menu)


def _is_on_menu(now: Situation) -> bool:
    screen, atlas = now.screen, now.visit.atlas
    names = {item.name for item in atlas.items}
    return any(tab.label in atlas.tabs for tab in screen.tabs) or any(card.name in names for card in screen.cards)


def _undo_dining(now: Situation) -> Touch | None:
    """A kiosk that was told where the survey would eat does not ask the next customer."""
    if not now.visit.progress.was_dining_first:
        return None
    why = "to leave the kiosk at its start"
    return now.press("fix_cart", why, "home") or now.press("to_menu", why, "back")


def _rewind_menu(now: Situation) -> Touch | None:
    search, screen = now.visit.search, now.screen
    first_tab = next(iter(now.visit.atlas.tabs), search.tab)
    if first_tab != search.tab and (step := towards_tab(now, first_tab)):
        return step
    moves = partial(search.item_moves, screen)
    why = "Go back to the start of the menu."
    return now.sweep("route", search.route, lambda way: moves(way) if way == "back" else [], why)
