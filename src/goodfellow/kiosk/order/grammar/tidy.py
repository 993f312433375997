"""Settle the tokens whose meaning depends on their neighbours, and drop those that have none."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from goodfellow.kiosk.order.language.lexicon import glossary, in_every_language, is_food, kind_of, listed
from goodfellow.kiosk.order.language.tokens import Token, nearest, role_at, run_from
from goodfellow.kiosk.order.lookup.index import MenuIndex
from goodfellow.kiosk.order.names import is_hangul

_SHARED_BY_A_LIST = ("without_last", "added", "more_last", "less_last", "little_last")


def tidy(tokens: list[Token], index: MenuIndex) -> list[Token]:
    tokens = [replace(token, role="verb") if _closes(token) else token for token in tokens]
    tokens = [_as_container(token, index) for token in tokens if token.role != "ending"]
    tokens = [token for at, token in enumerate(tokens) if not _is_wrapping(tokens, at)]
    for settle in (_misheard_number, _article, _number_in_name, _pronoun, _among, _times, _slot, _replacement, _no):
        for at in range(len(tokens)):
            tokens[at] = settle(tokens, at) or tokens[at]
    return [token for at, token in enumerate(tokens) if not _joins_a_list(tokens, at, index)]


def _closes(token: Token) -> bool:
    return token.role == "ending" and token.key in listed("labels", "closing_endings")


def _as_container(token: Token, index: MenuIndex) -> Token:
    """The "cans of" in "two cans of coke" matters on a menu that offers a can."""
    key = token.key.removesuffix("of")
    atoms = index.vocabulary.meanings.get(key) or index.vocabulary.plurals.get(key)
    return replace(token, role="container", key=key, atoms=atoms) if token.role == "wrapper" and atoms else token


def _is_wrapping(tokens: Sequence[Token], at: int) -> bool:
    # The particle of 사이즈는 must not pass to whatever stands before it.
    carries_topic = role_at(tokens, at + 1) == "topic" and role_at(tokens, at - 1) != "word"
    return tokens[at].role == "wrapper" and not carries_topic


@cache
def _misheard_numbers() -> Mapping[str, int]:
    return {word: number for table in in_every_language("numbers", "misheard") for word, number in table.items()}


def _misheard_number(tokens: Sequence[Token], at: int) -> Token | None:
    """Only a plural with no count of its own makes a number of the "to" in "can I get to burgers"."""
    token, run = tokens[at], run_from(tokens, at + 1)
    if token.key not in _misheard_numbers() or not run or not run[-1].plural or not is_food(run[-1].noun):
        return None
    changing = any(earlier.role in ("change", "make", "correction") for earlier in tokens[:at])
    if changing or (at and tokens[at - 1].role not in ("filler", "and")):
        return None
    return Token("count", token.key, token.text, number=_misheard_numbers()[token.key])


def _number_in_name(tokens: Sequence[Token], at: int) -> Token | None:
    """Digits beside a name that has another count, as in 비타500 하나 or "a 1955 burger", are part of it."""
    token, run = tokens[at], run_from(tokens, at + 1)
    if token.role != "count" or token.unit or not token.atoms or is_hangul(token.key):
        return None
    before, after = role_at(tokens, at - 1), role_at(tokens, at + len(run) + 1)
    if not run:
        too_many = token.number > 99 and token.glued and tokens[at - 1].is_unknown
        named = before == "word" and (too_many or (after == "count" and (token.glued or token.number > 99)))
    elif kind_of(run[0].noun) == "ingredient" and len(run) == 1:
        named = False
    else:
        like_a_year = token.number > 999 and token.number % 100 != 0 and not run[-1].plural
        counted_after = (
            is_hangul(run[0].key)
            and before != "word"
            and after == "count"
            and tokens[at + len(run) + 1].key[-1].isalpha()
        )
        named = before == "count" or counted_after or like_a_year
    return replace(token, role="word") if named else None


def _pronoun(tokens: Sequence[Token], at: int) -> Token | None:
    """The "one" of "the spicy one" counts nothing."""
    start = nearest(tokens, at, -1, ("word",))
    stands_for_item = start < at - 1 and role_at(tokens, start) == "the" and role_at(tokens, at + 1) != "word"
    return Token("filler") if tokens[at].key == "one" and stands_for_item else None


def _article(tokens: Sequence[Token], at: int) -> Token | None:
    """The "an" of "an order of two pizzas" counts nothing."""
    counted_again = tokens[at].unit == "article" and role_at(tokens, at + 1) == "count" and not tokens[at + 1].unit
    run = run_from(tokens, at + 2)
    return Token("filler") if counted_again and run and run[-1].key.endswith("s") else None


def _among(tokens: Sequence[Token], at: int) -> Token | None:
    """중 is "of them" between two counts, and a size anywhere else."""
    token = tokens[at]
    if token.role != "among" or token.key not in glossary().meanings:
        return None
    between_counts = role_at(tokens, at - 1) == role_at(tokens, at + 1) == "count"
    return None if between_counts else replace(token, role="word", atoms=glossary().meanings[token.key])


def _times(tokens: Sequence[Token], at: int) -> Token | None:
    """2번 is "twice" by a topping and "number two" by a name, and 한번 먹어 볼게요 counts nothing."""
    token = tokens[at]
    if token.unit != "times" or "added" in (role_at(tokens, at - 1), role_at(tokens, at + 1)):
        return None
    if role_at(tokens, at - 1) == "word" and kind_of(tokens[at - 1].noun) == "ingredient":
        return None
    return Token("filler") if token.number == 1 and not token.key[0].isdecimal() else replace(token, role="word")


def _slot(tokens: Sequence[Token], at: int) -> Token | None:
    """With nothing to say which, "a drink" is a thing asked for."""
    token = tokens[at]
    before, after = role_at(tokens, at - 1), role_at(tokens, nearest(tokens, at, 1, ("particle", "too")))
    if token.role != "slot" or after in ("word", "topic") or " " in token.text:
        return None
    if before == "word" and not tokens[at - 1].is_trait and kind_of(tokens[at - 1].noun) == "drink":
        return Token("filler")
    asked_for = before == "count" or (before == "word" and after != "count")
    if asked_for or (is_hangul(token.key) and after in ("count", "and", "verb")):
        return replace(token, role="word", atoms=(f"?{token.key}",))
    return None


def _replacement(tokens: Sequence[Token], at: int) -> Token | None:
    token = tokens[at]
    if token.role in ("topic", "particle") and role_at(tokens, at - 1) == "word":
        # 콜라는 사이다로, 콜라를 사이다로 바꿔: one food for another.
        run = run_from(tokens, at + 1)
        for_a_food = role_at(tokens, at + len(run) + 1) == "as" and any(is_food(word.noun) for word in run)
        return replace(token, role="replace_last") if for_a_food and is_food(tokens[at - 1].noun) else None
    if token.role == "replace_last" and role_at(tokens, nearest(tokens, at, -1, ("topic", "particle", "as"))) != "word":
        # 두 개 말고 세 개.
        return replace(token, role="correction" if role_at(tokens, at - 1) != "pause" else "filler")
    return None


def _no(tokens: Sequence[Token], at: int) -> Token | None:
    """Where no topping goes with it, "no" takes back what was said: "two, no, three"."""
    token, after = tokens[at], role_at(tokens, at + 1)
    if token.role != "without_next":
        return None
    if after == "slot":
        return Token("filler")
    before = tokens[at - 1] if role_at(tokens, at - 1) == "word" else None
    of_a_topping = before is not None and kind_of(before.noun) == "ingredient"
    between_traits = before is not None and before.is_trait and after == "word" and tokens[at + 1].is_trait
    takes_back = after in ("count", "correction", "filler", "make") or (after == "pause" and not of_a_topping)
    if token.key == "no" and (takes_back or (between_traits and tokens[at + 1].key != "ice")):
        return replace(token, role="correction")
    return None


def _is_joiner(tokens: Sequence[Token], at: int) -> bool:
    return at < len(tokens) and (tokens[at].role == "and" or (tokens[at].role == "pause" and tokens[at].key == ","))


def _joins_a_list(tokens: Sequence[Token], at: int, index: MenuIndex) -> bool:
    """Whether this is the "and" of "ham and onion pizza" or 양파랑 피클 빼고, whose toppings share what follows."""
    if not _is_joiner(tokens, at) or role_at(tokens, at - 1) != "word":
        return False
    word = tokens[at - 1]
    if word.is_trait or index.find(word.atoms) or (is_food(word.noun) and word.noun not in glossary().flavours):
        return False
    runs, joiner = [], at
    while _is_joiner(tokens, at) and (run := run_from(tokens, at + 1)) and not run[0].is_trait:
        runs.append(run)
        at += len(run) + 1
    if not runs:
        return False
    with_food = next((run for run in runs if any(is_food(word.noun) for word in run)), None)
    if is_hangul(word.key):
        shared = role_at(tokens, nearest(tokens, at - 1, 1, ("topic", "particle", "too", "all", "both")))
        return kind_of(word.noun) == "ingredient" and with_food is None and shared in _SHARED_BY_A_LIST
    return with_food is not None and len(with_food) > 1 and _opens_a_name(tokens, joiner - 1, index)


def _opens_a_name(tokens: Sequence[Token], at: int, index: MenuIndex) -> bool:
    """Whether only toppings and traits stand between this word and a count."""
    while role_at(tokens, at) == "word" or _is_joiner(tokens, at):
        word = tokens[at]
        if word.role == "word" and (
            index.find(word.atoms) or (is_food(word.noun) and word.noun not in glossary().flavours)
        ):
            return False
        at -= 1
        if at < 0:
            return True
    return tokens[at].role in ("count", "the")
