"""The last word on every action, whichever policy proposed it. It goes by the screen, not by the action's reasons."""

from goodfellow.kiosk import wording
from goodfellow.kiosk.actions import Action, Ask, Enter, Fail, Finish, Swipe, Tap
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.report import Checkout
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.lexicon import says
from goodfellow.kiosk.screen.screen import Screen

_LONGEST_QUANTITY = 2


def guard(action: Action, screen: Screen, visit: Visit, checkout: Checkout) -> Action:
    """The action itself if it is safe, and otherwise what to do in its place."""
    if isinstance(action, Finish):
        return _finish(action, screen, visit)
    if not isinstance(action, Tap | Enter | Swipe):
        return action
    if screen.is_payment:
        return _finish(Finish("This is the payment screen, where nothing is touched.", "payment"), screen, visit)
    if isinstance(action, Swipe):
        return action
    touched = [action.target, *screen.controls_at(action.target.box.centre)]
    if any(_may_pay(control, screen, visit) for control in touched):
        place = Finish(
            "That touch could pay, so it is left to the person.", "payment" if screen.offers_payment else "checkout"
        )
        return _finish(place, screen, visit)
    if isinstance(action, Enter) and not _is_safe_entry(action):
        return Fail("Only quantities and listed choices are ever typed.", "lost")
    if committing := next((control for control in touched if _may_commit(control, screen, visit)), None):
        return _commit(action, committing, screen, visit, checkout)
    return action


def _finish(finish: Finish, screen: Screen, visit: Visit) -> Action:
    basket = visit.basket
    if not basket.is_read:
        return Fail("The cart was never read whole.", "unread_cart")
    if not basket.holds(visit.order, visit.menu):
        return Fail("The cart on the screen is not the order.", "wrong_cart")
    if basket.total is None:
        return Fail("The total does not add up.", "wrong_total")
    if finish.place == "payment" and not (screen.offers_payment or screen.says("card_prompt")):
        return Fail("This is not the payment screen.", "lost")
    if _is_dining_unset(screen, visit):
        return Fail("Dining is chosen on the payment screen.", "dine_unset")
    return finish


def _is_dining_unset(screen: Screen, visit: Visit) -> bool:
    if not screen.is_payment or not visit.order.dine or not (screen.find("dine_in") and screen.find("dine_out")):
        return False
    is_shown_right = screen.find("dine_in" if visit.order.dine == "in" else "dine_out")[0].selected
    return not is_shown_right and not visit.has_chosen_dining


def _may_pay(control: Control, screen: Screen, visit: Visit) -> bool:
    if control.meaning in ("pay_method", "final"):
        return True
    # Past the cart, any unfamiliar button may be a payment method, unless the person has chosen it.
    if visit.told_to_press and control.label.startswith(visit.told_to_press):
        return False
    is_past_cart = (
        visit.is_checking_out
        and not screen.tabs
        and not screen.rows
        and not visit.building
        and visit.digits_to_type is None
    )
    return is_past_cart and control.meaning is None and control.part.role not in ("field", "select")


def _is_safe_entry(entry: Enter) -> bool:
    if entry.target.part.role == "select":
        return entry.text in entry.target.part.choices
    is_quantity = entry.text.isdigit() and len(entry.text) <= _LONGEST_QUANTITY
    return is_quantity and not says(entry.target.part.description, "card_field")


def _may_commit(control: Control, screen: Screen, visit: Visit) -> bool:
    """Wording proves little: any way forward from a cart may be the point of no return."""
    has_cart = bool(visit.basket.rows or screen.rows or screen.bill.total)
    if control.meaning in ("checkout", "commit"):
        return has_cart or visit.building is not None
    is_aside = not screen.rows and (screen.says("idle") or screen.says("removal") or screen.says("added"))
    if visit.building or visit.digits_to_type is not None or not has_cart or is_aside:
        return False
    is_past_menu = not screen.is_menu and bool(screen.rows or visit.has_seen_menu)
    match control.meaning:
        case "dine_in" | "dine_out":
            return is_past_menu and not screen.find("checkout")
        case "cart":
            return is_past_menu and control.sure and bool(screen.rows)
        case "next" if screen.is_menu:
            return control not in visit.search.item_moves(screen, "on") + visit.search.tab_moves(screen, "on")
        case "next" | "confirm" | "yes":
            return screen.is_menu or (is_past_menu and not (screen.is_notice and not screen.find("back", "no")))
    return False


def _commit(action: Tap | Enter, button: Control, screen: Screen, visit: Visit, checkout: Checkout) -> Action:
    basket, order = visit.basket, visit.order
    # Some kiosks show the cart only behind their order button, so what was put in stands for it until then.
    if not basket.holds(order, visit.menu) and not visit.building:
        return Fail("The cart is not the order.", "wrong_cart")
    if checkout == "press" or visit.may_check_out:
        return action
    if checkout == "stop" and basket.is_read:
        return _finish(Finish(f"“{button.label}” may commit the order, so stop before it.", "checkout"), screen, visit)
    question = wording.checkout_question(visit.lines(), basket.total, button.label, order)
    return Ask(f"“{button.label}” may commit the order.", question)
