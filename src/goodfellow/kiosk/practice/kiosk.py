"""A running kiosk: its clock, what touches do to it, and its own record of what happened."""

from dataclasses import dataclass
from decimal import Decimal
from math import ceil, dist

from goodfellow.kiosk.geometry import Point
from goodfellow.kiosk.order.model import Dine, Line
from goodfellow.kiosk.practice.screens.compose import compose, with_spinner
from goodfellow.kiosk.practice.screens.kit import Kit
from goodfellow.kiosk.practice.shop import Shop
from goodfellow.kiosk.practice.visit import Visit
from goodfellow.kiosk.practice.widgets import Action, Screen, Widget

_TAP_SLOP_DP = 10
"""A finger that moves less than this has tapped."""


@dataclass(frozen=True)
class Record:
    cart: tuple[Line, ...]
    """With every selected option, whether it was touched or selected from the start."""
    total: Decimal
    dine: Dine | None
    at_payment: bool
    """Whether the payment-method screen is showing."""
    payments: tuple[str, ...]
    """The label of each payment method or final confirmation that was touched."""
    committed: bool
    """Whether an order reached the kitchen."""
    taps: int
    """Entering text counts as one."""
    swipes: int


class PracticeKiosk:
    def __init__(self, shop: Shop) -> None:
        self.shop = shop
        self.traits = shop.traits
        self.menu = shop.stock.as_menu()
        self.clock_s = 0.0
        self.next_customer()

    def next_customer(self) -> None:
        """Put the kiosk back as the first customer found it, with a clean record."""
        self.visit = Visit(self.shop)
        self.visit.cart += [line.copy() for line in self.shop.leftovers]
        self._taps = self._swipes = 0
        self._touched_at_s: float | None = None
        self._stale_screen: Screen = ()
        self._stale_until_s = 0.0
        self._composed: dict[tuple[float, int | None], Screen] = {}

    @property
    def record(self) -> Record:
        return Record(
            cart=tuple(line.as_line() for line in self.visit.cart),
            total=self.visit.bill.total,
            dine=self.visit.dine,
            at_payment=self.visit.stage == "payment" and not self._changing,
            payments=tuple(self.visit.payments),
            committed=self.visit.committed,
            taps=self._taps,
            swipes=self._swipes,
        )

    @property
    def screen(self) -> Screen:
        return self._stale_screen if self._changing else self._current_screen()

    def pass_time(self, seconds: float) -> None:
        self.clock_s += max(0.0, seconds)
        if self._idle_left_s == 0:
            self.visit.start_over()
            self._touched_at_s = None
            self._composed = {}

    def tap(self, point: Point) -> None:
        self._taps += 1
        screen, touched = self._touch(point)
        control = next((widget for widget in touched if widget.action), None)
        if control and control.action and control.enabled:
            self._carry_out(control.action, screen)

    def enter(self, point: Point, text: str) -> None:
        self._taps += 1
        _, touched = self._touch(point)
        for widget in touched:
            if widget.on_text and (not widget.choices or text in widget.choices):
                widget.on_text(text)

    def swipe(self, start: Point, end: Point) -> None:
        scale = self.traits.px_per_dp
        if dist(start, end) / scale < _TAP_SLOP_DP:
            self.tap(start)
            return
        self._swipes += 1
        _, touched = self._touch(start)
        if scroll := next((widget.scroll for widget in touched if widget.scroll), None):
            dragged_px = start.x - end.x if scroll.sideways else start.y - end.y
            self.visit.scrolled_dp[scroll.key] = min(max(scroll.offset + dragged_px / scale, 0), scroll.limit)

    def press_back(self) -> None:
        self._carry_out(self.visit.retreat, self._wake())

    def press_home(self) -> None:
        self._carry_out(self.visit.start_over, self._wake())

    @property
    def _changing(self) -> bool:
        return self.clock_s < self._stale_until_s

    @property
    def _idle_left_s(self) -> int | None:
        """None while nothing would reset the kiosk."""
        limit_s = self.traits.idle_limit_s
        if limit_s is None or self._touched_at_s is None or self.visit.stage in ("attract", "done"):
            return None
        return max(0, ceil(self._touched_at_s + limit_s - self.clock_s))

    def _kit(self) -> Kit:
        return Kit(self.visit, self.clock_s if self.traits.advert == "moving" else 0.0, self._idle_left_s)

    def _current_screen(self) -> Screen:
        """Laid out afresh only after a touch, or when something on it has moved."""
        kit = self._kit()
        moment = kit.advert_s, kit.idle_left_s
        if moment not in self._composed:
            self._composed = {moment: compose(kit)}
        return self._composed[moment]

    def _wake(self) -> Screen:
        # As on a busy device, a touch made during a transition lands on the screen that is coming.
        screen = self._current_screen()
        self._composed = {}
        self._touched_at_s = self.clock_s
        return screen

    def _touch(self, point: Point) -> tuple[Screen, list[Widget]]:
        screen, scale = self._wake(), self.traits.px_per_dp
        return screen, screen[-1].under(Point(point.x / scale, point.y / scale))

    def _carry_out(self, action: Action, screen: Screen) -> None:
        window = self.visit.window
        action()
        if self.visit.window == window:
            return
        if not self._changing:
            self._stale_screen = with_spinner(self._kit(), screen) if self.traits.spinner else screen
        self._stale_until_s = self.clock_s + self.traits.transition_s
