"""What a vision model adds to a visit. It only points: each name and number has to stand on the screen."""

import re
from collections.abc import Sequence
from decimal import Decimal
from math import inf

from goodfellow.kiosk.actions import ChooseItem, Wait
from goodfellow.kiosk.memory.building import Building
from goodfellow.kiosk.memory.learning import learn
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.order.cart import Row, identify, match_rows, sum_of
from goodfellow.kiosk.order.menu import Choice, Item, OptionGroup
from goodfellow.kiosk.order.names import name_key
from goodfellow.kiosk.screen.outline import Part
from goodfellow.kiosk.screen.screen import Screen

_TALLEST_ROW_LINES = 4
_TITLES_TRIED = 4
_BETWEEN_OPTIONS = re.compile(r"[,/·|:;()+\[\]]")


def adopt_item(visit: Visit, name: str) -> bool:
    """Puts an item that the reader missed on the menu, if the order turns out to ask for it."""
    if not name_key(name) or any(name_key(item.name) == name_key(name) for item in visit.menu.items):
        return False
    visit.atlas.items.append(Item(name=name, options_complete=False))
    visit.take_in_atlas()
    if any(wish.item and wish.item.name == name for wish in visit.order.wishes):
        return True
    visit.atlas.items.pop()
    visit.take_in_atlas()
    return False


def note_blind_touch(visit: Visit, before: Screen, screen: Screen) -> None:
    """A touch that was not understood may have opened an item, or changed a cart that this screen does not show."""
    if not visit.building and (choice := _item_opened(visit, before, screen)):
        learn(visit, Wait("", choice), before, screen)
        return
    if screen.bill.total is not None and screen.bill.total == before.bill.total:
        return
    visit.progress.has_blind_touch = True
    if not screen.rows and screen.bill.total is None:
        visit.basket.changed()


def note_missed_card(visit: Visit, before: Screen, screen: Screen) -> None:
    """An item was chosen on a menu that the reader cannot make out, so only the cart will tell what came of it."""
    visit.progress.has_blind_touch = True
    wish = visit.building.wish_in(visit.order) if visit.building else None
    if wish and screen.fingerprint == before.fingerprint:
        visit.building = None
        visit.basket.put(wish, 1, is_fitted=False)


def claim_rows(visit: Visit) -> None:
    """After such a touch, rows of what was ordered are taken to be this run's own."""
    basket = visit.basket
    if not visit.progress.has_blind_touch or not basket.is_read:
        return
    for row in basket.rows:
        _claim(visit, row)
    visit.progress.has_blind_touch = basket.total is None


def adopt_options(visit: Visit) -> None:
    """An option that the cart prints is on offer, although no sheet was seen to offer it."""
    basket = visit.basket
    for match in basket.match(basket.rows, visit.order, visit.menu) if basket.is_read else ():
        for words in filter(name_key, _BETWEEN_OPTIONS.split(match.row.details)):
            if not match.item or not (pending := _pending_words(visit)):
                break
            items = list(visit.atlas.items)
            visit.atlas.learn_options(match.item, [OptionGroup(name="", choices=(Choice(name=words.strip()),))])
            visit.take_in_atlas()
            if _pending_words(visit) >= pending:
                visit.atlas.items = items
                visit.take_in_atlas()


def read_cart(visit: Visit, screen: Screen, lines: Sequence[tuple[str, int]], total: Decimal) -> bool:
    """Reads the rows with these names and counts from the screen. They are believed only if they add up."""
    # The reader may have taken the cart's rows for cards, but a real card can be touched.
    on_cards = {part for card in screen.cards if screen.tabs or card.touch.sure or card.add for part in card.parts}
    texts = [text for text in screen.root.texts if text not in on_cards]
    names = _found(texts, [name for name, _ in lines])
    sums = [text for text in texts if total in text.phrase.prices and text not in names]
    if not names or not sums or total != (screen.bill.total or _largest_amount(texts)):
        return False
    # The total needs a place of its own, or the price of one item could pass for it.
    foot = max(sums, key=lambda text: text.ink.top)
    if not screen.bill.total and foot.ink.top < max(name.ink.bottom for name in names):
        return False
    body = [text for text in texts if not text.ink.beside(foot.ink) and text not in screen.bill.parts]
    if _leaves_a_row_out(visit, screen, names, foot, body):
        return False
    read = [_row(visit, name, count, names, body) for name, (_, count) in zip(names, lines, strict=True)]
    rows = [row for row in read if row]
    matches = match_rows(
        rows, visit.order.wishes, visit.menu, fitted=visit.basket.fitted, defaults=visit.basket.defaults
    )
    if len(rows) < len(read) or sum_of(matches, total, screen.bill.adjustments, screen.bill.rates) is None:
        return False
    if visit.progress.has_blind_touch:
        for row in rows:
            _claim(visit, row)
    visit.basket.rows, visit.basket.total, visit.basket.is_read = rows, total, True
    return True


def _item_opened(visit: Visit, before: Screen, screen: Screen) -> ChooseItem | None:
    """A sheet is headed by its item's name."""
    has_same_tabs = any(tab.label == old.label for tab in screen.tabs for old in before.tabs)
    is_a_menu = screen.is_menu and bool(screen.find("checkout", "cart")) and not screen.find("add", "confirm")
    if screen.fingerprint == before.fingerprint or has_same_tabs or is_a_menu:
        return None
    titles = sorted((text for text in screen.root.texts if text.is_name), key=lambda text: not text.heading)
    for name in (title.phrase.words for title in titles[:_TITLES_TRIED]):
        adopt_item(visit, name)
        for wish in visit.order.wishes:
            if wish.item and name_key(wish.item.name) == name_key(name):
                building = Building(ChooseItem(wish), visit.order, before)
                building.observe(screen, set(visit.atlas.tabs))
                return ChooseItem(wish) if building.sheet else None
    return None


def _pending_words(visit: Visit) -> int:
    return sum(len(words.split()) for wish in visit.order.wishes for words in wish.pending)


def _claim(visit: Visit, row: Row) -> None:
    if not identify(row, visit.menu):
        adopt_item(visit, row.name)
    item = identify(row, visit.menu)
    if item and any(wish.item and wish.item.name == item.name for wish in visit.order.wishes):
        visit.basket.touched.add(item.name)


def _found(texts: Sequence[Part], names: Sequence[str]) -> list[Part]:
    """A text of its own for each name, or nothing."""
    found: list[Part] = []
    for key in map(name_key, names):
        holders = [text for text in texts if key and key in name_key(text.text) and text not in found]
        if not holders:
            return []
        found.append(min(holders, key=lambda text: len(text.phrase.words)))
    return found


def _leaves_a_row_out(visit: Visit, screen: Screen, names: Sequence[Part], foot: Part, body: Sequence[Part]) -> bool:
    """Otherwise a name on the menu or in an advert could stand in for another item of the same price."""
    if any(row.remove and not set(row.parts) & set(names) for row in screen.rows):
        return True
    top = min(name.ink.top for name in names)
    under = [text for text in body if top <= text.ink.centre.y <= foot.ink.top]
    others = [text for text in under if not any(text.ink.beside(name.ink) for name in names)]
    choices = [choice.name for item in visit.menu.items for group in item.options for choice in group.choices]
    asked = [words for wish in visit.order.wishes for words in wish.pending]
    options = set(map(name_key, (*choices, *asked))) - {""}
    prices = [text for text in others if text.phrase.prices and not text.text.lstrip("( ").startswith("+")]
    return any(
        text.is_name
        and not any(option in name_key(text.text) for option in options)
        and any(one.ink.in_column_with(end.ink) for one in (text, price) for end in (*names, foot))
        for price in prices
        for text in others
        if text.ink.beside(price.ink)
    )


def _largest_amount(texts: Sequence[Part]) -> Decimal | None:
    return max((price for text in texts for price in text.phrase.prices), default=None)


def _row(visit: Visit, name: Part, count: int, names: Sequence[Part], body: Sequence[Part]) -> Row | None:
    next_top = min((other.ink.top for other in names if other.ink.top >= name.ink.centre.y), default=inf)
    bottom = min(next_top, name.ink.top + name.line_px * _TALLEST_ROW_LINES)
    band = [text for text in body if text.ink.beside(name.ink) or name.ink.top <= text.ink.centre.y < bottom]
    details = ", ".join(text.phrase.words for text in band if text is not name and text.is_name)
    row = Row(name.phrase.words, details, count, tuple(price for text in band for price in text.phrase.prices))
    marked = [text.phrase.count for text in band if text.phrase.marked]
    if counts := marked or [text.phrase.count for text in band if text.phrase.count and not text.is_name]:
        return row if count in counts else None
    item = identify(row, visit.menu)
    is_priced_so = item.price * count in row.prices if item and item.price and row.prices else count == 1
    return row if is_priced_so else None
