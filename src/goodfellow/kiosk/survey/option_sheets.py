"""Rules for seeing all of an item's option sheet, and leaving it."""

from collections.abc import Hashable, Sequence
from decimal import Decimal

from goodfellow.kiosk.actions import Action, ConfirmSheet, Tap, Touch
from goodfellow.kiosk.memory.building import Building
from goodfellow.kiosk.policies.options import leave_sheet, open_list, take_offer
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.navigation import Move, Way, any_scrolls
from goodfellow.kiosk.screen.screen import Screen
from goodfellow.kiosk.screen.sheet import OfferGroup, Sheet


class SheetReader:
    """A choice such as a set brings up more groups, so the dearest of each group is tried."""

    def __init__(self) -> None:
        self._barren: set[frozenset[str]] = set()
        """Groups, by their choices, that brought up nothing on an earlier item."""
        self._tried: tuple[frozenset[str], Hashable] | None = None

    def see_more(self, now: Situation) -> Action | None:
        building = now.visit.building
        if not building or not (sheet := building.sheet) or building.where == "card":
            return None
        if building.was_added or building.is_leaving or building.is_upsell(now.screen):
            return None
        if self._tried and self._tried[1] == _view(building, sheet) and not _scrolls(now, "on"):
            self._barren.add(self._tried[0])
        self._tried = None
        button = _button(now, building, sheet)
        return (
            open_list(now, sheet)
            or self._try_a_choice(now, building, sheet, button)
            or _scroll(now, building, "on", "Scroll to see the rest of the options.")
            or (_press(button, "to see the next options") if button and button.meaning == "next" else None)
        )

    def _try_a_choice(self, now: Situation, building: Building, sheet: Sheet, button: Control | None) -> Touch | None:
        picked = {choice for _, choice in building.picked}
        for group in sheet.groups:
            names = frozenset(offer.choice.name for offer in group.offers)
            on_sale = [offer for offer in group.offers if not offer.choice.sold_out]
            if group.many or len(on_sale) < 2 or names & picked:
                continue
            dearest = max(reversed(on_sale), key=lambda offer: offer.choice.price)
            is_last_page = button is not None and button.meaning != "next"
            # Without a heading, a price or a button beside them, two unfamiliar words may be no options at all.
            is_plainly_options = button or group.name or dearest.choice.price
            if is_plainly_options and not (is_last_page and (names in self._barren or dearest.selected)):
                self._tried = (names, _view(building, sheet))
                return take_offer(group, dearest, f"Choose “{dearest.choice.name}”, to see if more options follow.")
        return None


def leave(now: Situation) -> Touch | None:
    building = now.visit.building
    if not building or not building.sheet or building.is_unfolded or _is_part_of_menu(now):
        return None
    return (
        leave_sheet(now)
        or _scroll(now, building, "back", "Scroll to find the way out.")
        or _scroll(now, building, "on", "Scroll to find the way out.")
    )


def leave_by_adding(now: Situation) -> Touch | None:
    """Some sheets have no other way out, nor do options that unfold under the cards. It is taken out afterwards."""
    building = now.visit.building
    if not building or not (sheet := building.sheet) or _is_part_of_menu(now):
        return None
    if button := _button(now, building, sheet):
        return _press(button, "since nothing else closes this item")
    group = building.unsettled_group(now.screen, now.visit.can_try)
    offer = group and next((offer for offer in group.offers if not offer.choice.sold_out), None)
    return take_offer(group, offer, f"Choose “{offer.choice.name}”, to get on.") if group and offer else None


def _is_part_of_menu(now: Situation) -> bool:
    """Options on a card, or beside the cards, need no leaving."""
    building, cards = now.visit.building, now.screen.cards
    if not building or building.where == "cart" or building.is_unfolded:
        return False
    known = [card for card in cards if now.visit.atlas.item_for(card, building.item.category)]
    is_beside = len(known) > 1 and any(card.name == building.item.name for card in known)
    return building.where == "card" or is_beside


def needed_groups(building: Building, sheet: Sheet) -> list[OfferGroup]:
    """Those that start with no choice made. What comes up after a dearer choice is needed only with that."""
    if building.picked:
        return []
    return [group for group in sheet.groups if not (group.many or group.is_settled or group.plain)]


def price_on(sheet: Sheet, screen: Screen) -> Decimal | None:
    """The item's own price, before anything is chosen."""
    of_others = {text for group in sheet.groups for offer in group.offers for text in offer.part.texts}
    of_others |= {part for row in screen.rows if row.remove for part in row.parts}
    texts = (text for text in screen.root.texts if text in sheet.parts and text not in of_others)
    return next((price for text in texts for price in text.phrase.prices if price), None)


def _view(building: Building, sheet: Sheet) -> Hashable:
    return building, frozenset(offer.choice.name for group in sheet.groups for offer in group.offers)


def _button(now: Situation, building: Building, sheet: Sheet) -> Control | None:
    buttons = building.confirmers(now.screen, sheet.parts)[:1]
    return now.usable(buttons)


def _press(button: Control, why: str) -> Tap | None:
    return Tap(f"Press “{button.label}” {why}.", ConfirmSheet(1), button) if button.enabled else None


def _scrolls(now: Situation, way: Way) -> Sequence[Move]:
    return any_scrolls(now.screen.root, way, guessed=now.screen.guessed)


def _scroll(now: Situation, building: Building, way: Way, why: str) -> Touch | None:
    return now.sweep("sheet", building.sweep, lambda asked: _scrolls(now, way) if asked == way else [], why)
