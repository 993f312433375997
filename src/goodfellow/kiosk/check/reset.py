"""The policy between two orders: back from the checkout, everything out of the cart, and to the first screen."""

from functools import partial

from goodfellow.kiosk.actions import Action, Back, Fail, Intent, Tap, Touch, Wait, whole_screen
from goodfellow.kiosk.guard import guard
from goodfellow.kiosk.memory.basket import cart_moves
from goodfellow.kiosk.policies.awake import answer_idle_warning, is_popup
from goodfellow.kiosk.policies.cart import remove_row
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.screen.lexicon import Meaning
from goodfellow.kiosk.screen.screen import Screen
from goodfellow.kiosk.screen.stakes import tells_of_an_order

_MOST_BACK_KEYS = 2


class ResetPolicy:
    def __init__(self, start: Screen | None, *, is_after_an_order: bool) -> None:
        """`start` is the screen to return to, if that is known."""
        self.screen: Screen | None = None
        """The last that was seen."""
        self.has_left_items = False
        """Whether an order has been seen in the cart, with no sign since that it went."""
        self._start = start
        self._is_used = self._may_hold_items = is_after_an_order
        self._has_opened_cart = False
        self._back_keys = 0

    async def __call__(self, now: Situation) -> Action:
        self.screen = screen = now.screen
        # This visit has not seen the order go in, so the guard must be told of it.
        now.visit.may_hide_a_cart = not self._has_started_over(screen)
        if _shows_an_order(screen):
            self._is_used = self._may_hold_items = self.has_left_items = True
        elif screen.bill.total == 0 or screen.says("empty_cart") or self._has_started_over(screen):
            self._may_hold_items = self.has_left_items = False
        elif now.visit.last_intent == "fix_cart":
            self.has_left_items = False
        step = None if screen.is_attract else answer_idle_warning(now) or (self._reset(now) if self._is_used else None)
        if not step and self._may_hold_items and not (screen.is_menu or screen.tabs or tells_of_an_order(screen)):
            self.has_left_items = True  # The screen hides the cart, and has no safe way out.
        return step or Fail("The reset is over.", "lost")

    def _has_started_over(self, screen: Screen) -> bool:
        is_at_start = self._start is not None and screen.fingerprint == self._start.fingerprint
        return screen.is_attract or (is_at_start and not screen.is_menu)

    def _reset(self, now: Situation) -> Touch | Wait | None:
        screen = now.screen
        if now.visit.is_at_payment(screen):
            return _press(now, "to_menu", "to leave the payment screen", "back", "home") or self._back_key(screen)
        if step := _answer_message(now):
            return step
        if self._may_hold_items and (step := self._empty_cart(now)):
            return step
        if now.past and not now.past[-1].changed and not now.visit.idle_looks:
            return Wait("The screen may still be changing.", "settle")
        return self._return_to_start(now)

    def _empty_cart(self, now: Situation) -> Touch | None:
        screen = now.screen
        removals = (remove_row(now, entry) for entry in reversed(screen.cart_entries))
        if step := _press(now, "fix_cart", "to empty the cart", "clear") or next(filter(None, removals), None):
            self._may_hold_items = False  # Unless the next look shows more.
            return step
        moves = partial(cart_moves, screen)
        if screen.rows and (scroll := now.sweep("cart", now.visit.basket.sweep, moves, "Scroll through the cart.")):
            return scroll
        if (
            screen.is_menu
            and not self._has_opened_cart
            and (step := _press(now, "see_cart", "to see the cart", "cart"))
        ):
            self._has_opened_cart = True
            return step
        return None if screen.tabs else _press(now, "to_menu", "to reach the cart", "back", "more", "remove", "no")

    def _return_to_start(self, now: Situation) -> Touch | None:
        """Where to eat is often asked only there."""
        screen, start = now.screen, self._start
        if start and not _shows_an_order(screen) and _is_the_same_page(screen, start):
            return None
        why = "to start afresh"
        if not start and not screen.is_menu and now.visit.last_intent == "fix_cart" and not screen.find("home", "back"):
            return None
        if start and start.is_menu and (step := _press(now, "to_menu", why, "more", "back")):
            return step
        return _press(now, "fix_cart", why, "home") or _press(now, "to_menu", why, "back", "more")

    def _back_key(self, screen: Screen) -> Back | None:
        self._back_keys += 1
        return Back("Go back.", "to_menu", whole_screen(screen)) if self._back_keys <= _MOST_BACK_KEYS else None


def _answer_message(now: Situation) -> Touch | None:
    """Yes is said only to a question that clearing the cart has just raised."""
    screen = now.screen
    if screen.asks_for_more:
        return _press(now, "to_menu", "to get back to the menu", "more", "yes")
    if not (screen.is_notice or (is_popup(screen) and (screen.says("removal") or screen.find("yes")))):
        return None
    confirming = _press(now, "pass", "to confirm", "yes", "confirm", "remove", "clear", "home")
    if confirming and now.visit.last_intent == "fix_cart":
        return confirming
    closing = _press(now, "to_menu", "to close the message", "no", "back")
    return closing or (_press(now, "pass", "to close the message", "confirm") if screen.is_notice else None)


def _press(now: Situation, intent: Intent, why: str, *meanings: Meaning) -> Tap | None:
    """What the guard would put in a refused touch's place ends the reset, so the next way is tried."""
    taps = (now.tap(intent, why, control) for control in now.screen.find(*meanings) if now.usable([control]))
    return next((tap for tap in taps if guard(tap, now.screen, now.visit, "stop") is tap), None)


def _is_the_same_page(screen: Screen, start: Screen) -> bool:
    return screen.fingerprint == start.fingerprint or (bool(start.tabs) and bool(screen.tabs))


def _shows_an_order(screen: Screen) -> bool:
    has_rows = bool(screen.rows) and screen.bill.total != 0
    return not screen.is_attract and (screen.is_payment or bool(screen.bill.total) or has_rows)
