"""Answering what the person asks about the menu, from what is known of it or once it has been seen."""

from collections.abc import Sequence
from decimal import Decimal

from goodfellow.kiosk import wording
from goodfellow.kiosk.actions import Ask
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.order.cart import price_of
from goodfellow.kiosk.order.menu import Item
from goodfellow.kiosk.order.model import Question
from goodfellow.kiosk.order.talk.inquiries import Inquiry, inquiry_in
from goodfellow.kiosk.policies.situation import Situation

# More than this is hard to keep in mind when it is heard.
_MOST_NAMES = 7
_MOST_PRICES = 4


def tell_what_is_known(now: Situation) -> Ask | None:
    visit = now.visit
    if visit.inquiry:
        return tell_what_was_found(now) if answer_if_known(visit.inquiry, visit) else None
    return None if visit.plan() else Ask("Nothing is ordered.", what_next("", visit))


def tell_what_was_found(now: Situation) -> Ask | None:
    """Comes after exploring, when there is no more of the menu to see."""
    visit = now.visit
    if not visit.inquiry or not (visit.menu.items or answer_if_known(visit.inquiry, visit)):
        return None
    answer = _answer(inquiry_in(visit.inquiry, visit.menu) or Inquiry("menu"), visit)
    return Ask("Tell the person what they asked about.", what_next(answer, visit))


def what_next(answer: str, visit: Visit) -> Question:
    language = visit.order.language
    text = f"{answer} {wording.phrase('what_else' if visit.plan() else 'what_next', language)}".strip()
    options = (wording.phrase("nothing_else", language),) if visit.plan() else ()
    return Question(topic="order", text=text, options=options)


def answer_if_known(words: str, visit: Visit) -> str | None:
    inquiry, atlas = inquiry_in(words, visit.menu), visit.atlas
    is_all_seen = bool(atlas.items) and atlas.explored | visit.search.swept >= (set(atlas.tabs) or {""})
    return _answer(inquiry, visit) if inquiry and (inquiry.kind == "total" or inquiry.is_exact or is_all_seen) else None


def _answer(inquiry: Inquiry, visit: Visit) -> str:
    language = visit.order.language
    if inquiry.kind == "total":
        return _bill(visit)
    if inquiry.items == ():
        names = wording.in_a_row([item.name for item in inquiry.near], language)
        return wording.phrase("absent_near" if names else "absent", language, names=names)
    items = list({item.name: item for item in inquiry.items or visit.menu.items}.values())
    on_sale = [item for item in items if not item.sold_out]
    if inquiry.kind == "cheapest" and (priced := [item for item in on_sale if item.price]):
        item = min(priced, key=lambda item: item.price or 0)
        return wording.phrase("cheapest", language, item=item.name, price=_money(item.price or Decimal(0), visit))
    if inquiry.kind == "choices" and (in_hand := _item_in_hand(inquiry, visit)):
        return _choices(in_hand, visit)
    if not on_sale or (inquiry.items and (inquiry.kind == "price" or len(items) == 1)):
        return " ".join(_price(item, visit) for item in items[:_MOST_PRICES])
    tabs = list(dict.fromkeys(item.category for item in on_sale if item.category))
    if inquiry.items is None and len(tabs) > 1 and len(on_sale) > _MOST_NAMES:
        return wording.phrase("categories", language, names=wording.in_a_row(tabs, language))
    return _some_of([item.name for item in on_sale], visit)


def _some_of(names: Sequence[str], visit: Visit) -> str:
    language, rest = visit.order.language, len(names) - _MOST_NAMES
    if rest > 1:
        return wording.phrase("items_and_more", language, names=", ".join(names[:_MOST_NAMES]), count=str(rest))
    return wording.phrase("items", language, names=wording.in_a_row(names, language))


def _item_in_hand(inquiry: Inquiry, visit: Visit) -> Item | None:
    last_ordered = next((wish.item for wish in reversed(visit.order.wishes) if wish.item), None)
    return inquiry.items[0] if inquiry.items else visit.building.item if visit.building else last_ordered


def _choices(item: Item, visit: Visit) -> str:
    language, groups = visit.order.language, (visit.atlas.current(item) or item).options
    names = [choice.name for group in groups for choice in group.choices if not choice.sold_out]
    listed = wording.in_a_row(names[: 2 * _MOST_NAMES], language)
    return wording.phrase("choices" if names else "no_choices", language, item=item.name, names=listed)


def _price(item: Item, visit: Visit) -> str:
    if item.sold_out or item.price is None:
        return wording.phrase("sold_out" if item.sold_out else "no_price", visit.order.language, item=item.name)
    return wording.phrase("price", visit.order.language, item=item.name, price=_money(item.price, visit))


def _bill(visit: Visit) -> str:
    language, basket = visit.order.language, visit.basket
    if not visit.plan():
        return wording.phrase("nothing_yet", language)
    prices = [price_of(wish) for wish in visit.ordered]
    if basket.total is not None and basket.holds(visit.order, visit.menu):
        amount = wording.phrase("total", language, total=_money(basket.total, visit))
    elif None not in prices:
        amount = wording.phrase("estimate", language, total=_money(sum(filter(None, prices), Decimal(0)), visit))
    else:
        amount = wording.phrase("no_total", language)
    return f"{wording.phrase('cart', language, lines=wording.read_back(visit.plan(), visit.order))} {amount}"


def _money(amount: Decimal, visit: Visit) -> str:
    return wording.money(amount, visit.money_pattern)
