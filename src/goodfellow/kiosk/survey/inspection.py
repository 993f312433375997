"""Inspecting one item: finding its card, touching it, and reading what that brings up."""

from decimal import Decimal

from goodfellow.kiosk.actions import Action, ChooseItem, Tap, Wait
from goodfellow.kiosk.order.menu import Item
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.survey import option_sheets, rules
from goodfellow.kiosk.survey.cart_rules import entries_in_cart, names_what_was_added, shows_something


class ItemInspection:
    def __init__(self, item: Item, reader: option_sheets.SheetReader) -> None:
        self.item = item
        self.was_touched = False
        self.has_had_sheet = False
        self.was_in_cart = False
        self.was_read = False
        """Whether all that it offers was seen."""
        self.price: Decimal | None = None
        """As its sheet or its row in the cart has it."""
        self._reader = reader
        self._choice: Action | None = None
        self._is_edit_spent = False

    @property
    def has_answered(self) -> bool:
        """Whether the kiosk did with it what kiosks do with an item."""
        return self.has_had_sheet or self.was_in_cart

    def observe(self, now: Situation) -> None:
        self.was_touched |= any(past.action is self._choice for past in now.past)
        building, atlas = now.visit.building, now.visit.atlas
        if building and building.sheet:
            self.has_had_sheet = True
            if not building.picked:
                self.price = self.price or option_sheets.price_on(building.sheet, now.screen)
            for group in option_sheets.needed_groups(building, building.sheet):
                atlas.require(self.item, group.as_options())
        elif self.was_touched and not building and (shows_something(now.screen) or names_what_was_added(now)):
            self.was_in_cart = True
            rows = entries_in_cart(now.screen)
            if len(rows) == 1 and (rows[0].count or 1) == 1 and not self.has_had_sheet:
                self.price = self.price or min(filter(None, rows[0].prices), default=None)

    def choose(self, now: Situation) -> Action | None:
        action = None if self.was_touched else rules.fetch(now)
        if isinstance(action, Tap | Wait) and isinstance(action.intent, ChooseItem):
            self._choice = action
        return action

    def read_sheet(self, now: Situation) -> Action | None:
        return rules.first_allowed(now, self._reader.see_more)

    def open_in_cart(self, now: Situation) -> Action | None:
        """Some kiosks offer an item's options only once it is in the cart."""
        edit = now.usable([row.edit for row in now.screen.rows])
        wish = next((wish for wish in now.visit.order.wishes if wish.item), None)
        if self.has_had_sheet or self._is_edit_spent or not edit or not wish:
            return None
        self._is_edit_spent = True
        return Tap(f"Open the options of “{self.item.name}” in the cart.", ChooseItem(wish, "cart"), edit)
