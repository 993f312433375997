"""The intent of a model's touch, inferred from what it lands on, so that memory is kept as for the reader's."""

from collections.abc import Iterable
from functools import partial

from goodfellow.kiosk.actions import (
    Browsable,
    Browse,
    ChooseItem,
    ConfirmSheet,
    Intent,
    OpenTab,
    Pick,
    Probe,
    TypeCount,
)
from goodfellow.kiosk.memory.atlas import shows
from goodfellow.kiosk.memory.basket import cart_moves, row_of
from goodfellow.kiosk.memory.building import Building
from goodfellow.kiosk.order.cart import identify
from goodfellow.kiosk.order.model import Wish
from goodfellow.kiosk.order.names import name_key
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.screen.controls import Control
from goodfellow.kiosk.screen.entries import Entry
from goodfellow.kiosk.screen.form import detail_asked_by
from goodfellow.kiosk.screen.navigation import Scroll, Way
from goodfellow.kiosk.screen.quantity import Quantity
from goodfellow.kiosk.screen.sheet import Offer, OfferGroup, Sheet

_WAYS: tuple[Way, ...] = ("on", "back")


def intent_of_press(now: Situation, spot: Control, typed: str | None) -> Intent | None:
    """None if nothing explains it."""
    screen, visit = now.screen, now.visit
    if visit.is_typing:
        is_key = spot.meaning not in ("confirm", "add", "yes", "back", "no")
        return TypeCount("") if is_key else "count" if visit.building else "fix_cart"
    if screen.is_notice or (not screen.is_menu and not screen.rows and (screen.says("idle") or screen.says("removal"))):
        return "forward" if visit.last_intent == "forward" and screen.find("no", "back") and _agrees(spot) else "pass"
    if spot.meaning in ("dine_in", "dine_out", "delivery") and not offer_at(now, spot, typed):
        return "dine"
    if detail_asked_by(spot, screen.root):
        return "detail"
    if visit.building and visit.building.sheet:
        return _on_a_sheet(now, visit.building, visit.building.sheet, spot, typed)
    return _on_an_entry(now, spot, typed) or _browsing(now, spot) or _by_meaning(now, spot)


def intent_of_swipe(now: Situation, scroll: Scroll) -> Browse:
    screen, area = now.screen, scroll.area
    held: dict[Browsable, float] = {
        "page": 0,
        "route": sum(area.intersection(card.box).area for card in screen.cards),
        "cart": sum(area.intersection(row.box).area for row in screen.rows),
        "tab_route": sum(area.intersection(tab.part.box).area for tab in screen.tabs),
    }
    what: Browsable = "sheet" if now.visit.building else max(held, key=held.__getitem__)
    return Browse(what, "on" if scroll.towards in ("down", "right") else "back")


def card_at(now: Situation, spot: Control) -> Entry | None:
    return None if now.screen.is_attract else _entry_at(now.screen.cards, spot)


def wish_for(now: Situation, card: Entry) -> Wish | None:
    return _neediest(now, [wish for wish in now.visit.order.wishes if wish.item and shows(card, wish.item)])


def wish_named(now: Situation, name: str) -> Wish | None:
    wishes = now.visit.order.wishes
    return _neediest(now, [wish for wish in wishes if wish.item and name_key(wish.item.name) == name_key(name)])


def offer_at(now: Situation, spot: Control, typed: str | None) -> tuple[OfferGroup, Offer] | None:
    sheet = now.visit.building.sheet if now.visit.building else None
    offers = [(group, offer) for group in (sheet.groups if sheet else ()) for offer in group.offers]
    hit = [(group, offer) for group, offer in offers if offer.entry == typed and _is_on(spot, offer.take, offer.drop)]
    return min(hit, key=lambda pair: pair[1].take.part.box.area, default=None)


def _on_a_sheet(now: Situation, building: Building, sheet: Sheet, spot: Control, typed: str | None) -> Intent | None:
    if sheet.quantity and (counting := _counting(sheet.quantity, spot, typed, "count")):
        return counting
    if found := offer_at(now, spot, typed):
        group, offer = found
        is_dropped = group.many and (offer.take is offer.drop or _is_on(spot, offer.drop))
        return Pick(group.name, offer.choice.name, is_dropped and (group.name, offer.choice.name) in building.picked)
    if _is_on(spot, *building.confirmers(now.screen, sheet.parts)):
        return ConfirmSheet(sheet.quantity.value if sheet.quantity else building.count)
    if spot.meaning in ("back", "remove", "page_back", "more", "home"):
        return "leave_sheet"
    return "pass" if spot.meaning or spot.part.role == "select" else None


def _on_an_entry(now: Situation, spot: Control, typed: str | None) -> Intent | None:
    screen, menu = now.screen, now.visit.menu
    if row := _entry_at(screen.rows, spot):
        item = identify(row_of(row, menu, guessed=screen.guessed), menu)
        if item and _is_on(spot, row.edit) and (wish := wish_named(now, item.name)):
            return ChooseItem(wish, "cart")
        return (row.quantity and _counting(row.quantity, spot, typed, "fix_cart")) or "fix_cart"
    if not (card := card_at(now, spot)):
        return None
    if card.quantity and not card.add and (typed or _is_on(spot, card.quantity.minus)):
        return "fix_cart"
    if wish := wish_for(now, card):
        return ChooseItem(wish)
    return None if card.prices or now.visit.basket.rows else Probe(card.name)


def _browsing(now: Situation, spot: Control) -> Intent | None:
    screen, search = now.screen, now.visit.search
    if tab := next((tab for tab in screen.tabs if _is_on(spot, tab)), None):
        return OpenTab(tab.label)
    finders: dict[Browsable, partial[list[Control | Scroll]]] = {
        "tab_route": partial(search.tab_moves, screen),
        "route": partial(search.item_moves, screen),
        "cart": partial(cart_moves, screen),
    }
    for what, find in finders.items():
        for way in _WAYS:
            if _is_on(spot, *(move for move in find(way) if isinstance(move, Control))):
                return Browse(what, way)
    return None


def _by_meaning(now: Situation, spot: Control) -> Intent | None:
    screen, visit = now.screen, now.visit
    has_cart = bool(visit.basket.rows or screen.rows or visit.progress.has_blind_touch)
    match spot.meaning:
        case "language":
            return "language"
        case "start" if screen.is_attract or not has_cart:
            return "start"
        case "clear":
            return "fix_cart"
        case "cart":
            return "see_cart"
        case "more" | "back" | "home" | "start":
            return "to_menu"
        case "yes" if screen.asks_for_more:
            return "to_menu"
        case "checkout" | "commit" | "next" | "confirm" | "yes" if has_cart:
            return "forward"
        case None if visit.basket.agrees_with(visit.order, visit.menu) and not card_at(now, spot):
            return "forward"
        case None | "add" | "plus" | "minus" | "remove" | "edit":
            return None
    return "pass"


def _counting(quantity: Quantity, spot: Control, typed: str | None, intent: Intent) -> Intent | None:
    if _is_on(spot, quantity.plus, quantity.minus) or (typed and _is_on(spot, quantity.box, quantity.keypad)):
        return intent
    return TypeCount("") if _is_on(spot, quantity.box, quantity.keypad) else None


def _neediest(now: Situation, wishes: Iterable[Wish]) -> Wish | None:
    return max(wishes, key=lambda wish: now.lacking(wish) > 0, default=None)


def _entry_at(entries: Iterable[Entry], spot: Control) -> Entry | None:
    point = spot.box.centre
    return next((one for one in entries if one.box.holds(point) or _is_on(spot, one.touch, one.add)), None)


def _is_on(spot: Control, *controls: Control | None) -> bool:
    return any(one and (one.part is spot.part or one.part.box.holds(spot.box.centre)) for one in controls)


def _agrees(spot: Control) -> bool:
    return spot.meaning not in ("no", "back")
