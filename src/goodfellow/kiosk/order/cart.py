"""Comparing a cart, as read from a screen, with the order."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations

from rapidfuzz import fuzz

from goodfellow.kiosk.order.menu import Item, Menu, OptionGroup
from goodfellow.kiosk.order.model import Line, Wish
from goodfellow.kiosk.order.names import name_key

_MISREAD_NAME_SCORE = 80
_ROUNDING = Decimal("0.021")
_MOST_ADJUSTMENTS = 6
_WORDS = re.compile(r"[^\W_]+")
_SIZE_AT_END = re.compile(r"\s*\((small|medium|regular|large)\)$", re.IGNORECASE)

LineKey = tuple[str, Decimal | None, tuple[str, ...], tuple[str, ...]]
"""What makes two wishes the same line of a cart."""


@dataclass(frozen=True)
class Row:
    name: str
    details: str
    count: int
    prices: tuple[Decimal, ...] = ()
    surcharge: Decimal = Decimal(0)


@dataclass(frozen=True)
class Match:
    place: int
    """Which of the rows it is."""
    row: Row
    item: Item | None
    wish: Wish | None
    """The wish that the row meets in everything but perhaps its count."""

    @property
    def line(self) -> Line:
        options = self.wish.options if self.wish else (self.row.details,) if self.row.details else ()
        return Line(item=self.item.name if self.item else self.row.name, quantity=self.row.count, options=options)


def line_key(wish: Wish) -> LineKey:
    assert wish.item
    return (wish.item.name, wish.item.price, tuple(sorted(wish.options + wish.pending)), tuple(sorted(wish.without)))


def price_of(wish: Wish) -> Decimal | None:
    """By the menu, which may leave out a tax. None while anything about it is open."""
    if not wish.item or wish.item.price is None or wish.pending:
        return None
    return (wish.item.price + _surcharge_of(wish)) * wish.quantity


def match_rows(
    rows: Sequence[Row], wishes: Sequence[Wish], menu: Menu, *, fitted: Collection[LineKey], defaults: Collection[str]
) -> list[Match]:
    """`fitted` lines had their options chosen in plain view, which stands in where a cart does not print them.

    `defaults` are the choices that the kiosk selects by itself.
    """
    matches: list[Match] = []
    taken: dict[LineKey, int] = {}
    for place, row in _with_option_rows_folded(rows, menu):
        item = identify(row, menu)
        if item and _is_a_namesake(row, item, rows, menu):
            item = None
        scored = [
            (score, taken.get(line_key(wish), 0) < wish.quantity, wish)
            for wish in wishes
            if item and wish.item and wish.item.name == item.name
            if (score := _agreement(row, wish, is_fitted=line_key(wish) in fitted, defaults=defaults)) is not None
        ]
        wish = max(scored, key=lambda scoring: scoring[:2])[2] if scored else None
        if wish:
            taken[line_key(wish)] = taken.get(line_key(wish), 0) + row.count
        matches.append(Match(place, row, item, wish))
    return matches


def identify(row: Row, menu: Menu) -> Item | None:
    """The item with the longest name that the row spells out in whole words."""
    names = [(key, item) for item in menu.items for key in _spellings(item)]
    for text in (row.name, f"{row.name} {row.details}"):
        runs = _word_runs(text)
        if found := [(key, item) for key, item in names if key in runs]:
            return max(found, key=lambda pair: len(pair[0]))[1]
    bare = name_key(re.sub(r"^\d+[.)]?\s", "", row.name))
    if row.name.endswith(("…", "...")):
        cut_short = {item.name: item for key, item in names if key.startswith(bare)}
        return next(iter(cut_short.values())) if len(cut_short) == 1 else None
    return None


def identify_misread(row: Row, menu: Menu) -> Item | None:
    """For names read from pixels: the one item that is clearly closest, at a price that the row agrees with."""

    def letters(text: str) -> str:
        return unicodedata.normalize("NFD", name_key(text))

    name = letters(re.sub(r"^\d+[.)]?\s", "", row.name))
    scores = {item.name: (fuzz.ratio(name, letters(item.name)), item) for item in menu.items}
    ranked = sorted(scores.values(), key=lambda pair: -pair[0])
    if not ranked or ranked[0][0] < _MISREAD_NAME_SCORE or (len(ranked) > 1 and ranked[1][0] == ranked[0][0]):
        return None
    item = ranked[0][1]
    return item if item.options or item.price is None or _costs(row, item.price) else None


def sum_of(
    matches: Sequence[Match], total: Decimal | None, adjustments: Sequence[Decimal], rates: Sequence[Decimal] = ()
) -> Decimal | None:
    """The total if the rows add up to it, or their sum where no total is shown; None if they do not add up."""
    sums = _possible_sums(matches)
    if total is None:
        return sums[0] if sums else None
    sums += [amount * (1 + sign * rate) for amount in sums for rate in rates for sign in (1, -1)]
    # A tax may be listed although the prices already include it.
    some = adjustments[:_MOST_ADJUSTMENTS]
    extras = {sum(chosen, Decimal(0)) for size in range(len(some) + 1) for chosen in combinations(some, size)}
    return total if any(abs(amount + extra - total) < _ROUNDING for amount in sums for extra in extras) else None


def _possible_sums(matches: Sequence[Match]) -> list[Decimal]:
    """Kiosks print the price of one, or of the line, or both, and with or without its extras."""
    sums: list[Decimal] = []
    for is_unit_price in (False, True):
        for with_extras in (False, True):
            for place in (-1, 0):
                amounts = [
                    _amount(match, place, is_unit_price=is_unit_price, with_extras=with_extras) for match in matches
                ]
                if None not in amounts:
                    sums.append(sum(filter(None, amounts), Decimal(0)))
    shows_unit_prices = all(match.item and match.item.price in match.row.prices[-1:] for match in matches)
    return sums[::-1] if shows_unit_prices else sums


def _amount(match: Match, place: int, *, is_unit_price: bool, with_extras: bool) -> Decimal | None:
    row = match.row
    if row.prices:
        return (row.prices[place] + row.surcharge * with_extras) * (row.count if is_unit_price else 1)
    if not match.wish or not match.wish.item or match.wish.item.price is None:
        return None
    return (match.wish.item.price + _surcharge_of(match.wish)) * row.count


def _is_a_namesake(row: Row, item: Item, rows: Sequence[Row], menu: Menu) -> bool:
    """A word that no option explains may be how the kiosk prints one, or may make it a dish that was never seen."""
    if not _has_unknown_words(row, item):
        return False
    is_listed_plainly = any(identify(other, menu) == item and not _has_unknown_words(other, item) for other in rows)
    costs_more = item.price is not None and bool(row.prices) and not _costs(row, item.price)
    return is_listed_plainly or (costs_more and not item.options)


def _has_unknown_words(row: Row, item: Item) -> bool:
    rest = name_key(re.sub(r"\(.*\)|\[.*\]", "", row.name))
    known = [*_spellings(item), *(name_key(choice.name) for group in item.options for choice in group.choices)]
    if not any(spelling in rest for spelling in _spellings(item)):
        return False
    for key in sorted(known, key=len, reverse=True):
        rest = rest.replace(key, "")
    return sum(map(str.isalpha, rest)) > 1


def _agreement(row: Row, wish: Wish, *, is_fitted: bool, defaults: Collection[str]) -> int | None:
    """How much of the row speaks for this wish; None if anything speaks against it."""
    assert wish.item
    shown = _choices_shown(row, wish.item)
    unseen = set(wish.options) - shown
    if any(_contradicts(group, shown, wish, defaults) for group in wish.item.options):
        return None
    is_base_price = wish.item.price is not None and _costs(row, wish.item.price)
    # An option that is not printed must have been chosen in plain view, and must be in the price if it has one.
    without_them = (wish.item.price or 0) + _surcharge_of(wish, set(wish.options) - unseen)
    if unseen and (not is_fitted or (_surcharge_of(wish, unseen) and not row.surcharge and _costs(row, without_them))):
        return None
    if wish.without and not is_fitted and set(wish.without) & set(defaults):
        return None
    return 2 * len(shown & set(wish.options)) - len(unseen) + (is_base_price and not _surcharge_of(wish))


def _contradicts(group: OptionGroup, shown: set[str], wish: Wish, defaults: Collection[str]) -> bool:
    names = {choice.name for choice in group.choices}
    unasked = [choice for choice in group.choices if choice.name in shown and choice.name not in wish.options]
    if unasked and not group.many and names & (set(wish.options) - shown):
        return True
    # With no default known, a free choice of one among several may be the kiosk's own.
    is_deliberate = group.many or not names.isdisjoint(defaults)
    return any(choice.name not in (*defaults, *wish.without) and (choice.price or is_deliberate) for choice in unasked)


def _choices_shown(row: Row, item: Item) -> set[str]:
    words = [name_key(word) for word in _WORDS.findall(f"{row.name} {row.details}")]
    names = sorted({choice.name for group in item.options for choice in group.choices}, key=len, reverse=True)
    shown = set()
    for name in [item.name, *names]:
        if (span := _find_run(words, name_key(name))) is not None:
            words[span] = ["|"]
            shown.add(name)
    return shown - {item.name}


def _with_option_rows_folded(rows: Sequence[Row], menu: Menu) -> list[tuple[int, Row]]:
    """Some carts give each paid option a line of its own under its item."""
    folded: list[tuple[int, Row]] = []
    for place, row in enumerate(rows):
        item = identify(folded[-1][1], menu) if folded else None
        choices = {name_key(choice.name) for group in item.options for choice in group.choices} if item else set()
        if name_key(row.name) in choices and not identify(row, menu):
            item_place, last = folded.pop()
            extra = last.surcharge + (row.prices[-1] if row.prices else 0)
            folded.append((item_place, replace(last, details=f"{last.details} {row.name}", surcharge=extra)))
        else:
            folded.append((place, row))
    return folded


def _spellings(item: Item) -> set[str]:
    korean = re.sub(r"\s[A-Za-z][A-Za-z ]{3,}$", "", item.name) if re.match("[가-힣]", item.name) else item.name
    initialled = _SIZE_AT_END.sub(lambda size: f" {size[1][0]}", item.name)
    return {name_key(name) for name in (item.name, korean, initialled, *item.aliases)} - {""}


def _word_runs(text: str) -> set[str]:
    words = [name_key(word) for word in _WORDS.findall(text)]
    return {"".join(words[start:end]) for start in range(len(words)) for end in range(start + 1, len(words) + 1)}


def _find_run(words: list[str], key: str) -> slice | None:
    spans = (slice(start, end) for start in range(len(words)) for end in range(start + 1, len(words) + 1))
    return next((span for span in spans if "".join(words[span]) == key), None)


def _costs(row: Row, price: Decimal) -> bool:
    return bool(row.prices) and all(shown in (price, price * row.count) for shown in row.prices)


def _surcharge_of(wish: Wish, among: Collection[str] | None = None) -> Decimal:
    assert wish.item
    prices = {choice.name: choice.price for group in wish.item.options for choice in group.choices}
    return sum((prices.get(name, Decimal(0)) for name in (wish.options if among is None else among)), Decimal(0))
