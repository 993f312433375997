"""From a full cart to the payment screen."""

from goodfellow.kiosk.actions import Action, Fail, Finish
from goodfellow.kiosk.policies.situation import Situation


def stop_at_payment(now: Situation) -> Action | None:
    screen, visit = now.screen, now.visit
    if screen.is_payment:
        if visit.basket.touched:
            return Finish("This is the payment screen.", "payment")
        return Fail("A payment screen is up before anything was ordered.", "busy")
    if visit.building or not visit.basket.agrees_with(visit.order, visit.menu):
        return None
    if visit.last_intent in ("forward", "dine") and screen.says("order_placed") and not screen.find("checkout"):
        return Finish("The kiosk took the order without a payment screen.", "sent")
    return None


def check_out(now: Situation) -> Action | None:
    screen, visit = now.screen, now.visit
    if now.open_wishes:
        return None
    if not visit.basket.agrees_with(visit.order, visit.menu):
        return _see_cart(now)
    if screen.offers_payment:
        return Finish("The cart is right, and payment methods are in view.", "payment")
    if screen.says("card_prompt") and visit.is_checking_out and not screen.find("checkout", "next", "dine_in", "skip"):
        return Finish("The kiosk is asking for a card.", "payment")
    return (
        now.press("forward", "to go on to payment", "checkout")
        or (None if screen.is_menu else now.press("forward", "to go on", "next", "confirm", "yes"))
        or (None if screen.rows and not screen.is_menu else now.press("see_cart", "to go on to payment", "cart"))
        or now.press("forward", "to go on", "next", "confirm", "skip", "no", "commit")
        or now.scroll_for("the checkout button")
        or now.press("see_cart", "to go on to payment", "cart")
        or (Finish("Only the final confirmation is left.", "checkout") if screen.find("final") else None)
    )


def _see_cart(now: Situation) -> Action | None:
    screen = now.screen
    buttons = [control for control in screen.find("cart") if control.sure or not screen.rows]
    if buttons and (opened := now.press("see_cart", "to check the cart", "cart")):
        return opened
    if now.visit.basket.is_read:
        return None if screen.is_menu else now.press("to_menu", "to correct the cart from the menu", "more", "back")
    onward = now.press("forward", "to reach the cart", "checkout")
    if screen.offers_payment or not onward:
        return now.press("forward", "to reach the cart", "next", "confirm", "commit") or now.scroll_for("the cart")
    return onward
