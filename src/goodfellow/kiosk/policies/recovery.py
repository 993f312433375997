"""What to try when nothing on the screen is understood."""

from goodfellow.kiosk.actions import Action, Fail, Tap, Wait
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.screen.controls import Control

_PATIENT_LOOKS = 2


def enter_kiosk(now: Situation) -> Action | None:
    """Before the menu, with an empty cart, "Order" means "begin"."""
    screen = now.screen
    if (now.visit.has_seen_menu and screen.is_menu) or screen.rows or screen.bill.total or now.visit.is_checking_out:
        return None
    if now.visit.basket.rows and not now.visit.idle_looks:
        return None
    return now.press("start", "to begin", "start", "checkout", "more", "commit") or now.press(
        "pass", "to go on", "next", "confirm", "yes"
    )


def recover(now: Situation) -> Action:
    screen, visit = now.screen, now.visit
    if visit.idle_looks < _PATIENT_LOOKS:
        return Wait("Nothing here is familiar yet; the screen may still be changing.", "settle")
    if visit.idle_looks == _PATIENT_LOOKS:
        return Wait("Read the words in the pictures too.", "look_closer")
    step = (None if visit.has_seen_menu else now.scroll_for("the menu") or _touch_anywhere(now)) or now.press(
        "to_menu", "to get out of here", "back", "remove", "no", "confirm"
    )
    if step:
        return step
    if not screen.root.children:
        return Fail("The screen shows nothing.", "blank")
    is_wrong = visit.basket.is_read and not now.open_wishes and not visit.basket.holds(visit.order, visit.menu)
    return Fail("Nothing is left to try.", "wrong_cart" if is_wrong else "lost")


def _touch_anywhere(now: Situation) -> Tap | None:
    """An attract screen may be one big picture."""
    screen = now.screen
    if screen.rows or screen.bill.total:
        return None
    unknown = [control for control in screen.controls if control.meaning is None]
    whole = Control("", None, screen.box, False, screen.root)
    control = now.usable([*sorted(unknown, key=lambda control: -control.part.box.area)[:3], whole])
    return Tap("Touch the screen to wake it.", "start", control) if control else None
