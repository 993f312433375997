"""Who an order is for, which matters only where it adds to a count. Each rule gives a token its new role, or None."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from goodfellow.kiosk.order.language.lexicon import family_of, is_food, listed
from goodfellow.kiosk.order.language.numerals import numerals_at
from goodfellow.kiosk.order.language.tokens import Token, nearest, role_at, run_from
from goodfellow.kiosk.order.names import fold, is_hangul


def _party(tokens: Sequence[Token], at: int) -> Token | None:
    """세 명인데 tells how many have come, when the food has counts of its own."""
    if tokens[at].role != "count" or not tokens[at].key.endswith(tuple(listed("numbers", "people"))):
        return None
    stands_apart = role_at(tokens, at - 1) != "word" and role_at(tokens, at + 1) not in ("topic", "word")
    later = [token.role for token in tokens[at + 1 :]]
    return Token("filler") if stands_apart and "count" in later and not {"each", "all_counted"} & {*later} else None


def _counted_people(tokens: Sequence[Token], at: int) -> Token | None:
    """ "For my two kids" counts no food, and "one for each of my two kids" does."""
    if at < 2 or tokens[at].key not in listed("labels", "people") or tokens[at - 1].role != "count":
        return None
    earlier = tokens[: at - 1]
    if not any(token.role == "each" for token in earlier[-3:]):
        return replace(tokens[at], role="occasion") if earlier[-1].role in ("filler", "the") else None
    counts = [token.number for token in earlier if token.role == "count"]
    return Token("each") if counts[-1:] == [1] else None


def _count_of_party(tokens: Sequence[Token], at: int) -> Token | None:
    return (
        Token("filler")
        if tokens[at].role == "count"
        and role_at(tokens, at + 1) == "occasion"
        and tokens[at + 1].key in listed("labels", "people")
        else None
    )


def _everyone(tokens: Sequence[Token], at: int) -> Token | None:
    """셋 다 counts the one food of an order that has had no count: 우리 셋 다 짜장면, 라떼 두 잔 다 아이스로."""
    if tokens[at].role not in ("all", "both") or not is_hangul(tokens[at].key):
        return None
    foods = [position for position, token in enumerate(tokens) if is_food(token.noun) or token.is_unknown]
    if len(foods) != 1 or any(token.role == "count" for token in tokens[: None if foods[0] > at else at]):
        return None
    return next((count for _, count in numerals_at(fold(tokens[at].key), 0)), None)


def _occasion(tokens: Sequence[Token], at: int) -> Token | None:
    """Who or where it is for, in words that no list holds: "for my book club", "for Sarah", 사돈한테."""
    run = run_from(tokens, at) if _may_be_a_name(tokens[at]) else ()
    if not run or not all(map(_may_be_a_name, run)):
        return None
    if is_hangul(run[0].key):
        following = tokens[at + 1 : at + 3]
        # 경로당에 가져갈, where the way of dining has left a blank filler.
        goes_there = [token.role for token in following] == ["onto", "filler"] and not following[1].key
        is_for = goes_there or any(token.key in listed("labels", "recipient") for token in following[:1])
        return Token("filler") if is_for and not run[0].glued else None
    start = nearest(tokens, at, -1, ("occasion",))
    is_owned = start > 1 and tokens[start - 1].key == "for" and tokens[start].key in listed("labels", "possessives")
    is_for = is_owned or (start > 0 and tokens[start].key == "for" and len(run) == 1 and run[0].text.istitle())
    exchanges = any(token.role in ("change", "with") and token.key != "with" for token in tokens[:at])
    return Token("occasion") if is_for and not exchanges else None


def _may_be_a_name(word: Token) -> bool:
    return word.is_unknown or family_of(word.noun) == "name"


def _share(tokens: Sequence[Token], at: int) -> Token | None:
    """ "One for me and one for my wife" and 저 하나 친구 하나 count the item person by person."""
    token = tokens[at]
    if is_hangul(token.key):
        is_person = token.role == "companion" or (token.role == "filler" and token.key in listed("labels", "speaker"))
        count = nearest(tokens, at, 1, ("topic", "particle"))
        shares = is_person and role_at(tokens, count) == "count" and role_at(tokens, count + 1) != "again"
    else:
        is_person = role_at(tokens, at + 1) == "companion" or token.key in listed("labels", "speaker")
        shares = token.key.startswith("for") and is_person and role_at(tokens, at - 1) == "count"
    return replace(token, role="share") if shares else None


def _companion(tokens: Sequence[Token], at: int) -> Token | None:
    """Someone who gets no food of their own has the last again: "my wife will have the same", 친구도요."""
    if tokens[at].role != "companion":
        return None
    clause = [token.role for token in takewhile(lambda token: token.role not in ("and", "pause"), tokens[at + 1 :])]
    rest = set(takewhile(lambda role: role != "word", clause))
    if "word" in clause and "again" not in rest:
        return Token("filler")
    likewise = role_at(tokens, at + 1) == "too" and ("count" in rest or rest <= {"too", "particle"})
    return Token("another") if likewise or "again" in rest else None


PEOPLE_RULES = (_occasion, _party, _counted_people, _count_of_party, _everyone, _share, _companion)
