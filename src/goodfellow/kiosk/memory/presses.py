"""What is not to be pressed again. Every policy asks here, by way of `Visit.can_try`."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from math import inf

from goodfellow.kiosk.actions import Browse, ChooseItem, ConfirmSheet, OpenTab, Touch
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.navigation import Move
from goodfellow.kiosk.screen.screen import Screen

_MOST_TRIES = 2


@dataclass(frozen=True)
class Stage:
    """How things stand beyond the screen. A press that was no use may be of use once they differ."""

    progress: Hashable
    """Changes as the order gets further, so a circle is the same touch with the same progress."""
    given: Hashable
    """Changes whenever the kiosk is told something that its screen may not show."""
    sheet: Hashable
    """The item in hand, and how many choices have been made for it."""


class Presses:
    def __init__(self) -> None:
        self._tries: Counter[Hashable] = Counter()
        self._confirmed: set[Hashable] = set()
        self._beside_order_button: dict[Hashable, set[str]] = {}
        self._last: tuple[str, str] | None = None

    def allows(self, move: Move, screen: Screen, stage: Stage) -> bool:
        """Not a touch that did nothing here or has led back here twice, a sheet's button that has refused these
        choices, or an order button whose screen stayed up, which may have sent the order all the same."""
        if (move.key, screen.fingerprint, stage.sheet) in self._confirmed:
            return False
        if isinstance(move, Control) and _may_order(move):
            beside = self._beside_order_button.get(_order_press(move, screen, stage))
            if beside is not None and beside <= _labels(screen):
                return False
        return self._tries[_try(move, screen, stage)] < _MOST_TRIES

    def record(self, touch: Touch, before: Screen, after: Screen, stage: Stage, *, is_way_in: bool) -> None:
        intent, target = touch.intent, touch.target
        # Some kiosks add an item without showing it anywhere, and some miss the first touch of all.
        may_repeat = isinstance(intent, ChooseItem | Browse | OpenTab) or is_way_in
        # An order button that draws only a message has either refused or ordered, and neither is worth repeating.
        is_told = after.is_notice and not after.find("no", "back") and not after.says("idle")
        was_useless = (after.marks == before.marks and not may_repeat) or (intent == "forward" and is_told)
        self._tries[_try(target, before, stage)] += _MOST_TRIES if was_useless else 1
        if isinstance(intent, ConfirmSheet):
            self._confirmed.add((target.key, before.fingerprint, stage.sheet))
        if intent == "forward" and isinstance(target, Control) and _may_order(target):
            # What unfolds under the button pushes the foot of a long page out of view.
            beside = _labels(before, down_to=target.part.box.bottom if "down" in after.root.scrolls else inf)
            if beside <= _labels(after):
                self._beside_order_button[_order_press(target, before, stage)] = beside
        if intent != "detail" and not before.is_notice:
            self._last = (target.key, before.fingerprint)

    def was_last_on(self, screen: Screen, control: Control | None = None) -> bool:
        """Whether the last press was on this very screen, but for messages closed and fields filled in since."""
        return self._last is not None and self._last == (control.key if control else self._last[0], screen.fingerprint)

    def start_again(self) -> None:
        """The cart is a new one, and so is its order button. Circles are still counted."""
        self._beside_order_button.clear()


def _try(move: Move, screen: Screen, stage: Stage) -> Hashable:
    return screen.layout, move.key, move.place, stage.progress


def _may_order(button: Control) -> bool:
    return button.meaning in ("checkout", "commit")


def _labels(screen: Screen, down_to: float = inf) -> set[str]:
    buttons = [control for control in screen.all_controls if control.sure and control.meaning != "aside"]
    return {button.label for button in buttons if button.box.top <= down_to}


def _order_press(button: Control, screen: Screen, stage: Stage) -> Hashable:
    """A message may push the button down the page, but does not move it sideways."""
    namesakes = sum(control.key == button.key for control in screen.all_controls)
    chosen = frozenset(control.label for control in screen.all_controls if control.selected)
    return button.key, round(button.box.left), namesakes, chosen, len(screen.rows), screen.bill.total, stage.given
