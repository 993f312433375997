"""Markers, such as "no", "only" and "cans of". Each rule gives a token its new role, or None."""

from collections.abc import Sequence
from dataclasses import replace

from goodfellow.kiosk.order.grammar.retagging.references import was_said_before
from goodfellow.kiosk.order.language.lexicon import family_of, glossary, is_food, kind_of, listed
from goodfellow.kiosk.order.language.tokens import Token, nearest, role_at, run_from, unplaced
from goodfellow.kiosk.order.lookup.index import MenuIndex
from goodfellow.kiosk.order.names import is_hangul


def closing_ending(tokens: Sequence[Token], at: int) -> Token | None:
    closes = tokens[at].role == "ending" and tokens[at].key in listed("labels", "closing_endings")
    return replace(tokens[at], role="verb") if closes else None


def vessel(index: MenuIndex, tokens: Sequence[Token], at: int) -> Token | None:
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


def measure(index: MenuIndex, tokens: Sequence[Token], at: int) -> Token | None:
    """The 500 of 생맥주 500 is the menu's 500cc."""
    token = tokens[at]
    if token.role != "count" or token.unit or role_at(tokens, at - 1) != "word" or 0 < token.number < 100:
        return None
    traits = {trait for entry in index.find(tokens[at - 1].atoms) for trait in entry.traits}
    measure = next((trait for trait in traits if trait.startswith(f"{token.key} ")), None)
    return replace(token, role="word", atoms=(measure,)) if measure else None


def percentage(index: MenuIndex, tokens: Sequence[Token], at: int) -> Token | None:
    """On a menu that tells sugar in percent, 당도 30 and "half sweet" are such choices."""
    token = tokens[at]
    of_sugar = any(one.noun in ("sugar", "sweet") for one in tokens[max(at - 1, 0) : at + 2])
    atoms = index.vocabulary.meanings.get("50%" if token.key in listed("labels", "half") else f"{token.key}%")
    return Token("word", token.key, token.text, atoms) if of_sugar and atoms else None


def is_wrapping(tokens: Sequence[Token], at: int) -> bool:
    # The particle of 사이즈는 must not pass to whatever stands before it.
    carries_topic = role_at(tokens, at + 1) == "topic" and role_at(tokens, at - 1) != "word"
    # The 다 of 양파 피클 다 빼고 only sums the list up.
    sums_up = role_at(tokens, at - 1) in ("word", "topic") and role_at(tokens, at + 1) in ("without_last", "added")
    return (tokens[at].role == "wrapper" and not carries_topic) or (tokens[at].role == "all_counted" and sums_up)


def _substitute(tokens: Sequence[Token], at: int) -> Token | None:
    """ "Sub" is a verb in "a latte, sub oat milk", and a sandwich in "a tuna sub"."""
    if tokens[at].key != "sub" or role_at(tokens, at + 1) not in ("word", "the", "count"):
        return None
    before = tokens[at - 1] if role_at(tokens, at - 1) in ("word", "count") else None
    is_named = before is not None and (not is_food(before.noun) or before.noun in glossary().flavours)
    return None if is_named else Token("with", "sub", tokens[at].text)


def _among(tokens: Sequence[Token], at: int) -> Token | None:
    """중 is "of them" between two counts, and a size anywhere else."""
    token = tokens[at]
    if token.role != "among" or token.key not in glossary().meanings:
        return None
    between_counts = role_at(tokens, at - 1) == "count" and (
        role_at(tokens, at + 1) == "count" or was_said_before(tokens, at + 1)
    )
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


def _everything(tokens: Sequence[Token], at: int) -> Token | None:
    """No menu says what "with everything" takes in, so it is a request like any other."""
    token = tokens[at]
    before, after = role_at(tokens, at - 1), role_at(tokens, at + 1)
    has_exception = after == "but" and role_at(tokens, at + 2) == "word"
    is_request = token.role == "all" and ((before == "with" and after != "word") or has_exception)
    return unplaced(token) if is_request else None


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
        return unplaced(token)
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


def _apology(tokens: Sequence[Token], at: int) -> Token | None:
    """After an item, 죄송해요 따뜻한 걸로요 corrects it."""
    if not tokens[at].key.startswith(tuple(listed("labels", "apologies"))):
        return None
    start = nearest(tokens, at, 1, ("filler", "pause", "verb"))
    run = run_from(tokens, start)
    amends = all(word.is_trait for word in run) and role_at(tokens, start + len(run)) == ("as" if run else "count")
    return Token("correction") if amends and any(token.role == "word" for token in tokens[:at]) else None


MARKER_RULES = (
    _substitute,
    _among,
    _alone,
    _only,
    _everything,
    _additionally,
    _slot,
    _cancel_that,
    _replacement,
    _no,
    _apology,
)
