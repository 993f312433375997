"""Rules for seeing whether the cart is empty, and making it so. None presses an order button."""

from goodfellow.kiosk.actions import Touch
from goodfellow.kiosk.memory.basket import looks_empty
from goodfellow.kiosk.policies.cart import remove_row
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.screen.entries import Entry
from goodfellow.kiosk.screen.lexicon import squeeze
from goodfellow.kiosk.screen.screen import Screen


def entries_in_cart(screen: Screen) -> list[Entry]:
    return [] if screen.bill.total == 0 else screen.cart_entries


def shows_something(screen: Screen) -> bool:
    return bool(screen.bill.total or entries_in_cart(screen))


def shows_nothing(now: Situation) -> bool:
    """A cart may say that it is empty, or only have no rows once it has been opened or its last row removed."""
    screen = now.screen
    is_at_cart = now.visit.last_intent in ("see_cart", "fix_cart") and bool(screen.all_controls)
    is_at_cart &= not (screen.find("yes") and screen.find("no", "back"))
    is_said = screen.bill.total == 0 or looks_empty(screen) or screen.is_attract
    return not shows_something(screen) and (is_said or is_at_cart)


def names_what_was_added(now: Situation) -> bool:
    """A cart whose rows cannot be made out still holds the item, if it names it."""
    screen, visit = now.screen, now.visit
    words = squeeze(" ".join(text.text for text in screen.root.texts))
    is_at_cart = visit.last_intent == "see_cart" and not screen.is_menu and screen.bill.total != 0
    return is_at_cart and any(squeeze(name) in words for name in visit.basket.touched)


def take_out(now: Situation) -> Touch | None:
    entries = entries_in_cart(now.screen)
    removal = next(filter(None, (remove_row(now, entry) for entry in reversed(entries))), None)
    clearing = now.press("fix_cart", "to empty the cart", "clear")
    return (clearing or removal) if len(entries) > 1 else (removal or clearing)


def open_cart(now: Situation) -> Touch | None:
    return None if now.screen.rows and not now.screen.is_menu else now.press("see_cart", "to check the cart", "cart")


def scroll_to_cart(now: Situation) -> Touch | None:
    return now.scroll_for("the cart", "back" if now.visit.search.has_passed_cart_button else "on")


def start_afresh(now: Situation) -> Touch | None:
    return now.press("fix_cart", "to start afresh", "clear", "home")
