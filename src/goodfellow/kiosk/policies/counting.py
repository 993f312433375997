"""Changing a quantity, whichever kind of control it has."""

from goodfellow.kiosk.actions import Enter, Intent, Tap, Touch, TypeCount
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.screen.phrases import read_phrase
from goodfellow.kiosk.screen.quantity import Quantity

_MOST_TAPS_BEFORE_TYPING = 2


def set_quantity(now: Situation, quantity: Quantity | None, target: int, intent: Intent) -> Touch | None:
    if not quantity or quantity.value == target:
        return None
    thought = f"Change the quantity from {quantity.value} to {target}."
    step = now.usable([quantity.plus if target > quantity.value else quantity.minus])
    box = now.usable([quantity.box])
    if box and target > 0 and (not step or abs(target - quantity.value) > _MOST_TAPS_BEFORE_TYPING):
        if box.part.role == "field":
            return Enter(thought, intent, box, str(target))
        counts = {read_phrase(label).count or 0: label for label in box.part.choices}
        if (best := max((count for count in counts if count <= target), default=0)) not in (0, quantity.value):
            return Enter(thought, intent, box, counts[best])
    if target > 0 and not step and (keypad := now.usable([quantity.keypad])):
        return Tap(thought, TypeCount(str(target)), keypad)
    return Tap(thought, intent, step) if step and step.enabled else None


def type_count(now: Situation) -> Touch | None:
    """Whatever the keypad makes of the digits, the quantity is read again afterwards."""
    digits = now.visit.digits_to_type
    if digits is None:
        return None
    if not digits:
        return now.press("count" if now.visit.building else "fix_cart", "to set the quantity", "confirm", "add", "yes")
    return Tap(f"Press {digits[0]} on the keypad.", TypeCount(digits[1:]), now.screen.keys[digits[0]])
