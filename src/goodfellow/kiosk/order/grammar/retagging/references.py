"""Words that point back at an item ordered before. Each rule gives a token its new role, or None."""

from collections.abc import Sequence

from goodfellow.kiosk.order.language.lexicon import is_food, listed
from goodfellow.kiosk.order.language.tokens import Token, nearest, role_at, run_from

_PRONOUNS = ("first", "rest", "all", "both")
_OPTION_VERBS = ("added", "without_last")


def with_targets_first(tokens: list[Token]) -> list[Token]:
    """피클은 전부 빼 is 전부 피클 빼, and 계란은 라면에 넣어 is 라면에 계란 넣어."""
    tokens = list(tokens)
    for at in range(1, len(tokens) - 2):
        if tokens[at].role != "topic" or tokens[at - 1].role != "word" or is_food(tokens[at - 1].noun):
            continue
        verb = nearest(tokens, at + 1, 1, ("onto", "particle"))
        is_named = role_at(tokens, at + 2) == "onto" and was_said_before(tokens, at + 1)
        is_target = is_named or tokens[at + 1].role in ("all", "both")
        if is_target and role_at(tokens, verb) in _OPTION_VERBS and role_at(tokens, at - 2) != "word":
            tokens[at - 1 : verb] = [Token("pause", "."), *tokens[at + 1 : verb], tokens[at - 1]]
    return tokens


def was_said_before(tokens: Sequence[Token], at: int) -> bool:
    return role_at(tokens, at) == "word" and any(token.noun == tokens[at].noun for token in tokens[:at])


def _aimed(tokens: Sequence[Token], at: int) -> Token | None:
    """The "in" of "oat milk in both" aims a request at them, where "oat milk, both to go" does not."""
    is_aimed = tokens[at].key in listed("labels", "aiming") and role_at(tokens, at + 1) in _PRONOUNS
    return Token("aimed") if is_aimed and role_at(tokens, at - 1) == "word" else None


def _change_some(tokens: Sequence[Token], at: int) -> Token | None:
    """ "Swap one of them for a lemonade" and "change one coke to a sprite" are "make one a sprite"."""
    if tokens[at].role != "change" or role_at(tokens, at + 1) != "count":
        return None
    name = nearest(tokens, at + 1, 1, ("of", "the"))
    names_another = any(is_food(token.noun) for token in tokens[name + len(run_from(tokens, name)) :])
    is_of_an_item = role_at(tokens, name) != "word" or is_food(run_from(tokens, name)[-1].noun)
    return Token("make") if names_another and is_of_an_item else None


def _some_for_another(tokens: Sequence[Token], at: int) -> Token | None:
    """The 는 of 콜라 하나는 사이다로, where there were colas already."""
    if tokens[at].role not in ("topic", "particle") or role_at(tokens, at - 1) != "count":
        return None
    run = run_from(tokens, at + 1)
    for_a_food = role_at(tokens, at + 1 + len(run)) == "as" and any(is_food(word.noun) for word in run)
    return Token("exchange") if for_a_food and was_said_before(tokens, at - 2) else None


def _is_for(tokens: Sequence[Token], at: int) -> Token | None:
    """ "One lemonade is for my son" speaks of those ordered, where "one lemonade for my son" orders another."""
    is_for = tokens[at].key in listed("labels", "being") and role_at(tokens, at + 2) == "companion"
    return Token("topic") if is_for and was_said_before(tokens, at - 1) else None


def _short_name(tokens: Sequence[Token], at: int) -> Token | None:
    """After 새우버거, the 새우 of 새우 말고 불고기버거 is that burger, which is then corrected."""
    if role_at(tokens, at + 1) != "replace_last" or tokens[at].role != "word" or tokens[at].is_trait:
        return None
    last_food = next((token for token in reversed(tokens[:at]) if is_food(token.noun)), None)
    is_its_name = last_food is not None and not is_food(tokens[at].noun) and tokens[at].noun in last_food.atoms
    return Token("filler") if is_its_name and any(is_food(one.noun) for one in run_from(tokens, at + 2)) else None


def _times(tokens: Sequence[Token], at: int) -> Token | None:
    """Set apart, "times two" may speak of all that came before it."""
    is_times = tokens[at].key in listed("labels", "multiplying") and role_at(tokens, at + 1) == "count"
    return Token("times") if is_times and at and role_at(tokens, at - 1) == "pause" else None


REFERENCE_RULES = (_short_name, _times, _aimed, _change_some, _some_for_another, _is_for)
