"""A visit whose goal is to see the menu, and one item's options at a time."""

from dataclasses import replace

from goodfellow.kiosk.memory.atlas import Atlas
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.memory.presses import Stage
from goodfellow.kiosk.memory.sweep import Sweep
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.order.menu import Item
from goodfellow.kiosk.order.model import Language, Order, Question, Turn, Wish
from goodfellow.kiosk.screen.screen import Screen

MOST_DECISIONS = 10_000
GOAL = "the whole menu"

_DECISIONS_TO_WIND_UP = 200
# Nothing meets this wish, so the guard never finds that the cart is the order, and allows no way on from it.
_WHOLE_MENU = Wish(said=GOAL, quantity=1, question=Question(topic="order", text=""))


class SurveyVisit(Visit):
    def __init__(self, *, opens_items: bool) -> None:
        self.opens_items = opens_items
        self.in_hand: Item | None = None
        self._language: Language = "en"
        self._is_over = False
        self._tasks = 0
        self._walked: tuple[dict[str, str], set[str]] | None = None
        super().__init__(GOAL)

    @property
    def most_decisions(self) -> int:
        return MOST_DECISIONS + _DECISIONS_TO_WIND_UP

    @property
    def may_skip_search(self) -> bool:
        return False

    @property
    def stage(self) -> Stage:
        """The same touches are needed for item after item, and are no circle."""
        stage = super().stage
        return replace(stage, progress=(stage.progress, self._tasks))

    def recall(self, menus: Menus, device: str, first_menu: Screen) -> None:
        """A full survey takes the place of what was known. A mere look keeps the options that it will not see."""
        super().recall(menus, device, first_menu)
        self.atlas = Atlas() if self.opens_items else self.atlas
        self.atlas.stocktake = None

    def speak(self, language: Language) -> None:
        """Where a kiosk asks for one."""
        self._language = language
        self.understand_again()

    def turn_to(self, item: Item | None) -> None:
        self.in_hand, self.building, self.idle_looks = item, None, 0
        self._tasks += 1
        self.page = Sweep("on", "back")
        self.search.left_menu()
        self.understand_again()

    def keep_to_menu(self, screen: Screen) -> None:
        """After the walk, what a sheet, a cart or another page shows must not be taken for more of the menu."""
        atlas = self.atlas
        if self._walked:
            tabs, names = self._walked
            is_menu = any(card.name in names for card in screen.cards)
            atlas.tabs = dict(tabs)
            atlas.items = [item for item in atlas.items if item.name in names or (is_menu and item.price is not None)]
            self.take_in_atlas()
        self._walked = dict(atlas.tabs), {item.name for item in atlas.items}

    def end(self) -> None:
        """A run that wishes for nothing ends as after an abort."""
        self._is_over = True
        self.understand_again()

    def _understood(self, *more: Turn) -> Order:
        item = self.in_hand and self.atlas.current(self.in_hand)
        # With an option pending, an item is opened wherever it offers options, and not simply added.
        in_hand = [Wish(said=item.name, quantity=1, item=item, pending=("its options",))] if item else []
        wishes = () if self._is_over or self.is_aborting else (*in_hand, _WHOLE_MENU)
        return Order(wishes=wishes, dine="in", language=self._language)
