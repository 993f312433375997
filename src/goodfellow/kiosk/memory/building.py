"""One item on its way into the cart: from the touch on its card until its last sheet has closed."""

from collections.abc import Callable

from goodfellow.kiosk.actions import Browse, ChooseItem, ConfirmSheet, Intent, Pick, Touch
from goodfellow.kiosk.memory.sheet_finding import (
    cart_buttons_that_add,
    parts_beside_menu,
    parts_new_since,
    parts_under_menu,
    shows_cart,
    shows_menu_again,
    unfolds_below,
)
from goodfellow.kiosk.memory.sweep import Sweep
from goodfellow.kiosk.order.menu import Item, OptionGroup
from goodfellow.kiosk.order.model import Order, Wish
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.lexicon import says
from goodfellow.kiosk.screen.outline import Part
from goodfellow.kiosk.screen.screen import Screen
from goodfellow.kiosk.screen.sheet import OfferGroup, Sheet, read_sheet


class Building:
    def __init__(self, choice: ChooseItem, order: Order, origin: Screen) -> None:
        assert choice.wish.item
        self.item = choice.wish.item
        self.where = choice.where
        self.sheet: Sheet | None = None
        self.has_had_sheet = False
        self.picked: set[tuple[str, str]] = set()
        self.seen: set[str] = set()
        self.defaults: set[str] = set()
        """The choices that were selected, or plain, when first seen."""
        self.refused_picks: set[str] = set()
        """Choices that were touched, while the sheet went on showing another as selected."""
        self._seen_selected: set[str] = set()
        self._objected_to: set[str] = set()
        self.count = 1
        self.confirmed_on: set[str] = set()
        """The fingerprints of the sheets whose confirming button has been pressed."""
        self.was_added = False
        self.is_leaving = False
        self.is_unfolded = False
        """Whether the sheet is a stretch of the menu's own page, under the cards."""
        self.sweep = _sheet_sweep()
        same = _wishes_for(self.item, order)
        # The person may have changed their mind since the touch.
        self._place = same.index(choice.wish) if choice.wish in same else 0
        self._origin = origin

    def wish_in(self, order: Order) -> Wish | None:
        """The order is understood afresh whenever options are learned, so its wish has to be found again."""
        same = _wishes_for(self.item, order)
        return same[min(self._place, len(same) - 1)] if same else None

    def aim_at(self, wish: Wish, order: Order) -> None:
        """It turns out to be for another of the wishes for this item."""
        self._place = _wishes_for(self.item, order).index(wish)

    def record(self, touch: Touch, before: Screen, after: Screen) -> None:
        match touch.intent:
            case Browse("sheet", way):
                self.sweep.record(touch.target, way, before.layout, after.layout)
                if self.sheet and self.sheet.quantity:
                    self.count = self.sheet.quantity.value  # It may be out of view when the button is pressed.
                return
            case "leave_sheet":
                self.is_leaving = True
            case Pick(_, choice, is_undone=True):
                self.picked = {pick for pick in self.picked if pick[1] != choice}
            case Pick(group, choice):
                self.picked.add((group, choice))
            case ConfirmSheet(count):
                self.count = max(self.count, count)
                self.confirmed_on.add(before.fingerprint)
                self.was_added |= after.says("added") and not before.says("added")
                self.is_unfolded &= after.is_notice and not self.was_added
        if after.fingerprint != before.fingerprint:
            self.sweep = _sheet_sweep()

    def observe(self, screen: Screen, known_tabs: set[str]) -> None:
        if self.where == "menu" and not self.has_had_sheet:
            self.is_unfolded = unfolds_below(screen, self._origin)
        parts = self._sheet_parts(screen, known_tabs)
        sheet = read_sheet(screen, self.item.name, parts) if parts else None
        # A long sheet may show neither choices nor a button while it is being scrolled.
        is_long = self.sweep.has_moved or self.is_unfolded
        is_sheet = sheet and (sheet.groups or self.confirmers(screen, parts) or is_long)
        self.sheet = sheet if is_sheet else None
        self.has_had_sheet |= bool(is_sheet)
        groups = self.sheet.groups if self.sheet else ()
        self._seen_selected -= {offer.choice.name for group in groups for offer in group.offers}
        self._seen_selected |= {offer.choice.name for group in groups for offer in group.offers if offer.selected}
        for group in groups:
            new = [offer for offer in group.offers if offer.choice.name not in self.seen]
            self.defaults |= {offer.choice.name for offer in new if offer.selected}
            if group.plain and not group.is_settled:
                self.defaults.add(group.plain.choice.name)
            self.seen |= {offer.choice.name for offer in new}
            if group.is_settled and not group.many and not screen.guessed:
                touched = [offer for offer in group.offers if (group.name, offer.choice.name) in self.picked]
                self.refused_picks -= {offer.choice.name for offer in touched}
                if not any(offer.selected for offer in touched):
                    self.refused_picks |= {offer.choice.name for offer in touched}

    def has_made(self, wish: Wish) -> bool:
        """Whether every option of the wish was chosen, or seen to be selected, and nothing refused it."""
        chosen = {choice for _, choice in self.picked} | self._seen_selected
        is_whole = chosen - self.refused_picks >= set(wish.options) and self.seen >= set(wish.without)
        return is_whole and not self.mistaken_picks(wish)

    def mistaken_picks(self, wish: Wish) -> set[str]:
        """Choices that seemed to be what was asked for, until a better match scrolled into view."""
        if self._origin.guessed:
            return set()
        still_on = {choice for _, choice in self.picked} & self._seen_selected
        return still_on - {*wish.options, *wish.without, *self.defaults}

    def observe_message(self, screen: Screen, intent: Intent | None) -> None:
        self.was_added |= screen.says("added")
        if isinstance(intent, Pick):
            self._objected_to.add(intent.choice)

    def options_shown(self) -> list[OptionGroup]:
        """A choice that drew a message and was not selected cannot be had today."""
        unavailable = self.refused_picks & self._objected_to

        def marked(group: OptionGroup) -> OptionGroup:
            choices = (
                choice.model_copy(update={"sold_out": True}) if choice.name in unavailable else choice
                for choice in group.choices
            )
            return group.model_copy(update={"choices": tuple(choices)})

        return [marked(group.as_options()) for group in self.sheet.groups] if self.sheet else []

    def is_upsell(self, screen: Screen) -> bool:
        """Whether this sheet offers other things, now that the item is done."""
        return bool(self.confirmed_on) and screen.says("offer") and bool(screen.find("skip", "no"))

    def unsettled_group(self, screen: Screen, can_try: Callable[[Control, Screen], bool]) -> OfferGroup | None:
        """The group that the kiosk is most likely waiting for, if it will not go on."""
        if not self.sheet:
            return None
        buttons = self.confirmers(screen, self.sheet.parts)
        if buttons and buttons[0].enabled and can_try(buttons[0], screen):
            return None
        if not buttons and not screen.guessed and any("down" in part.scrolls for part in self._panels()):
            return None  # The button may only be further down.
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
        if self.is_unfolded:
            return [control for control in screen.find("add", "confirm", disabled_too=True) if control.part in parts]
        found = screen.find("add", "confirm", "next", "cart", "edit", "checkout", "yes", "commit", disabled_too=True)
        is_first = not self.confirmed_on and (not screen.is_menu or self.has_had_sheet or not screen.tabs)
        usual = ("add", "confirm", "next", *(["edit"] if self.where == "cart" else []))
        # A button that the menu had too, beside a cart, is the way to checkout.
        of_menu = [control for control in self._origin.controls if control.meaning != "add" and screen.rows]
        own = [control for control in found if control.part in parts and control not in of_menu]
        likely = [control for control in own if control.meaning in usual or (is_first and control.meaning != "edit")]
        return likely or ([] if self.confirmed_on else cart_buttons_that_add(screen, self._origin))

    def is_beside_sheet(self, control: Control, screen: Screen) -> bool:
        """Whether it belongs to the menu or the cart, which some kiosks leave in reach while options are chosen."""
        if not self.sheet:
            return False
        spot = control.box.centre
        offers = [end for group in self.sheet.groups for offer in group.offers for end in (offer.take, offer.drop)]
        if any(own and own.part.box.holds(spot) for own in (*offers, *self.confirmers(screen, self.sheet.parts))):
            return False
        earlier = [(one.label, one.meaning) for one in self._origin.controls if one.part.box.holds(spot)]
        is_only_drawn = not (screen.guessed or control.part.clickable or control.part.text)
        is_cart_in_view = bool({row.box for row in screen.rows} & {row.box for row in self._origin.rows})
        return (control.label, control.meaning) in earlier or (is_only_drawn and is_cart_in_view)

    def _panels(self) -> set[Part]:
        """Those that hold the sheet's choices, but for a page that only lies behind it."""
        offers = (offer for group in (self.sheet.groups if self.sheet else ()) for offer in group.offers)
        return {panel for offer in offers for panel in offer.part.ancestors() if panel.parent or self.is_unfolded}

    def _sheet_parts(self, screen: Screen, known_tabs: set[str]) -> frozenset[Part]:
        if self.where == "card":
            card = next((card for card in screen.cards if card.name == self.item.name), None)
            is_done = self.confirmed_on or (self.picked and card and not card.add)
            return frozenset(card.parts if card and not is_done else ())
        if self.is_unfolded and not screen.is_payment:
            return parts_under_menu(screen, self._origin)
        is_past_sheets = self.was_added and screen.fingerprint not in self.confirmed_on
        is_past_sheets |= screen.asks_for_more and not screen.find("add")
        if is_past_sheets or screen.is_payment or shows_cart(screen, is_item_done=bool(self.confirmed_on)):
            return frozenset()
        if not shows_menu_again(screen, self._origin, known_tabs):
            return parts_new_since(screen, self._origin)
        return frozenset() if self.confirmed_on else parts_beside_menu(screen, self._origin)


def _sheet_sweep() -> Sweep:
    """It ends at the foot of the sheet, where the button is."""
    return Sweep("on", "back", "on")


def _wishes_for(item: Item, order: Order) -> list[Wish]:
    return [wish for wish in order.wishes if wish.item and wish.item.name == item.name]
