"""Words that point back at an item ordered before. Each rule gives a token its new role, or None."""

from collections.abc import Sequence

from goodfellow.kiosk.order.language.lexicon import is_food, listed
from goodfellow.kiosk.order.language.tokens import Token, nearest, role_at, run_from


def was_said_before(tokens: Sequence[Token], at: int) -> bool:
    return role_at(tokens, at) == "word" and any(token.noun == tokens[at].noun for token in tokens[:at])


def _aimed(tokens: Sequence[Token], at: int) -> Token | None:
    """The "in" of "oat milk in both" aims a request at them, where "oat milk, both to go" does not."""
    is_aimed = tokens[at].key in listed("labels", "aiming") and role_at(tokens, at + 1) in ("first", "all", "both")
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


REFERENCE_RULES = (_aimed, _change_some, _some_for_another, _is_for)
