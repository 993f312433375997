"""The survey's policy: walk the menu, open each item in turn, empty the cart, and put the kiosk back."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from goodfellow.kiosk.actions import Action, Wait
from goodfellow.kiosk.order.menu import Item
from goodfellow.kiosk.order.names import is_hangul
from goodfellow.kiosk.policies.situation import Rule, Situation
from goodfellow.kiosk.survey import option_sheets, reset, rules
from goodfellow.kiosk.survey.cart_tracker import CartTracker
from goodfellow.kiosk.survey.inspection import ItemInspection
from goodfellow.kiosk.survey.visit import MOST_DECISIONS, SurveyVisit

MOST_MINUTES = 60

_MOST_DECISIONS_A_TASK = 60
_MOST_MISSES_IN_A_ROW = 8


class SurveyPolicy:
    """The plan is a series of tasks. Each is a rule, which is followed until it has nothing more to do."""

    def __init__(self, *, opens_items: bool, most_decisions: int) -> None:
        self.visit = SurveyVisit(opens_items=opens_items)
        self.cart = CartTracker()
        self.inspections: list[ItemInspection] = []
        self.has_walked = False
        self.cut_short: str | None = None
        """Why it is ending early."""
        self._is_leaving = False
        self._sheets = option_sheets.SheetReader()
        self._tasks = self._plan()
        self._task: Rule | None = next(self._tasks)
        self._decisions_left = most_decisions
        self._spent_on_task = 0
        self._deadline_s = time.monotonic() + MOST_MINUTES * 60

    def wind_up(self, why: str) -> None:
        """Nothing more is opened. The cart is still emptied."""
        self.cut_short = self.cut_short or why

    def forget_position(self) -> None:
        """Nobody saw what the last touch did. It may have opened a sheet, or added an item."""
        self.visit.building, self.visit.last_intent = None, None
        self.visit.is_astray, self.visit.idle_looks = True, 0
        if self.inspections:
            self.cart.doubt()
        self._task, self._tasks, self._spent_on_task = _do_nothing, self._ending(), 0

    async def decide(self, now: Situation) -> Action:
        # What follows a touch on an item may be its sheet, or a question about a cart that it has gone into.
        is_past_a_touch = self.visit.may_hide_a_cart or self.visit.in_hand is not None
        self.visit.may_hide_a_cart = is_past_a_touch and not (now.screen.is_menu or now.screen.is_attract)
        self._take_note(now)
        if self.visit.is_at_payment(now.screen):
            self.wind_up("The kiosk showed a payment screen, where nothing is touched.")
            if self.visit.may_hide_a_cart:
                self.cart.doubt()
            self._task = None
        while self._task:
            if action := self._answer_prompts(now) or self._task(now):
                return action
            self._task, self._spent_on_task = next(self._tasks, None), 0
            now = replace(now)  # What it has worked out was for the item before.
        self._take_stock()
        self.visit.end()
        return Wait("The survey is over.", "reconsider")

    def _answer_prompts(self, now: Situation) -> Action | None:
        """Once it is leaving, a first screen is where it wants to be."""
        return rules.close_messages(now) or (None if self._is_leaving else rules.go_in(now))

    def _take_note(self, now: Situation) -> None:
        self._decisions_left -= 1
        self._spent_on_task += 1
        if self._decisions_left < 0 or time.monotonic() > self._deadline_s:
            self.wind_up(f"It reached its limit of {MOST_MINUTES} minutes or {MOST_DECISIONS:,} decisions.")
        if not now.past and any(is_hangul(text.text) for text in now.screen.root.texts if not text.meaning):
            self.visit.speak("ko")
        if self.has_walked or self.cut_short:
            self.visit.keep_to_menu(now.screen)
        if not self._is_leaving:
            self.cart.observe(now)
        if self.visit.in_hand:
            self.inspections[-1].observe(now)

    def _plan(self) -> Iterator[Rule]:
        yield self._walk
        if not self.visit.has_seen_menu:
            return
        self._take_stock()
        if self.visit.opens_items:
            yield from self._open_each()
        yield from self._ending()

    def _walk(self, now: Situation) -> Action | None:
        if not self.cut_short and (step := rules.walk(now)):
            return step
        self.has_walked = not self.cut_short
        self.visit.keep_to_menu(now.screen)
        return None

    def _open_each(self) -> Iterator[Rule]:
        yield self._bounded(self.cart.empty)
        yield self._unless_cut_short(self.cart.ask_if_needed)
        if self.cart.holds_anothers_order:
            yield self._bounded(self.cart.empty)
        while not self._must_stop_opening() and (item := self._next_item()):
            yield from self._open(item)

    def _ending(self) -> Iterator[Rule]:
        self.visit.turn_to(None)
        if self.inspections and not self.cart.is_in_doubt:
            yield self._bounded(rules.regain_menu)  # So that the last look at the cart is a fresh one.
        yield self._bounded(self.cart.empty)
        if not self.cart.holds_anothers_order:
            self._is_leaving = True
            yield self._bounded(reset.return_to_start)

    def _open(self, item: Item) -> Iterator[Rule]:
        inspection, visit = ItemInspection(item, self._sheets), self.visit
        self.inspections.append(inspection)
        visit.turn_to(item)
        yield self._unless_cut_short(inspection.choose)
        yield self._unless_cut_short(inspection.read_sheet)
        yield self._bounded(self._leave_sheet)
        visit.building = None
        if self.cart.is_in_doubt:
            yield self._bounded(partial(self._empty_after, inspection))
        inspection.was_read = inspection.has_answered and not self.cut_short
        if item.price is None and inspection.price:
            visit.atlas.set_price(item, inspection.price)
        visit.take_in_atlas()
        visit.turn_to(None)

    def _leave_sheet(self, now: Situation) -> Action | None:
        return rules.first_allowed(now, option_sheets.leave, option_sheets.leave_by_adding)

    def _empty_after(self, inspection: ItemInspection, now: Situation) -> Action | None:
        if self.visit.building:
            if step := inspection.read_sheet(now) or self._leave_sheet(now):
                return step
            self.visit.building = None
        return rules.first_allowed(now, inspection.open_in_cart) or self.cart.empty(now)

    def _must_stop_opening(self) -> bool:
        latest = self.inspections[-_MOST_MISSES_IN_A_ROW:]
        if len(latest) == _MOST_MISSES_IN_A_ROW and not any(one.has_answered for one in latest):
            self.wind_up(f"It gave up after {_MOST_MISSES_IN_A_ROW} items in a row did not open.")
        return bool(self.cut_short) or self.cart.is_in_doubt or self.cart.holds_anothers_order

    def _next_item(self) -> Item | None:
        """The rest of this category first, and last what has no price, which may be no item."""
        tried = {(inspection.item.name, inspection.item.category) for inspection in self.inspections}
        left = [
            item for item in self.visit.atlas.items if not item.sold_out and (item.name, item.category) not in tried
        ]
        category = self.inspections[-1].item.category if self.inspections else ""
        return min(left, key=lambda item: (item.price is None, item.category != category), default=None)

    def _take_stock(self) -> None:
        atlas = self.visit.atlas
        if self.has_walked and atlas.items and self.visit.search.swept >= (set(atlas.tabs) or {""}):
            atlas.take_stock()

    def _bounded(self, rule: Rule) -> Rule:
        return lambda now: rule(now) if self._spent_on_task <= _MOST_DECISIONS_A_TASK else None

    def _unless_cut_short(self, rule: Rule) -> Rule:
        return self._bounded(lambda now: None if self.cut_short else rule(now))


def _do_nothing(now: Situation) -> None:
    return None
