"""One customer's way through a kiosk: where they are, and what each control does."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from goodfellow.kiosk.order.model import Dine, Language
from goodfellow.kiosk.practice.cart import MOST_OF_AN_ITEM, CartLine
from goodfellow.kiosk.practice.shop import POP_UP_STAGES, Bill, Shop, Stage
from goodfellow.kiosk.practice.stock import Group, Product

PHONE_DIGITS = (10, 11)
DELETE_KEY = "←"
CLEAR_KEY = "C"


@dataclass
class Draft:
    """An item whose options are being chosen."""

    line: CartLine
    replaces: CartLine | None = None
    step: int = 0


@dataclass
class QuantityEntry:
    line: CartLine
    by: Literal["keypad", "list"]
    digits: str = ""


@dataclass(frozen=True)
class Notice:
    message: str
    on_yes: Callable[[], None] | None = None
    """Makes the notice a question."""


class Visit:
    def __init__(self, shop: Shop) -> None:
        self.shop = shop
        self.traits = shop.traits
        self.route = shop.route
        self.payments: list[str] = []
        self.committed = False
        self.start_over()

    def start_over(self) -> None:
        """Forget the order. What was paid or sent cannot be undone, so that stays on record."""
        self.position = 0
        self.words = self.shop.wordings[self.traits.language]
        self.cart: list[CartLine] = []
        self.dine: Dine | None = "in" if self.traits.dine == "toggle" else None
        self.tab = self.shop.stock.tabs[0]
        self.tab_page = 0
        self.menu_page = 0
        self.scrolled_dp: dict[str, float] = {}
        self.draft: Draft | None = None
        self.entry: QuantityEntry | None = None
        self.notice: Notice | None = None
        self.phone: str | None = None
        self.method: str | None = None

    @property
    def stage(self) -> Stage:
        return self.route[self.position]

    @property
    def page(self) -> Stage:
        """The stage that fills the screen, behind any pop-up."""
        return self.route[self._page_position(self.position)]

    @property
    def window(self) -> tuple[object, ...]:
        """Changes whenever another page or pop-up comes to the front."""
        return (self.position, self.draft and self.draft.step, self.entry is None, self.notice, self.phone is None)

    @property
    def bill(self) -> Bill:
        return self.shop.bill(self.cart, self.dine)

    @property
    def next_sends_order(self) -> bool:
        return self.traits.sends_at_once and self.position == len(self.route) - 2

    def _page_position(self, position: int) -> int:
        while self.route[position] in POP_UP_STAGES:
            position -= 1
        return position

    def advance(self) -> None:
        self.position += 1
        self.phone = "" if self.stage == "points" and self.traits.points == "keypad" else None
        self.committed |= self.stage == "done"

    def go_back(self) -> None:
        self.position = self._page_position(self.position - 1)

    def retreat(self) -> None:
        """What the system's back key does: it closes whatever is in front."""
        if self.notice:
            self.notice = None
        elif self.entry:
            self.entry = None
        elif self.draft:
            self.draft = None
        elif self.position and self.stage != "done":
            self.go_back()

    def choose_language(self, language: Language) -> None:
        self.words = self.shop.wordings[language]
        self.advance()

    def choose_dine(self, dine: Dine) -> None:
        self.dine = dine
        if self.traits.dine != "toggle":
            self.advance()

    def show_tab(self, tab: str) -> None:
        self.tab, self.menu_page = tab, 0
        self.scrolled_dp.pop("menu", None)

    def show_tab_page(self, page: int) -> None:
        self.tab_page = page

    def show_menu_page(self, page: int) -> None:
        self.menu_page = page

    def pick(self, product: Product) -> None:
        if product.sold_out:
            self.notice = Notice(self.words["sold_out_notice"])
            return
        line = CartLine.starting(product, defaults=self.traits.defaults)
        if self.traits.options != "cart" and (product.groups or self.traits.quantity_in == "options"):
            self._open(Draft(line))
        else:
            self._add(line)

    def customise(self, line: CartLine) -> None:
        self._open(Draft(line.copy(), replaces=line))

    def _open(self, draft: Draft) -> None:
        self.draft = draft
        self.scrolled_dp.pop("options", None)

    def _add(self, line: CartLine) -> None:
        if twin := next((other for other in self.cart if other.same_as(line)), None):
            self.set_quantity(twin, twin.quantity + line.quantity)
        else:
            self.cart.append(line)
        if self.traits.announces_adding:
            self.notice = Notice(self.words["added"].format(item=line.product.name))

    def turns(self, draft: Draft) -> list[Group]:
        """The groups that are asked one at a time, before the step that holds the rest."""
        return [group for group in draft.line.groups if group.in_turn and self.traits.sets != "together"]

    def choose(self, draft: Draft, group: Group, name: str) -> None:
        draft.line.choose(group, name)
        if self.traits.sets == "in_turn" and group.in_turn:
            self.show_step(draft, draft.step + 1)

    def show_step(self, draft: Draft, step: int) -> None:
        if self._insist_on(self.turns(draft)[:step], draft.line):
            draft.step = step
            self.scrolled_dp.pop("options", None)

    def finish_draft(self, draft: Draft) -> None:
        if not self._insist_on(draft.line.groups, draft.line):
            return
        self.draft = None
        if draft.replaces:
            draft.replaces.chosen = draft.line.chosen
        else:
            self._add(draft.line)

    def _insist_on(self, groups: list[Group], line: CartLine) -> bool:
        """Whether every group has the choice that it needs. If not, the customer is told."""
        lacking = next(filter(line.lacks, groups), None)
        if lacking:
            self.notice = Notice(self.words["option_needed"].format(group=lacking.name))
        return lacking is None

    def drop_draft(self) -> None:
        self.draft = None

    def set_quantity(self, line: CartLine, quantity: int) -> None:
        self.entry = None
        if quantity > 0:
            line.quantity = min(quantity, MOST_OF_AN_ITEM)
        elif line in self.cart:
            self.cart.remove(line)

    def type_quantity(self, line: CartLine, text: str) -> None:
        digits = text.strip()
        if digits.isdecimal() and len(digits) <= len(str(MOST_OF_AN_ITEM)):
            self.set_quantity(line, int(digits))

    def open_entry(self, line: CartLine, by: Literal["keypad", "list"]) -> None:
        self.entry = QuantityEntry(line, by)

    def close_entry(self) -> None:
        self.entry = None

    def press_key(self, key: str) -> None:
        if self.entry:
            self.entry.digits = _after_key(self.entry.digits, key)[: len(str(MOST_OF_AN_ITEM))]
        else:
            self.phone = _after_key(self.phone or "", key)[: max(PHONE_DIGITS)]

    def ask_to_clear(self) -> None:
        if self.traits.native_dialogs:
            self.notice = Notice(self.words["clear_question"], self.cart.clear)
        else:
            self.cart.clear()

    def answer_notice(self, yes: bool) -> None:
        notice, self.notice = self.notice, None
        if yes and notice and notice.on_yes:
            notice.on_yes()

    def take_suggestion(self, product: Product) -> None:
        self._add(CartLine(product))
        self.advance()

    def want_points(self) -> None:
        self.phone = ""

    def collect_points(self) -> None:
        if len(self.phone or "") in PHONE_DIGITS:
            self.advance()
        else:
            self.notice = Notice(self.words["phone_needed"])

    def touch_method(self, method: str) -> None:
        self.method = method
        self.payments.append(method)
        if not self.traits.pay_button:
            self.advance()

    def pay(self) -> None:
        self.payments.append(self.words["pay_now"])
        self.advance()


def _after_key(digits: str, key: str) -> str:
    return {DELETE_KEY: digits[:-1], CLEAR_KEY: ""}.get(key, digits + key)
