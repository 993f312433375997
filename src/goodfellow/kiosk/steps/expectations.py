"""What each action is expected to do to the screen, and how long that is worth waiting for."""

from collections.abc import Callable
from typing import NamedTuple

from goodfellow.kiosk.actions import Browse, ChooseItem, OpenTab, Pick, Swipe, Touch, TypeCount, Wait
from goodfellow.kiosk.screen.phrases import is_clock
from goodfellow.kiosk.screen.screen import Screen

_BLANK_PATIENCE_S = 5.0


class _Patience(NamedTuple):
    after_small_change_s: float
    """A highlight or a toast may be all there is, or may come before the next screen."""
    unchanged_s: float


def awaiting(done: Touch | Wait | None, before: Screen | None) -> Callable[[Screen, float], bool]:
    """Tells whether a still screen, seen after so many seconds, is the outcome of the action."""
    patience = _patience(done, before)

    def is_outcome(screen: Screen, waited_s: float) -> bool:
        if not screen.all_controls and len(screen.root.texts) < 3:
            # A swipe reaches an empty stretch of a page, where a tap leads to a page that is still loading.
            may_be_loading = before and before.all_controls and not isinstance(done, Swipe)
            return waited_s >= (_BLANK_PATIENCE_S if may_be_loading else patience.unchanged_s)
        if before is None or waited_s >= patience.unchanged_s:
            return True
        if done and isinstance(done.intent, OpenTab) and not screen.cards and screen.tabs == before.tabs:
            return False
        if screen.fingerprint != before.fingerprint or screen.bill.total != before.bill.total:
            return True
        if done and isinstance(done.intent, ChooseItem) and _cart_counts(screen) != _cart_counts(before):
            return True
        return screen.marks != before.marks and waited_s >= patience.after_small_change_s

    return is_outcome


def _cart_counts(screen: Screen) -> list[object]:
    """The cart's rows or its button show that an item went in, as well as a total does. Pixels may misread them."""
    on_button = [text.text for cart in screen.find("cart") for text in cart.part.texts if not is_clock(text.text)]
    return [] if screen.guessed else [*on_button, *((row.name, row.count) for row in screen.rows)]


def _patience(done: Touch | Wait | None, before: Screen | None) -> _Patience:
    if done is None or before is None:
        return _Patience(0, 1.0)
    if isinstance(done, Wait):
        return _Patience(1.5, 1.5) if done.intent == "settle" else _Patience(0, 0)
    if isinstance(done, Swipe):
        return _Patience(0, 0.4)
    match done.intent:
        case Pick():
            return _Patience(0 if before.find("add", "confirm", "next") else 2.0, 0.6 if before.find("add") else 2.0)
        case "count" | "detail" | "fix_cart" | "language" | Browse() | TypeCount():
            return _Patience(0, 1.0)
        case "dine" if before.is_menu or before.find("checkout", "next", "add"):
            return _Patience(0, 1.0)
        case OpenTab():
            return _Patience(1.0, 1.5)
        case ChooseItem():
            return _Patience(0.8, 2.0)
        case _:
            return _Patience(2.5, 3.5)
