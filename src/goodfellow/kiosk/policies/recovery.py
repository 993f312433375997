"""What to try when nothing on the screen is understood."""

from goodfellow.kiosk import wording
from goodfellow.kiosk.actions import Action, Ask, Fail, Tap, Wait
from goodfellow.kiosk.policies.options import leave_sheet
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.lexicon import squeeze

_PATIENT_LOOKS = 2
_MOST_BUTTONS_TO_OFFER = 6


def enter_kiosk(now: Situation) -> Action | None:
    """Before the menu, with an empty cart, "Order" means "begin"."""
    screen = now.screen
    if (
        (now.visit.has_seen_menu and screen.is_menu)
        or screen.rows
        or screen.bill.total
        or now.visit.progress.is_checking_out
    ):
        return None
    if now.visit.basket.rows and not now.visit.idle_looks:
        return None
    return now.press("start", "to begin", "start", "checkout", "more", "commit") or now.press(
        "pass", "to go on", "next", "confirm", *(("yes", "no") if screen.says("ordering") else ("no", "yes"))
    )


def do_as_told(now: Situation) -> Action | None:
    label = now.visit.consent.button
    control = now.usable([control for control in _unfamiliar(now) if control.label == label])
    return Tap(f"Press “{label}”, as the person chose.", "told", control) if control else None


def find_bearings(now: Situation) -> Tap | Wait | None:
    """A restored run cannot tell what was chosen on a sheet that is open, so it leaves it."""
    if not now.visit.is_astray:
        return None
    return leave_sheet(now) or Wait("Look at this screen afresh.", "settle")


def look_again(now: Situation) -> Wait | None:
    screen, visit = now.screen, now.visit
    is_new = screen.fingerprint not in visit.pictures_read_on
    if visit.idle_looks < (_PATIENT_LOOKS if is_new else 1):
        return Wait("Nothing here is familiar yet; the screen may still be changing.", "settle")
    if is_new and visit.idle_looks == _PATIENT_LOOKS:
        return Wait("Read the words in the pictures too.", "look_closer")
    return None


def last_resort(now: Situation) -> Action:
    screen, visit = now.screen, now.visit
    if not visit.has_seen_menu and (step := now.scroll_for("the menu") or _touch_anywhere(now)):
        return step
    if visit.basket.is_read and not now.open_wishes and not visit.basket.holds(visit.order, visit.menu):
        return Fail("The cart is not the order, and nothing is left to try.", "wrong_cart")
    labels = list(dict.fromkeys(control.label for control in _unfamiliar(now)))
    if 0 < len(labels) <= _MOST_BUTTONS_TO_OFFER and not visit.building:
        return Ask("Only buttons of unknown meaning are left.", wording.button_question(labels, visit.order.language))
    # Closing a question on the way to payment may skip it, and leave the order otherwise than asked.
    retreat = (
        None
        if visit.basket.agrees_with(visit.order, visit.menu)
        else now.press("to_menu", "to get out of here", "back", "remove", "no")
    )
    return retreat or Fail("Nothing is left to try.", "lost" if screen.root.children else "blank")


def _unfamiliar(now: Situation) -> list[Control]:
    screen = now.screen
    unpriced = [card.touch for card in screen.cards if not card.prices]
    listed = {control.part for control in (*screen.tabs, *unpriced)}
    others = [
        control for control in screen.controls if control.meaning in (None, "commit") and control.part not in listed
    ]
    buttons = [one for one in (*unpriced, *others) if one.sure and one.part.role not in ("field", "select")]
    return [button for button in buttons if squeeze(button.label) and now.usable([button])]


def _touch_anywhere(now: Situation) -> Tap | None:
    """An attract screen may be one big picture."""
    screen = now.screen
    if screen.rows or screen.bill.total:
        return None
    unknown = [control for control in screen.controls if control.meaning is None]
    whole = Control("", None, screen.box, False, screen.root)
    control = now.usable([*sorted(unknown, key=lambda control: -control.part.box.area)[:3], whole])
    return Tap("Touch the screen to wake it.", "start", control) if control else None
