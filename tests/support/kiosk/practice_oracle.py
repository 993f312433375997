"""A customer who knows a practice kiosk inside out, and orders from it by touches alone."""

from dataclasses import dataclass

from goodfellow.kiosk.geometry import Point
from goodfellow.kiosk.practice.stock import Product

SMALLEST_TARGET_DP = 30
MOST_SWIPES = 12


@dataclass(frozen=True)
class Want:
    product: Product
    quantity: int
    choices: tuple[str, ...]
    """Every choice that should end up selected, in the menu's order."""
    one_by_one: bool = False
    """Whether to add it again and again although there is a quantity control."""


class Oracle:
    """It finds a control by what the control does, scrolls it into view and touches its middle."""

    def __init__(self, kiosk, *, watch=lambda: None):
        self.kiosk = kiosk
        self.traits = kiosk.traits
        self.visit = kiosk.visit
        self.watch = watch

    def order(self, wants, dine):
        """Go as far as the payment-method screen, or the button that would send the order."""
        self.go_to("menu", dine)
        if self.traits.dine == "toggle" and self.visit.dine != dine:
            self.touch(self.visit.choose_dine, dine)
        if self.visit.cart:
            self._clear_cart()
        added = [(want, self._add(want)) for want in wants]
        if self.traits.cart == "page":
            self.touch(self.visit.advance)
        for want, line in added:
            self._finish_in_cart(want, line)
        self.go_to("payment", dine)

    def go_to(self, stage, dine="out"):
        visit = self.visit
        while visit.stage != stage and not (stage == "payment" and visit.next_sends_order):
            if visit.stage == "language":
                self.touch(visit.choose_language, self.traits.language)
            elif visit.stage in ("dine_first", "dine_last"):
                self.touch(visit.choose_dine, dine)
            else:
                self.touch(visit.advance)

    def touch(self, method, *arguments):
        self.kiosk.tap(self.locate(method, *arguments))
        self._settle()

    def locate(self, method, *arguments):
        """Where to touch for this effect, once it has been scrolled into view."""
        for _ in range(MOST_SWIPES):
            target, panel = self._find(method, arguments)
            assert target, f"nothing on the {self.visit.stage} screen does {method.__name__}{arguments}"
            shown = target.box.intersection(panel.box)
            if shown.width >= min(target.box.width, 100) - 1 and shown.height >= SMALLEST_TARGET_DP:
                return self._in_pixels(shown.centre)
            self._scroll_towards(target, panel)
        raise AssertionError(f"{method.__name__}{arguments} cannot be scrolled into view")

    def _find(self, method, arguments):
        """The control, and the panel that clips it."""

        def search(widget, panel):
            action = widget.action
            if widget.enabled and (getattr(action, "func", action), getattr(action, "args", ())) == (method, arguments):
                yield widget, panel
            for child in widget.children:
                yield from search(child, widget if widget.scroll else panel)

        window = self.kiosk.screen[-1]
        return next(search(window, window), (None, None))

    def _scroll_towards(self, target, panel):
        box, (x, y), goal = panel.box, panel.box.centre, target.box.centre
        across = max(-box.width * 0.4, min((goal.x - x) / 2, box.width * 0.4))
        down = max(-box.height * 0.4, min((goal.y - y) / 2, box.height * 0.4))
        self.kiosk.swipe(self._in_pixels(Point(x + across, y + down)), self._in_pixels(Point(x - across, y - down)))
        self._settle()

    def _in_pixels(self, point):
        return Point(point.x * self.traits.px_per_dp, point.y * self.traits.px_per_dp)

    def _settle(self):
        self.kiosk.pass_time(self.traits.transition_s + 0.1)
        self.watch()
        if self.visit.notice:
            self.touch(self.visit.answer_notice, True)

    def _clear_cart(self):
        if self.traits.cart == "page":
            self.touch(self.visit.advance)
        if len(self.visit.cart) == 1:
            self.touch(self.visit.set_quantity, self.visit.cart[0], 0)
        else:
            self.touch(self.visit.ask_to_clear)
        if self.traits.cart == "page":
            self.touch(self.visit.go_back)

    def browse_to(self, product):
        visit, tabs = self.visit, self.kiosk.shop.stock.tabs
        if visit.tab != product.tab:
            while not self._find(visit.show_tab, (product.tab,))[0]:
                shown = next(tab for tab in tabs if self._find(visit.show_tab, (tab,))[0])
                step = 1 if tabs.index(product.tab) > tabs.index(shown) else -1
                self.touch(visit.show_tab_page, visit.tab_page + step)
            self.touch(visit.show_tab, product.tab)
        shelf = self.kiosk.shop.stock.under(product.tab)
        while not self._find(visit.pick, (product,))[0]:
            shown = next(other for other in shelf if self._find(visit.pick, (other,))[0])
            self.touch(visit.show_menu_page, visit.menu_page + (1 if shelf.index(product) > shelf.index(shown) else -1))

    def _add(self, want):
        self.browse_to(want.product)
        repeats = want.one_by_one or self.traits.quantity == "repeat"
        for _ in range(want.quantity if repeats else 1):
            self.touch(self.visit.pick, want.product)
            if draft := self.visit.draft:
                self._choose_options(want, draft)
                if not repeats and self.traits.quantity_in != "cart":
                    self._set_quantity(draft.line, want.quantity)
                self.touch(self.visit.finish_draft, draft)
        return self.visit.cart[-1]

    def _finish_in_cart(self, want, line):
        if line.as_line().options != want.choices:
            self.touch(self.visit.customise, line)
            self._choose_options(want, self.visit.draft)
            self.touch(self.visit.finish_draft, self.visit.draft)
        self._set_quantity(line, want.quantity)

    def _choose_options(self, want, draft):
        for group in want.product.groups:
            in_turn = group in self.visit.turns(draft)
            for name in (choice.name for choice in group.choices if choice.name in want.choices):
                if name not in draft.line.chosen or (in_turn and self.traits.sets == "in_turn"):
                    self.touch(self.visit.choose, draft, group, name)
            if in_turn and self.traits.sets == "in_turn_with_next":
                self.touch(self.visit.show_step, draft, draft.step + 1)

    def _set_quantity(self, line, quantity):
        visit, style = self.visit, self.traits.quantity
        if line.quantity == quantity:
            return
        if style == "stepper":
            for count in range(line.quantity + 1, quantity + 1):
                self.touch(visit.set_quantity, line, count)
        elif style == "keypad":
            self.touch(visit.open_entry, line, "keypad")
            for digit in str(quantity):
                self.touch(visit.press_key, digit)
            self.touch(visit.type_quantity, line, str(quantity))
        else:
            self.kiosk.enter(
                self.locate(visit.open_entry, line, "list" if style == "select" else "keypad"), str(quantity)
            )
            self._settle()
