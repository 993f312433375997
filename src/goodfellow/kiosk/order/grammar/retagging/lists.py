"""Lists of toppings: where a refusal starts and ends, and which words a list shares."""

from collections.abc import Sequence

from goodfellow.kiosk.order.language.lexicon import glossary, is_food, kind_of, listed
from goodfellow.kiosk.order.language.tokens import Token, Words, atoms_of, nearest, role_at, run_from, unplaced
from goodfellow.kiosk.order.lookup.index import Entry, MenuIndex
from goodfellow.kiosk.order.names import is_hangul

_SHARED_BY_A_LIST = ("without_last", "added", "more_last", "less_last", "little_last")


def with_refusals_marked(tokens: list[Token], index: MenuIndex) -> list[Token]:
    return _with_refusals_ended(_with_removals_joined(_without_kept(tokens)), index)


def with_lists_joined(tokens: list[Token], index: MenuIndex) -> list[Token]:
    tokens = [token for at, token in enumerate(tokens) if not _parts_leading_choices(tokens, at, index)]
    return [token for at, token in enumerate(tokens) if not _joins_a_list(tokens, at, index)]


def with_choices_counted(tokens: list[Token]) -> list[Token]:
    """A set's 음료는 콜라랑 사이다 하나씩 is 음료는 콜라 하나 사이다 하나."""
    for at, token in enumerate(tokens):
        if token.role == "each" and role_at(tokens, at - 1) == "count":
            start = nearest(tokens, at - 1, -1, ("word", "and")) + 1
            if (role_at(tokens, start - 2), role_at(tokens, start - 1)) == ("slot", "topic"):
                counted = [tokens[at - 1] if one.role == "and" else one for one in tokens[start:at]]
                return [*tokens[:start], *counted, *with_choices_counted(tokens[at + 1 :])]
    return tokens


def _without_kept(tokens: list[Token]) -> list[Token]:
    """토마토는 빼지 말고 asks for no change. Said of anything but a topping, it is asked about."""
    left: list[Token] = []
    for token in tokens:
        topping = nearest(left, len(left), -1, ("topic", "particle", "too"))
        of_a_topping = role_at(left, topping) == "word" and kind_of(left[topping].noun) == "ingredient"
        if of_a_topping and token.role in ("kept", "unchanged"):
            del left[topping:]
        elif token.role != "unchanged":
            left.append(unplaced(token) if token.role == "kept" else token)
    return left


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


def _with_refusals_ended(tokens: list[Token], index: MenuIndex) -> list[Token]:
    """Where "No Rice" is one of the rices, "no rice, black beans and cheese" refuses only the rice."""
    ended = list(tokens)
    for at in reversed(range(1, len(tokens) - 1)):
        if tokens[at - 1].role != "without_next" or tokens[at].atoms not in index.declinable:
            continue
        following = nearest(tokens, at, 1, ("pause", "and"))
        goes_on = role_at(tokens, following) == "word" and tokens[following].atoms not in index.declinable
        if goes_on and role_at(tokens, nearest(tokens, at, 1, ("pause", "word"))) != "or":
            ended.insert(following, Token("with"))
    return ended


def _is_joiner(tokens: Sequence[Token], at: int) -> bool:
    return role_at(tokens, at) == "and" or _is_comma(tokens, at)


def _is_comma(tokens: Sequence[Token], at: int) -> bool:
    return 0 <= at < len(tokens) and tokens[at].role == "pause" and tokens[at].key == ","


def _parts_leading_choices(tokens: Sequence[Token], at: int, index: MenuIndex) -> bool:
    """Whether this is a comma of "a double shot, dark roast, iced mocha", where all before the name are its choices."""
    if not _is_comma(tokens, at) or role_at(tokens, at - 1) != "word" or is_hangul(tokens[at - 1].key):
        return False
    start = at
    while role_at(tokens, start - 1) == "word" or (
        _is_comma(tokens, start - 1) and role_at(tokens, start - 2) == "word"
    ):
        start -= 1
    if role_at(tokens, start - 1) != "count" and any(token.role == "word" for token in tokens[:start]):
        return False
    choices: list[Words] = []
    while run := run_from(tokens, start):
        endings = (run[cut:] for cut in range(len(run)) if not run[-1].is_adjective)
        if entries := next(filter(None, (index.find(atoms_of(ending)) for ending in endings)), ()):
            return start > at and any(all(_are_offered(words, entry) for words in choices) for entry in entries)
        choices.append(run)
        start += len(run) + 1
        if not _is_comma(tokens, start - 1):
            break
    return False


def _are_offered(words: Words, entry: Entry) -> bool:
    offered = {atom for offer in entry.offers for atom in offer.sense.atoms}
    return all(word.is_trait or offered.issuperset(word.atoms) for word in words)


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
        is_choice = any(offer.subject == word.atoms for entry in index.entries for offer in entry.offers)
        is_topping = kind_of(word.noun) == "ingredient" or (word.is_unknown and is_choice)
        return is_topping and with_food is None and shared in _SHARED_BY_A_LIST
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
