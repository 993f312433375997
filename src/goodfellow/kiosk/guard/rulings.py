"""Whether the cart, and what the person has agreed to, allow a finish or a touch that may order.

A ruling on a touch is None if the touch may be made, and otherwise what to do in its place.
"""

from goodfellow.kiosk import wording
from goodfellow.kiosk.actions import Action, Ask, Fail, Finish, name_of
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.report import Checkout
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.lexicon import says
from goodfellow.kiosk.screen.screen import Screen
from goodfellow.kiosk.screen.stakes import asks_to_send

_NAMELESS = "□"
_WRONG_DINING = Fail("Where to eat has changed since the kiosk was told, and must be chosen again.", "dine_fixed")


def finish(claim: Finish, screen: Screen, visit: Visit) -> Action:
    basket = visit.basket
    if claim.place in ("sent", "paid") and not (
        basket.agrees_with(visit.order, visit.menu) and basket.total is not None
    ):
        return Fail("The kiosk took an order that was not checked.", "sent_unchecked")
    if not basket.is_read:
        return Fail("The cart was never read whole.", "unread_cart")
    if not basket.holds(visit.order, visit.menu):
        return Fail("The cart on the screen is not the order.", "wrong_cart")
    if basket.total is None:
        return Fail("The total does not add up.", "wrong_total")
    if claim.place == "payment" and not (screen.offers_payment or visit.is_at_payment(screen)):
        return Fail("This is not the payment screen.", "lost")
    if _is_dining_unset(screen, visit):
        return Fail("Dining is chosen on the payment screen.", "dine_unset")
    return _WRONG_DINING if visit.has_wrong_dining and claim.place in ("payment", "checkout") else claim


def commit(button: Control, screen: Screen, visit: Visit, checkout: Checkout) -> Action | None:
    basket, name = visit.basket, name_of(button) or _NAMELESS
    # Some kiosks show the cart only behind their order button, so what was put in stands for it until then.
    if not basket.holds(visit.order, visit.menu):
        return Fail(f"“{name}” may commit the order, and the cart is not the order.", "wrong_cart")
    if visit.has_wrong_dining and button.meaning != f"dine_{visit.order.dine}":
        return _WRONG_DINING
    # A menu has little room, and may leave it to the next screen to explain a tax.
    if basket.is_read and basket.total is None and screen.bill.total and not screen.is_menu:
        return Fail("The total does not add up.", "wrong_total")
    total = screen.bill.total or basket.total
    question = wording.checkout_question(
        visit.lines(), total, name, visit.order, is_read=basket.is_read, money_pattern=visit.money_pattern
    )
    is_in_doubt = visit.progress.has_blind_touch and not basket.is_read
    if (checkout == "press" and not is_in_doubt) or question.about in visit.consent.read_backs:
        return None
    if checkout == "stop" and basket.is_read:
        return finish(Finish(f"“{name}” may commit the order, so stop before it.", "checkout"), screen, visit)
    return Ask(f"“{name}” may commit the order.", question)


def order_one_item(button: Control, screen: Screen, visit: Visit, checkout: Checkout) -> Action | None:
    question = wording.checkout_question(visit.plan(), None, button.label, visit.order, is_read=False)
    is_at_once = says(button.label, "at_once") or (asks_to_send(screen) and screen.says("at_once"))
    is_allowed = checkout == "press" and not (is_at_once and _would_send_a_part(screen, visit))
    # An earlier press that shows in no cart may have been an order of its own, so a further one needs its own yes.
    if is_at_once and (presses := visit.basket.additions.total()) and not _shows_what_was_added(screen, visit):
        question, is_allowed = question.model_copy(update={"about": f"{question.about}#{presses}"}), False
    if is_allowed or question.about in visit.consent.read_backs:
        return None
    return Ask(f"“{button.label}” may send this item on its own.", question)


def leave(screen: Screen, visit: Visit) -> Action | None:
    """Going home may empty the cart."""
    if visit.progress.may_have_ordered:
        return Fail("The order button has been pressed, so starting again could order twice.", "lost")
    if (screen.rows or screen.bill.total) and not (visit.basket.touched or visit.consent.may_clear_cart):
        question = wording.leftover_question(visit.lines(), visit.order.language)
        return Ask("The cart holds something that this run did not put there.", question)
    return None


def _would_send_a_part(screen: Screen, visit: Visit) -> bool:
    wishes, sheet = visit.order.wishes, visit.building.sheet if visit.building else None
    count = sheet.quantity.value if sheet and sheet.quantity else 1
    has_a_cart = bool(screen.rows or screen.bill.total is not None or screen.find("cart", "checkout"))
    return len(wishes) > 1 or (count < wishes[0].quantity and not has_a_cart)


def _shows_what_was_added(screen: Screen, visit: Visit) -> bool:
    has_badge = any(text.phrase.count for cart in screen.find("cart") for text in cart.part.texts)
    has_sum = screen.is_menu and bool(screen.bill.total)
    return visit.basket.is_read or bool(screen.rows) or has_sum or has_badge


def _is_dining_unset(screen: Screen, visit: Visit) -> bool:
    if not screen.is_payment or not visit.order.dine or not (screen.find("dine_in") and screen.find("dine_out")):
        return False
    is_shown_right = screen.find("dine_in" if visit.order.dine == "in" else "dine_out")[0].selected
    return not is_shown_right and not visit.has_chosen_dining
