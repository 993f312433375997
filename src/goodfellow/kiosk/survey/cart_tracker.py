"""Whether a survey has left anything in the cart, and its next step towards an empty one."""

from goodfellow.kiosk import wording
from goodfellow.kiosk.actions import Action, Ask, Probe, Wait
from goodfellow.kiosk.order.model import Line
from goodfellow.kiosk.order.names import name_key
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.survey import cart_rules, rules
from goodfellow.kiosk.survey.findings import Cart

_PATIENT_LOOKS = 2


class CartTracker:
    def __init__(self) -> None:
        self.state: Cart = "as_found"
        self.holds_anothers_order = False
        self._is_ours = False
        """Whether the cart has been found empty, so that whatever is in it now was put there by the survey."""
        self._has_seen_rows = False
        self._probed: set[str] = set()

    @property
    def is_in_doubt(self) -> bool:
        return self.state in ("unseen", "not_empty")

    def doubt(self) -> None:
        self.state = self.state if self.is_in_doubt else "unseen"

    def observe(self, now: Situation) -> None:
        visit = now.visit
        self._probed |= {
            name_key(past.action.intent.label) for past in now.past if isinstance(past.action.intent, Probe)
        }
        if (
            self._is_ours
            and not (visit.building or visit.is_astray)
            and visit.has_seen_menu
            and cart_rules.shows_something(now.screen)
        ):
            self.state = "not_empty"
        elif visit.basket.touched:
            self.doubt()

    def ask_if_needed(self, now: Situation) -> Action | None:
        if not self.holds_anothers_order or now.visit.consent.may_clear_cart:
            return None
        lines = [Line(item=row.name, quantity=row.count or 1) for row in cart_rules.entries_in_cart(now.screen)]
        return Ask(
            "The cart holds something that the survey did not put there.", wording.leftover_question(lines, "en")
        )

    def empty(self, now: Situation) -> Action | None:
        """None once the cart is seen to be empty, or nothing more can be done about it."""
        if cart_rules.shows_something(now.screen) or cart_rules.names_what_was_added(now):
            return self._take_out(now)
        if cart_rules.shows_nothing(now):
            self._found_empty(now, "empty")
            return None
        ways = (rules.turn_down_offers, cart_rules.open_cart, cart_rules.scroll_to_cart, rules.regain_menu)
        if step := rules.first_allowed(now, *ways):
            return step
        if now.visit.may_hide_a_cart and not now.screen.tabs:
            self.doubt()
            return rules.first_allowed(now, cart_rules.start_afresh)
        # Some carts are drawn only while they hold something.
        is_drawn_when_filled = self._has_seen_rows and self.state != "not_empty" and not now.screen.find("cart")
        if is_drawn_when_filled or not self.is_in_doubt:
            self._found_empty(now, "empty" if is_drawn_when_filled else self.state)
            return None
        return rules.first_allowed(now, cart_rules.start_afresh)

    def _take_out(self, now: Situation) -> Action | None:
        entries = cart_rules.entries_in_cart(now.screen)
        is_probed = bool(entries) and all(name_key(entry.name) in self._probed for entry in entries)
        self._is_ours |= is_probed or now.visit.consent.may_clear_cart
        self.holds_anothers_order = not self._is_ours
        if self.holds_anothers_order:
            return None
        self.state = "not_empty"
        self._has_seen_rows |= bool(entries)
        steps = (cart_rules.take_out, cart_rules.open_cart, cart_rules.scroll_to_cart, _wait, cart_rules.start_afresh)
        return rules.first_allowed(now, rules.turn_down_offers, *steps)

    def _found_empty(self, now: Situation, state: Cart) -> None:
        self.state, self._is_ours, self.holds_anothers_order = state, True, False
        now.visit.may_hide_a_cart = False
        now.visit.basket.forget()


def _wait(now: Situation) -> Wait | None:
    return Wait("The cart may still be changing.", "settle") if now.visit.idle_looks < _PATIENT_LOOKS else None
