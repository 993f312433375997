"""Tell the numbers that count from those that do not. Each rule gives a token its new role, or None."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from goodfellow.kiosk.order.language.lexicon import in_every_language, is_food, kind_of, listed
from goodfellow.kiosk.order.language.tokens import Token, nearest, role_at, run_from, unplaced
from goodfellow.kiosk.order.names import is_hangul


@cache
def _misheard_numbers() -> Mapping[str, int]:
    return {word: number for table in in_every_language("numbers", "misheard") for word, number in table.items()}


def _misheard_number(tokens: Sequence[Token], at: int) -> Token | None:
    """Only a plural with no count of its own makes a number of the "to" in "can I get to burgers"."""
    token = tokens[at]
    run = run_from(tokens, at + 1) if token.key in _misheard_numbers() else ()
    if not run or not run[-1].plural or not is_food(run[-1].noun):
        return None
    changing = any(earlier.role in ("change", "make", "correction") for earlier in tokens[:at])
    if changing or (at and tokens[at - 1].role not in ("filler", "and")):
        return None
    return Token("count", token.key, token.text, number=_misheard_numbers()[token.key])


def _number_in_name(tokens: Sequence[Token], at: int) -> Token | None:
    """Digits beside a name that has another count, as in 비타500 하나 or "a 1955 burger", are part of it."""
    token = tokens[at]
    if token.role != "count" or token.unit or not token.atoms or is_hangul(token.key):
        return None
    run = run_from(tokens, at + 1)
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
    if tokens[at].key != "one":
        return None
    start = nearest(tokens, at, -1, ("word",))
    has_article = start >= 0 and (tokens[start].role == "the" or tokens[start].unit == "article")
    stands_for_item = start < at - 1 and has_article and role_at(tokens, at + 1) != "word"
    return Token("filler") if stands_for_item else None


def _article(tokens: Sequence[Token], at: int) -> Token | None:
    """The "an" of "an order of two pizzas" counts nothing."""
    counted_again = tokens[at].unit == "article" and role_at(tokens, at + 1) == "count" and not tokens[at + 1].unit
    run = run_from(tokens, at + 2) if counted_again else ()
    return Token("filler") if run and run[-1].key.endswith("s") else None


def _times(tokens: Sequence[Token], at: int) -> Token | None:
    """2번 is "twice" by a topping and "number two" by a name, and 한번 먹어 볼게요 counts nothing."""
    token = tokens[at]
    if token.unit != "times" or "added" in (role_at(tokens, at - 1), role_at(tokens, at + 1)):
        return None
    if role_at(tokens, at - 1) == "word" and kind_of(tokens[at - 1].noun) == "ingredient":
        return None
    return Token("filler") if token.number == 1 and not token.key[0].isdecimal() else replace(token, role="word")


def _portion_in_name(tokens: Sequence[Token], at: int) -> Token | None:
    """In "three orders of 6 wings" and "an order of small 7 berry smoothie" the things are counted already."""
    token = tokens[at]
    if token.role != "count" or token.unit or not token.atoms or not run_from(tokens, at + 1):
        return None
    of = nearest(tokens, at, -1, ("word", "the"))
    if role_at(tokens, of) != "of" or role_at(tokens, of - 1) != "count":
        return None
    described = all(word.is_trait or word.role == "the" for word in tokens[of + 1 : at])
    counted = tokens[of - 1].number > 1 or token.key.isdecimal()
    return replace(token, role="word") if described and counted else None


def _served(tokens: Sequence[Token], at: int) -> Token | None:
    """The "a" of "in a waffle cone" or "as a meal" counts nothing."""
    run = run_from(tokens, at + 1) if tokens[at].unit == "article" else ()
    if at < 2 or tokens[at - 1].key not in listed("labels", "served") or not run:
        return None
    return Token("with") if run[-1].is_vessel or all(word.is_adjective for word in run) else None


def _recount(tokens: Sequence[Token], at: int) -> Token | None:
    """On its own, 두 개로 해 주세요 changes the count."""
    if tokens[at].role != "as" or role_at(tokens, at - 1) != "count":
        return None
    stands_alone = role_at(tokens, nearest(tokens, at - 1, -1, ("filler",))) in ("verb", "and", "pause")
    return Token("recount") if stands_alone else None


def _half(tokens: Sequence[Token], at: int) -> Token | None:
    """네 잔, 반은 아이스로 and "six tacos, half with cheese" count a part."""
    opens_a_part = (
        role_at(tokens, at + 1) in ("topic", "with", "without_next", "among", "filler")
        and role_at(tokens, at - 1) != "with"
    )
    if tokens[at].key not in listed("labels", "half") or not opens_a_part:
        return None
    whole = next((one.number for one in reversed(tokens[:at]) if one.role == "count" and one.key != tokens[at].key), 1)
    # Of one or two, it may be half of each pizza.
    return (
        unplaced(tokens[at])
        if whole % 2 or whole == 2
        else replace(tokens[at], role="count", atoms=(), number=whole // 2)
    )


def _a_few(tokens: Sequence[Token], at: int) -> Token | None:
    """ "A few pickles" is an amount, where "a few burgers" is a count to ask about."""
    run = run_from(tokens, at + 1) if tokens[at].key.endswith("few") else ()
    of_a_topping = run and kind_of(run[-1].noun) == "ingredient" and any(one.role == "with" for one in tokens[:at])
    return replace(tokens[at], role="little_next") if of_a_topping else None


COUNT_RULES = (
    _half,
    _a_few,
    _recount,
    _misheard_number,
    _served,
    _article,
    _portion_in_name,
    _number_in_name,
    _pronoun,
    _times,
)
