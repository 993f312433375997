"""Settle the tokens whose meaning depends on their neighbours, and drop those that have none."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from goodfellow.kiosk.order.grammar.counts import COUNT_RULES
from goodfellow.kiosk.order.language.lexicon import family_of, glossary, is_food, kind_of, listed
from goodfellow.kiosk.order.language.tokens import Token, nearest, role_at, run_from
from goodfellow.kiosk.order.lookup.index import MenuIndex
from goodfellow.kiosk.order.names import is_hangul

_SHARED_BY_A_LIST = ("without_last", "added", "more_last", "less_last", "little_last")


def tidy(tokens: list[Token], index: MenuIndex) -> list[Token]:
    tokens = [replace(token, role="verb") if _closes(token) else token for token in tokens]
    tokens = [token for token in tokens if token.role != "ending"]
    tokens = [_as_vessel(tokens, at, index) or token for at, token in enumerate(tokens)]
    tokens = [token for at, token in enumerate(tokens) if not _is_wrapping(tokens, at)]
    tokens = _with_removals_joined(tokens)
    for settle in (
        _companion,
        *COUNT_RULES,
        _among,
        _alone,
        _only,
        _additionally,
        _slot,
        _cancel_that,
        _replacement,
        _no,
    ):
        for at in range(len(tokens)):
            tokens[at] = settle(tokens, at) or tokens[at]
    return [token for at, token in enumerate(tokens) if not _joins_a_list(tokens, at, index)]


def _closes(token: Token) -> bool:
    return token.role == "ending" and token.key in listed("labels", "closing_endings")


def _as_vessel(tokens: Sequence[Token], at: int, index: MenuIndex) -> Token | None:
    """컵으로 asks for a cup, and the "cans of" in "two cans of coke" matters on a menu that offers a can."""
    token, key = tokens[at], tokens[at].key.removesuffix("of")
    if token.role != "wrapper":
        return None
    atoms = index.vocabulary.meanings.get(key) or index.vocabulary.plurals.get(key)
    described = at > 0 and tokens[at - 1].is_trait and family_of(tokens[at - 1].noun) in ("size", "temperature")
    following = role_at(tokens, at + 1)
    if token.is_vessel and not described and (following == "as" or (atoms and following != "word")):
        return replace(token, role="word", atoms=atoms or (f"?{key}",))
    return replace(token, role="container", key=key, atoms=atoms) if atoms else None


def _is_wrapping(tokens: Sequence[Token], at: int) -> bool:
    # The particle of 사이즈는 must not pass to whatever stands before it.
    carries_topic = role_at(tokens, at + 1) == "topic" and role_at(tokens, at - 1) != "word"
    return tokens[at].role == "wrapper" and not carries_topic


def _with_removals_joined(tokens: list[Token]) -> list[Token]:
    """ "Leave the tomato off" is "no tomato"."""
    joined: list[Token] = []
    for token in tokens:
        verb = len(joined) - 1 if token.key in listed("labels", "away") else -1
        while verb >= 0 and (joined[verb].role in ("the", "and") or kind_of(joined[verb].noun) == "ingredient"):
            verb -= 1
        if 0 <= verb < len(joined) - 1 and joined[verb].key in listed("labels", "removing"):
            joined[verb] = Token("without_next", "without", "without")
        else:
            joined.append(token)
    return joined


def _among(tokens: Sequence[Token], at: int) -> Token | None:
    """중 is "of them" between two counts, and a size anywhere else."""
    token = tokens[at]
    if token.role != "among" or token.key not in glossary().meanings:
        return None
    between_counts = role_at(tokens, at - 1) == role_at(tokens, at + 1) == "count"
    return None if between_counts else replace(token, role="word", atoms=glossary().meanings[token.key])


def _alone(tokens: Sequence[Token], at: int) -> Token | None:
    """After a burger's name, "just the burger" and 햄버거만 ask for no meal."""
    if tokens[at].atoms not in (("burger",), ("sandwich",)) or tokens[at].glued:
        return None
    name = nearest(tokens, at, -1, ("filler", "the", "pause", "count", "topic"))
    around = (*tokens[name + 1 : at], *tokens[at + 1 : at + 2])
    of_a_burger = role_at(tokens, name) == "word" and family_of(tokens[name].noun) in ("burger", "sandwich")
    only = any(token.key in listed("labels", "only") for token in around)
    return replace(tokens[at], atoms=("single",)) if of_a_burger and only else None


def _only(tokens: Sequence[Token], at: int) -> Token | None:
    """ "With just pickles" refuses every other topping."""
    if tokens[at].role != "filler" or tokens[at].key not in listed("labels", "only"):
        return None
    run = run_from(tokens, at + 1)
    of_a_topping = run and kind_of(run[-1].noun) == "ingredient" and any(one.role == "word" for one in tokens[:at])
    return replace(tokens[at], role="only") if of_a_topping else None


def _companion(tokens: Sequence[Token], at: int) -> Token | None:
    """Who it is for matters only where they get no food of their own: "my wife will have the same", 친구도요."""
    if tokens[at].role != "companion":
        return None
    rest = {token.role for token in takewhile(lambda token: token.role not in ("and", "pause"), tokens[at + 1 :])}
    if "word" in rest:
        return Token("filler")
    likewise = role_at(tokens, at + 1) == "too" and ("count" in rest or rest <= {"too", "particle"})
    return Token("another") if likewise or "again" in rest else None


def _additionally(tokens: Sequence[Token], at: int) -> Token | None:
    """토마토 추가로 adds tomato, while 추가로 콜라 orders a cola too."""
    adds = tokens[at].key in listed("labels", "additionally") and role_at(tokens, at - 1) == "word"
    return replace(tokens[at], role="added") if adds and not tokens[at - 1].is_trait else None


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


def _cancel_that(tokens: Sequence[Token], at: int) -> Token | None:
    """그건 취소 takes back the last item."""
    before = nearest(tokens, at, -1, ("topic", "particle"))
    of_that = tokens[at].role == "cancel_last" and before >= 0 and tokens[before].key in listed("replies", "just_that")
    return replace(tokens[at], role="cancel_that") if of_that else None


def _replacement(tokens: Sequence[Token], at: int) -> Token | None:
    token = tokens[at]
    if token.role in ("topic", "particle") and role_at(tokens, at - 1) == "word":
        # 콜라는 사이다로, 콜라를 사이다로 바꿔: one food for another.
        start = nearest(tokens, at, 1, ("all", "both", "all_counted", "filler"))
        run = run_from(tokens, start)
        for_a_food = role_at(tokens, start + len(run)) == "as" and any(is_food(word.noun) for word in run)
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
