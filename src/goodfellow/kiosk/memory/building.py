"""One item on its way into the cart: from the touch on its card until its last sheet has closed."""

from goodfellow.kiosk.actions import ChooseItem
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.memory.sweep import Sweep
from goodfellow.kiosk.order.model import Order, Wish
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.lexicon import says
from goodfellow.kiosk.screen.outline import Part
from goodfellow.kiosk.screen.screen import Screen
from goodfellow.kiosk.screen.sheet import OfferGroup, Sheet, read_sheet


class Building:
    def __init__(self, choice: ChooseItem, origin: Screen) -> None:
        assert choice.wish.item
        self.item = choice.wish.item
        self.where = choice.where
        self.sheet: Sheet | None = None
        self.has_had_sheet = False
        self.picked: set[tuple[str, str]] = set()
        self.seen: set[tuple[str, str]] = set()
        self.defaults: set[str] = set()
        """The choices that were selected, or plain, when first seen."""
        self.refused_at: tuple[str, int] | None = None
        """The sheet and the number of picks at the last press of its button, which is no use to repeat."""
        self.count = 1
        self.confirmed_on: set[str] = set()
        """The fingerprints of the sheets whose confirming button has been pressed."""
        self.was_added = False
        self.sweep = Sweep("on", "back")
        self._said = choice.wish.said
        self._origin = origin

    def wish_in(self, order: Order) -> Wish | None:
        """The order is understood afresh whenever options are learned, so its wish has to be found again."""
        same = [wish for wish in order.wishes if wish.item and wish.item.name == self.item.name]
        return min(same, key=lambda wish: (wish.said != self._said, self._said not in wish.said), default=None)

    def observe(self, screen: Screen, known_tabs: set[str]) -> None:
        parts = self._sheet_parts(screen, known_tabs)
        sheet = read_sheet(screen, self.item.name, parts) if parts else None
        self.sheet = (
            sheet if sheet and (sheet.groups or self.confirmers(screen, parts) or self._is_scrolling()) else None
        )
        if self.sheet:
            self.has_had_sheet = True
            offers = {(group.name, offer.choice.name): offer for group in self.sheet.groups for offer in group.offers}
            known = {choice for _, choice in self.seen}
            self.defaults |= {choice for (_, choice), offer in offers.items() if offer.selected and choice not in known}
            self.defaults |= {
                group.plain.choice.name for group in self.sheet.groups if group.plain and not group.is_settled
            }
            self.seen |= set(offers)

    def is_upsell(self, screen: Screen) -> bool:
        """Whether this sheet offers other things, now that the item is done."""
        return bool(self.confirmed_on) and screen.says("offer") and bool(screen.find("skip", "no"))

    def unsettled_group(self, screen: Screen) -> OfferGroup | None:
        """The group that the kiosk is most likely waiting for, if it will not go on."""
        if not self.sheet:
            return None
        buttons = self.confirmers(screen, self.sheet.parts)
        if buttons and buttons[0].enabled and self.refused_at != (screen.fingerprint, len(self.picked)):
            return None
        untouched = [
            group
            for group in self.sheet.groups
            if not any((group.name, offer.choice.name) in self.picked for offer in group.offers)
            and (not group.is_settled or not buttons or screen.guessed)
            and (not group.many or says(group.name, "required") or len(self.sheet.groups) == 1)
        ]
        return min(untouched, key=lambda group: (group.is_settled, not says(group.name, "required")), default=None)

    def confirmers(self, screen: Screen, parts: frozenset[Part]) -> list[Control]:
        """The buttons that may close the sheet and keep its choices, the likeliest first."""
        if self.where == "card":
            return [card.add for card in screen.cards if card.add and card.add.part in parts]
        found = screen.find("add", "confirm", "next", "cart", "edit", "checkout", "yes", "commit", disabled_too=True)
        is_first = not self.confirmed_on and (not screen.is_menu or self.has_had_sheet or not screen.tabs)
        return [
            control
            for control in found
            if control.part in parts
            and (control.meaning in ("add", "confirm", "next") or is_first)
            and (control.meaning != "edit" or self.where == "cart")
        ]

    def _is_scrolling(self) -> bool:
        """A long sheet may show neither choices nor a button for a while."""
        return not self.confirmed_on and self.has_had_sheet and not self.picked

    def _sheet_parts(self, screen: Screen, known_tabs: set[str]) -> frozenset[Part]:
        if self.where == "card":
            card = next((card for card in screen.cards if card.name == self.item.name), None)
            is_done = self.confirmed_on or (self.picked and card and not card.add)
            return frozenset(card.parts if card and not is_done else ())
        if (
            screen.is_payment
            or self._is_cart(screen)
            or (self.was_added and screen.fingerprint not in self.confirmed_on)
        ):
            return frozenset()
        if not self._is_menu(screen, known_tabs):
            old = {(part.text, part.ink) for part in self._origin.root.texts if part.meaning is None}
            return frozenset(part for part in screen.root.parts if not part.texts or _is_new(part, old))
        # Some menus keep a panel of options beside the cards, with one button that adds whichever is chosen.
        has_new_button = any(control not in self._origin.controls for control in screen.find("add", "confirm"))
        is_waiting = bool(screen.find("add")) and _cart_of(screen) == _cart_of(self._origin)
        if self.confirmed_on or not (has_new_button or is_waiting):
            return frozenset()
        names = {entry.name for entry in self._origin.cards} | {tab.label for tab in self._origin.tabs}
        of_menu = {
            part
            for entry in screen.cards
            if entry.name in names and len(entry.parts) < 12
            for part in entry.parts
            if not entry.quantity
        }
        of_menu |= {part for tab in screen.tabs if tab.label in names for part in tab.part.parts}
        return frozenset(screen.root.parts) - of_menu

    def _is_menu(self, screen: Screen, known_tabs: set[str]) -> bool:
        if sum(tab.label in known_tabs for tab in screen.tabs) * 2 > len(screen.tabs) > 0:
            return not {tab.label for tab in screen.tabs} <= {choice for _, choice in self.picked} and bool(
                screen.cards or not screen.find("add")
            )
        names = {card.name for card in self._origin.cards}
        return len(names) > 1 and sum(card.name in names for card in screen.cards) * 2 > max(len(screen.cards), 2)

    def _is_cart(self, screen: Screen) -> bool:
        if not screen.rows or (screen.is_menu and not self.confirmed_on) or screen.find("add"):
            return False
        if screen.find("confirm") and not (self.confirmed_on or screen.find("checkout", "more")):
            return False
        is_list = any(row.remove for row in screen.rows) or bool(screen.find("more")) or bool(self.confirmed_on)
        return is_list and bool(screen.find("checkout", "more", "cart") or any(row.remove for row in screen.rows))


def _is_new(part: Part, old: set[tuple[str, Box]]) -> bool:
    return any((text.text, text.ink) not in old for text in part.texts)


def _cart_of(screen: Screen) -> list[tuple[str, int | None]]:
    return [(row.name, row.count) for row in screen.rows if row.remove]
