"""Whether an order took more taps than it should."""

from collections.abc import Sequence

from goodfellow.kiosk.actions import Browse, OpenTab, Press, Probe, Touch
from goodfellow.kiosk.check.accessibility.notes import TAPS_FOR_AN_ITEM, TAPS_FOR_AN_ORDER, Finding
from goodfellow.kiosk.order.model import Line


def many_taps(touches: Sequence[Touch], cart: Sequence[Line]) -> Finding | None:
    taps = sum(map(_is_needed, touches))
    enough = TAPS_FOR_AN_ORDER + sum(TAPS_FOR_AN_ITEM + len(line.options) + line.quantity - 1 for line in cart)
    if taps <= enough:
        return None
    return Finding("many_taps", len(cart), taps / enough, f"It took {taps} taps, where {enough} should do.")


def _is_needed(touch: Touch) -> bool:
    """A customer who knew the kiosk would not search it, nor have to back out of an item."""
    is_searching = isinstance(touch.intent, Browse | OpenTab | Probe) or touch.intent == "leave_sheet"
    return isinstance(touch, Press) and not is_searching
