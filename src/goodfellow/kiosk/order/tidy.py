"""Settle the tokens whose meaning depends on their neighbours, and drop those that have none."""

from collections.abc import Sequence
from dataclasses import replace

from goodfellow.kiosk.order.index import MenuIndex
from goodfellow.kiosk.order.lexicon import in_every_language, is_food, kind_of
from goodfellow.kiosk.order.model import Dine
from goodfellow.kiosk.order.names import is_hangul
from goodfellow.kiosk.order.tokens import Token, atoms_of

_END = Token("pause")
_DINE: dict[str, Dine] = {"dine_in": "in", "dine_out": "out"}
_LIGHT = ("filler", "particle", "ending", "topic", "as", "the", "wrapper", "verb", "onto", "too")


def role_at(tokens: Sequence[Token], position: int) -> str:
    return tokens[position].role if 0 <= position < len(tokens) else "pause"


def run_from(tokens: Sequence[Token], start: int) -> tuple[Token, ...]:
    end = start
    while role_at(tokens, end) == "word":
        end += 1
    return tuple(tokens[start:end])


def take_dine(tokens: list[Token]) -> tuple[set[Dine], list[Token]]:
    """Every way of dining that was asked for and not taken back, and the other tokens."""
    asked: set[Dine] = set()
    refused: set[Dine] = set()
    tokens = list(tokens)
    for at, token in enumerate(tokens):
        if token.role not in _DINE:
            continue
        before = _nearest(tokens, at, -1, (*_LIGHT, "pause"))
        after = _nearest(tokens, at, 1, _LIGHT)
        if role_at(tokens, after) in ("replace_last", "without_last", "cancel_last", "correction") and tokens[after].role != "correction":
            refused.add(_DINE[token.role])
            tokens[after] = _END
        elif role_at(tokens, before) in ("without_next", "replace_next") and role_at(tokens, before + 1) != "pause":
            refused.add(_DINE[token.role])
            tokens[before] = _END
        elif role_at(tokens, before) in ("correction", "without_next", "make"):
            asked = {_DINE[token.role]}
            tokens[before] = _END
        else:
            asked.add(_DINE[token.role])
        tokens[at] = Token("filler")
    return (asked - refused) or (set(_DINE.values()) - refused if refused else set()), tokens


def _nearest(tokens: Sequence[Token], at: int, step: int, skipping: tuple[str, ...]) -> int:
    at += step
    while 0 <= at < len(tokens) and tokens[at].role in skipping:
        at += step
    return at


def tidy(tokens: list[Token], index: MenuIndex) -> list[Token]:
    tokens = [token for at, token in enumerate(tokens) if token.role != "ending" and not _is_wrapping(tokens, at)]
    for settle in (_settle_number, _settle_slot, _settle_replacement, _settle_no):
        for at in range(len(tokens)):
            tokens[at] = settle(tokens, at)
    tokens = [_settle_times(tokens, at, index) for at in range(len(tokens))]
    return _join_lists(tokens, index)


def _is_wrapping(tokens: Sequence[Token], at: int) -> bool:
    # In "two large ones" it stands for the item, and in 사이즈는 its particle must not pass to the word before.
    return tokens[at].role == "wrapper" and not (role_at(tokens, at + 1) == "topic" and role_at(tokens, at - 1) != "word")


def _settle_number(tokens: Sequence[Token], at: int) -> Token:
    token, run = tokens[at], run_from(tokens, at + 1)
    misheard = {word: number for table in in_every_language("numbers", "misheard") for word, number in table.items()}
    if token.key in misheard and run and run[-1].plural and role_at(tokens, at - 1) in ("filler", "and", "pause"):
        changing = any(earlier.role in ("change", "make", "correction") for earlier in tokens[:at])
        if not changing and (at == 0 or tokens[at - 1].role != "pause"):
            return Token("count", token.key, token.text, number=misheard[token.key])
    if token.role != "count" or token.unit or not run or not token.key.isascii():
        return token
    counted = role_at(tokens, at - 1) == "count"
    counted_after = is_hangul(run[0].key) and role_at(tokens, at - 1) != "word" and role_at(tokens, at + len(run) + 1) == "count"
    glued_on = token.glued and role_at(tokens, at - 1) == "word" and run[0].glued and run[0].is_unknown
    like_a_year = token.number > 999 and token.number % 100 != 0 and not run[-1].plural
    named = counted or counted_after or glued_on or like_a_year
    return replace(token, role="word") if named and kind_of(run[0].atoms[0]) != "ingredient" else token


def _settle_times(tokens: Sequence[Token], at: int, index: MenuIndex) -> Token:
    """2번 is twice by a topping, "number two" by a name, and in 한번 먹어 볼게요 nothing at all."""
    token = tokens[at]
    if token.role == "count" and not token.unit and token.glued and role_at(tokens, at - 1) == "word":
        # 비타500 하나: a count follows, so this is not one.
        return replace(token, role="word") if role_at(tokens, at + 1) == "count" else token
    if token.unit != "times" or "added" in (role_at(tokens, at - 1), role_at(tokens, at + 1)):
        return token
    numbered = token.key[0].isdecimal() or any(token.atoms[0] in entry.core for entry in index.entries)
    return replace(token, role="word") if numbered else Token("filler")


def _settle_slot(tokens: Sequence[Token], at: int) -> Token:
    """ "A drink" with nothing to say which is a thing asked for."""
    token = tokens[at]
    before, after = role_at(tokens, at - 1), role_at(tokens, _nearest(tokens, at, 1, ("particle", "too")))
    if token.role != "slot" or after in ("word", "topic") or token.text.count(" "):
        return token
    if before == "count" or (is_hangul(token.key) and after in ("count", "and", "verb")) or (before == "word" and after != "count"):
        return replace(token, role="word", atoms=(f"?{token.key}",))
    return token


def _settle_replacement(tokens: Sequence[Token], at: int) -> Token:
    token = tokens[at]
    if token.role in ("topic", "particle") and role_at(tokens, at - 1) == "word":
        # 콜라는 사이다로, 콜라를 사이다로 바꿔: one food for another.
        run = run_from(tokens, at + 1)
        swaps = role_at(tokens, at + len(run) + 1) == "as" and any(map(is_food, atoms_of(run)))
        return replace(token, role="replace_last") if swaps and is_food(tokens[at - 1].atoms[-1]) else token
    if token.role == "replace_last" and role_at(tokens, _nearest(tokens, at, -1, ("topic", "particle", "as"))) != "word":
        return replace(token, role="correction" if role_at(tokens, at - 1) != "pause" else "filler")
    return token


def _settle_no(tokens: Sequence[Token], at: int) -> Token:
    """ "No" before a pause or a number takes back what was said: "two, no, three"."""
    token = tokens[at]
    if token.role != "without_next" or token.key != "no":
        return token
    before = tokens[at - 1] if at else _END
    of_a_topping = before.role == "word" and kind_of(before.atoms[-1]) == "ingredient"
    takes_back = role_at(tokens, at + 1) in ("count", "correction", "filler", "make") or (role_at(tokens, at + 1) == "pause" and not of_a_topping)
    return replace(token, role="correction") if takes_back or (before.is_trait and _is_trait_at(tokens, at + 1)) else token


def _is_trait_at(tokens: Sequence[Token], at: int) -> bool:
    return role_at(tokens, at) == "word" and tokens[at].is_trait and tokens[at].key != "ice"


def _join_lists(tokens: list[Token], index: MenuIndex) -> list[Token]:
    """Make one run of "ham and onion pizza" and of 양파랑 피클 빼고, where the list shares what follows it."""
    joined: list[Token] = []
    for at, token in enumerate(tokens):
        last = joined[-1] if joined else _END
        listing = token.role == "and" or (token.role == "pause" and token.key == ",")
        if listing and last.role == "word" and _is_topping(last, index) and _shares(tokens, at):
            continue
        joined.append(token)
    return joined


def _is_topping(word: Token, index: MenuIndex) -> bool:
    return not word.is_trait and kind_of(word.atoms[-1]) != "unknown" and not is_food(word.atoms[-1]) and not index.find(word.atoms)


def _shares(tokens: Sequence[Token], joiner: int) -> bool:
    start = joiner
    while role_at(tokens, start - 1) == "word":
        start -= 1
    if any(map(is_food, atoms_of(tokens[start:joiner]))) and not is_hangul(tokens[start].key):
        return False
    at = joiner
    while role_at(tokens, at) in ("and", "pause") and at < len(tokens):
        run = run_from(tokens, at + 1)
        at += len(run) + 1
        if run and run[0].is_trait:
            return False
        if any(map(is_food, atoms_of(run))):
            return not is_hangul(run[0].key) and not is_food(run[0].atoms[0]) | (len(run) == 1) and role_at(tokens, start - 1) in ("count", "the", "pause")
    after = role_at(tokens, _nearest(tokens, at - 1, 1, ("topic", "particle", "too", "all", "both")))
    return after in ("without_last", "added", "more_last", "less_last", "little_last") and is_hangul(tokens[start].key)
