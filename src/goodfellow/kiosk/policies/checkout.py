"""From a full cart to the payment screen."""

from goodfellow.kiosk.actions import Action, Fail, Finish, Tap, Wait
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.screen.navigation import Way
from goodfellow.kiosk.screen.stakes import tells_of_an_order


def stop_at_payment(now: Situation) -> Action | None:
    screen, visit = now.screen, now.visit
    if visit.is_at_payment(screen):
        if visit.basket.touched and visit.basket.total is None and not visit.idle_looks:
            return Wait("The payment screen may still be filling in its summary.", "settle")
        if visit.basket.touched:
            return Finish("This is the payment screen.", "payment")
        return Fail("A payment screen is up before anything was ordered.", "busy")
    has_way_on = screen.is_menu or screen.find("checkout", "next", "add", "dine_in", "dine_out", "skip")
    if (visit.basket.touched or visit.building) and tells_of_an_order(screen) and not has_way_on:
        if screen.says("not_placed"):
            return Fail("The kiosk says that something went wrong with the order.", "refused")
        return Finish("The kiosk took the order without a payment screen.", "paid" if screen.says("paid") else "sent")
    if visit.has_lost_an_order:
        return Fail("The cart emptied after its order button, so building it again could order twice.", "vanished")
    return None


def check_out(now: Situation) -> Action | None:
    screen, visit = now.screen, now.visit
    if now.open_wishes:
        return None
    if not visit.basket.agrees_with(visit.order, visit.menu):
        return _see_cart(now)
    if screen.offers_payment:
        return Finish("The cart is right, and payment methods are in view.", "payment")
    return (
        _await_next_page(now)
        or _open_review(now)
        or now.press("forward", "to go on to payment", "checkout")
        or (None if screen.is_menu else now.press("forward", "to go on", "next", "confirm", "yes"))
        or (None if screen.rows and not screen.is_menu else now.press("see_cart", "to go on to payment", "cart"))
        or now.press("forward", "to go on", "next", "confirm", "skip", "no")
        or (now.press("forward", "to go on", "commit") if screen.rows or screen.is_menu else None)
        or now.scroll_for("the checkout button")
        or now.press("see_cart", "to go on to payment", "cart")
        or (Finish("Only the final confirmation is left.", "checkout") if screen.find("final") else None)
        or _close_cart(now)
    )


def _await_next_page(now: Situation) -> Wait | None:
    """A kiosk may answer a button with a message, and move on only a moment after that is closed."""
    visit = now.visit
    is_same_page = visit.presses.was_last_on(now.screen)
    if visit.has_closed_message and is_same_page and visit.last_intent in ("forward", "dine") and not visit.idle_looks:
        return Wait("The next page may follow that message.", "settle")
    return None


def _close_cart(now: Situation) -> Tap | None:
    """Some carts are only a drawer to look into, and the way on is on the menu behind."""
    screen, progress = now.screen, now.visit.progress
    has_own_way = screen.is_menu or screen.find("checkout", "commit", "next", "confirm", disabled_too=True)
    if has_own_way or not screen.rows or not progress.has_menu_a_way_on or progress.has_closed_cart:
        return None
    top = min(row.box.top for row in screen.rows)
    crosses = [cross for cross in screen.find("remove") if cross.box.bottom <= top]
    way_out = now.usable([*screen.find("more", "back"), *crosses])
    return Tap("Close the cart, which has no way on.", "close_cart", way_out) if way_out else None


def _open_review(now: Situation) -> Tap | None:
    """Beside such a drawer, a second cart button is the step that shows any tax before the payment screen does."""
    progress = now.visit.progress
    if not progress.has_closed_cart:
        return None
    unused = [one for one in now.screen.find("cart") if one.sure and one.key not in progress.cart_buttons_used]
    review = now.usable(unused) if now.screen.is_menu else None
    return Tap(f"Press “{review.label}” to go on to payment.", "see_cart", review) if review else None


def _see_cart(now: Situation) -> Action | None:
    screen = now.screen
    buttons = [control for control in screen.find("cart") if control.sure or not screen.rows]
    if buttons and (opened := now.press("see_cart", "to check the cart", "cart")):
        return opened
    if now.visit.basket.is_read:
        return None if screen.is_menu else now.press("to_menu", "to correct the cart from the menu", "more", "back")
    first: Way = "back" if now.visit.search.has_passed_cart_button else "on"
    onward = now.press("forward", "to reach the cart", "checkout")
    if screen.offers_payment or not onward:
        return now.press("forward", "to reach the cart", "next", "confirm", "commit") or now.scroll_for(
            "the cart", first
        )
    return onward
