"""All that one visit to a kiosk has learned, brought up to date after every look."""

from collections import Counter
from collections.abc import Hashable

from goodfellow.kiosk.actions import (
    Browse,
    ChooseItem,
    ConfirmSheet,
    Intent,
    OpenTab,
    Pick,
    Probe,
    Touch,
    TypeCount,
    Wait,
)
from goodfellow.kiosk.memory.atlas import Atlas
from goodfellow.kiosk.memory.basket import Basket
from goodfellow.kiosk.memory.building import Building
from goodfellow.kiosk.memory.search import Search
from goodfellow.kiosk.memory.sweep import Sweep
from goodfellow.kiosk.order.menu import Item, Menu
from goodfellow.kiosk.order.model import Answer, Line, Order, Wish
from goodfellow.kiosk.order.understand import understand
from goodfellow.kiosk.screen.navigation import Move
from goodfellow.kiosk.screen.screen import Screen

_MOST_TRIES = 2


class Visit:
    def __init__(self, text: str) -> None:
        self.atlas = Atlas()
        self.search = Search()
        self.basket = Basket()
        self.building: Building | None = None
        self.page = Sweep("on", "back")
        """Scrolling in search of a button."""
        self.last_intent: Intent | None = None
        self.has_seen_menu = False
        self.has_seen_cart_page = False
        self.has_chosen_dining = False
        self.is_checking_out = False
        self.may_clear_cart = False
        self.may_check_out = False
        self.chosen_on: set[tuple[str, Hashable]] = set()
        """Where language and dining were chosen, since their buttons seldom show it."""
        self.told_to_press: str | None = None
        """The button that the person chose on a screen that was not understood."""
        self.digits_to_type: str | None = None
        self.idle_looks = 0
        self._first_screen: str | None = None
        self._text = text
        self._answers: list[Answer] = []
        self._tries: Counter[Hashable] = Counter()
        self._menu = Menu()
        self.order = understand(text, self._menu)

    @property
    def menu(self) -> Menu:
        return self._menu

    def answer(self, answer: Answer) -> None:
        self._answers.append(answer)
        self.may_check_out = False
        self.order = _without_early_questions(understand(self._text, self._menu, self._answers))

    def lines(self) -> tuple[Line, ...]:
        """The cart, in the menu's own names."""
        return tuple(match.line for match in self.basket.match(self.basket.rows, self.order, self._menu))

    def can_try(self, move: Move, screen: Screen) -> bool:
        """False for a touch that did nothing here, or that has led back here before."""
        return self._tries[self._situation(move, screen)] < _MOST_TRIES

    def will_do(self, touch: Touch, screen: Screen) -> None:
        self._tries[self._situation(touch.target, screen)] += 1

    def learn(self, done: Touch | Wait | None, before: Screen | None, screen: Screen) -> None:
        if isinstance(done, Wait):
            self.idle_looks += 1
            if isinstance(done.intent, ChooseItem) and before:
                self.building = Building(done.intent, before)
        elif done and before:
            self.idle_looks, self.told_to_press = 0, None
            self._record(done, before, screen)
        is_typing = done is not None and isinstance(done.intent, TypeCount) and bool(screen.keys)
        self.digits_to_type = (
            done.intent.digits_left if is_typing and done and isinstance(done.intent, TypeCount) else None
        )
        if is_typing:
            return
        if not screen.is_notice and screen.all_controls:
            self._observe(screen, done.intent if done else None)
        elif self.building and screen.says("added"):
            self.building.was_added = True

    def _record(self, touch: Touch, before: Screen, after: Screen) -> None:
        intent = touch.intent
        if after.marks == before.marks and not isinstance(intent, ChooseItem | Browse):
            self._tries[self._situation(touch.target, before)] = _MOST_TRIES
        if intent != "pass":
            self.last_intent = intent
        if not isinstance(intent, Browse):
            self.page = Sweep("on", "back")
        match intent:
            case OpenTab() | Probe() | Browse("items" | "route" | "tabs" | "tab_route"):
                self.search.record(touch, before, after, self.atlas)
            case Browse(what, way):
                sweep = {"cart": self.basket.sweep, "sheet": self.building and self.building.sweep}.get(
                    what
                ) or self.page
                sweep.record(touch.target, way, before.layout, after.layout)
            case ChooseItem():
                self.building, self.is_checking_out = Building(intent, before), False
                self.search.left_menu()
            case Pick() | ConfirmSheet() | "leave_sheet":
                self._record_on_sheet(intent, before, after)
            case "language" | "dine":
                self.chosen_on.add((intent, before.is_menu or before.fingerprint))
                self.has_chosen_dining |= intent == "dine"
            case "start":
                self._start_again()
            case "fix_cart":
                self.basket.changed()
            case "forward" | "see_cart":
                self.is_checking_out = True
            case "to_menu":
                self.is_checking_out = False

    def _record_on_sheet(self, intent: Intent, before: Screen, after: Screen) -> None:
        if not (building := self.building):
            return
        if isinstance(intent, Pick):
            building.picked.add((intent.group, intent.choice))
        elif isinstance(intent, ConfirmSheet):
            building.count = max(building.count, intent.count)
            building.confirmed_on.add(before.fingerprint)
            building.refused_at = (before.fingerprint, len(building.picked))
            building.was_added |= after.says("added") and not before.says("added")
        elif not building.was_added:
            self.building = None
        if after.fingerprint != before.fingerprint:
            building.sweep = Sweep("on", "back")

    def _observe(self, screen: Screen, intent: object) -> None:
        self._notice_a_reset(screen)
        if self.building:
            self._observe_sheet(self.building, screen)
        if self.building:
            return
        if not screen.find("dine_in", "dine_out", "language"):
            self.chosen_on = {choice for choice in self.chosen_on if choice[1] is True}
        self.is_checking_out &= not self._is_home(screen)
        is_offer = self.is_checking_out or bool(screen.find("skip"))
        if (screen.is_menu or isinstance(intent, OpenTab)) and not is_offer and not screen.is_attract:
            self.has_seen_menu = True
            is_same_tab = isinstance(intent, OpenTab | Probe) or (
                isinstance(intent, Browse) and intent.what in ("items", "route")
            )
            self.search.observe(screen, self.atlas, is_same_tab=is_same_tab)
            self._understand()
        scrolled = intent.way if isinstance(intent, Browse) and intent.what == "cart" else None
        self.basket.observe(screen, self.order, self._menu, scrolled=scrolled)
        self.has_seen_cart_page |= intent == "see_cart"
        self.atlas.counts_in_cart |= any(row.quantity for row in screen.rows) and not screen.is_payment
        self._give_up_on_options(screen)

    def _notice_a_reset(self, screen: Screen) -> None:
        if not self.has_seen_menu and not screen.is_menu and not self._first_screen:
            self._first_screen = screen.fingerprint
        elif screen.fingerprint == self._first_screen and self.basket.rows and not screen.rows:
            self._start_again()

    def _is_home(self, screen: Screen) -> bool:
        if self.atlas.tabs:
            return any(tab.label in self.atlas.tabs for tab in screen.tabs)
        return len(screen.cards) > 1 and not screen.says("offer") and bool(self.atlas.tabs_showing(screen.cards))

    def _observe_sheet(self, building: Building, screen: Screen) -> None:
        building.observe(screen, set(self.atlas.tabs))
        item = self.atlas.current(building.item)
        if screen.is_attract or not item:
            self.building = None
        elif not building.sheet:
            self._finish_building(building, item)
        else:
            self.atlas.learn_options(
                item, [group.as_options() for group in building.sheet.groups if not building.is_upsell(screen)]
            )
            if (needed := building.unsettled_group(screen)) and not needed.plain and not building.is_upsell(screen):
                self.atlas.require(item, needed.as_options())
            self.basket.defaults |= building.defaults
            self._understand()

    def _finish_building(self, building: Building, item: Item) -> None:
        self.building = None
        if building.where == "cart":
            self.atlas.close_options(item)
            self._understand()
        if wish := building.wish_in(self.order):
            count = 0 if building.where == "cart" else self._count_added(building, wish)
            self.basket.put(wish, count, is_fitted=building.has_had_sheet)

    def _count_added(self, building: Building, wish: Wish) -> int:
        """Where the cart can raise a quantity, that is quicker than filling in the same sheet again."""
        is_left_to_cart = building.has_had_sheet and self.atlas.counts_in_cart and not self.has_seen_cart_page
        return max(building.count, wish.quantity) if is_left_to_cart else building.count

    def _give_up_on_options(self, screen: Screen) -> None:
        """An option that no sheet offered may still be behind an edit button in the cart. After that, it is absent."""
        may_edit_later = screen.is_menu and not self.has_seen_cart_page and any(c.sure for c in screen.find("cart"))
        if may_edit_later or any(row.edit for row in screen.rows) or not (screen.is_menu or screen.rows):
            return
        for wish in self.order.wishes:
            if wish.item and wish.pending and self.basket.count_of(wish, self.order, self._menu):
                self.atlas.close_options(wish.item)
        self._understand()

    def _start_again(self) -> None:
        """A kiosk that shows its first screen has forgotten the cart."""
        self.basket.emptied()
        self.basket.additions.clear()
        self.building, self.is_checking_out, self.has_seen_cart_page = None, False, False
        self.chosen_on.clear()

    def _understand(self) -> None:
        if (menu := self.atlas.menu) != self._menu:
            self._menu = menu
            self.order = _without_early_questions(understand(self._text, menu, self._answers))

    def _situation(self, move: Move, screen: Screen) -> Hashable:
        progress = (len(self.search.swept), len(self._answers), len(self.chosen_on), tuple(self.basket.rows))
        picked = (self.building.item.name, len(self.building.picked)) if self.building else None
        return (screen.layout, move.key, move.place, progress, picked)


def _without_early_questions(order: Order) -> Order:
    """An option is not missing until the item's sheets have been seen."""

    def is_early(wish: Wish) -> bool:
        is_open = bool(wish.item and wish.pending and not wish.item.options_complete)
        return is_open and wish.question is not None and wish.question.topic in ("option_absent", "unclear")

    wishes = tuple(wish.model_copy(update={"question": None}) if is_early(wish) else wish for wish in order.wishes)
    return order.model_copy(update={"wishes": wishes})
