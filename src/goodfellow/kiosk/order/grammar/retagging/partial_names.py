"""Names that are said in two parts, or not at all: 머핀은 블루베리로, "a large with olives"."""

from dataclasses import replace

from goodfellow.kiosk.order.language.lexicon import family_of, kind_of, listed
from goodfellow.kiosk.order.language.scan import scan
from goodfellow.kiosk.order.language.tokens import Token, Words, atoms_of, key_of, nearest, role_at, run_from, spell
from goodfellow.kiosk.order.lookup.index import Entry, MenuIndex
from goodfellow.kiosk.order.lookup.labels import Sense
from goodfellow.kiosk.order.lookup.offers import SAME, granting

# Made to order from their choices, unlike a burger, whose choices may be its side and its drink.
_BUILT_FAMILIES = ("pizza", "sandwich")


def with_names_mended(tokens: list[Token], index: MenuIndex) -> list[Token]:
    return _with_dish_supplied(_with_kinds_joined(tokens, index), index)


def with_shots_leading(tokens: list[Token], index: MenuIndex) -> list[Token]:
    """ "A double shot of espresso" is a double shot espresso, unless it is to go in a drink that was named before."""
    for at, token in enumerate(tokens):
        if token.role == "with" or index.find(token.atoms):
            break
        pair = tokens[at : at + 2]
        if any(shots in key_of(pair) for shots in listed("labels", "shots_of")):
            words = (word for word in spell(pair).split() if word.lower() not in listed("roles", "of"))
            return [*tokens[:at], *scan(" ".join(words), index.vocabulary), *tokens[at + 2 :]]
    return tokens


def _with_kinds_joined(tokens: list[Token], index: MenuIndex) -> list[Token]:
    """머핀은 블루베리로 is a 블루베리 머핀, unless it speaks of a muffin ordered before."""
    tokens = list(tokens)
    for at in reversed(range(len(tokens) - 2)):
        noun, kind = tokens[at], tokens[at + 2]
        if (noun.role, tokens[at + 1].role, kind.role) != ("word", "topic", "word") or role_at(
            tokens, at - 1
        ) == "word":
            continue
        is_new = all(noun.noun not in earlier.atoms for earlier in tokens[:at])
        is_plain = role_at(tokens, at + 3) in ("as", "count") or any(one.is_trait for one in tokens[at + 3 : at + 4])
        if is_new and is_plain and not kind.is_trait and index.find(kind.atoms + noun.atoms):
            tokens[at : at + 3] = [replace(kind, glued=False), replace(noun, glued=True)]
    return tokens


def _with_dish_supplied(tokens: list[Token], index: MenuIndex) -> list[Token]:
    """The first thing ordered may be only a size and a filling, where one dish alone offers them."""
    start = next((at for at, token in enumerate(tokens) if token.role == "word"), 0)
    run = run_from(tokens, start)
    size = run[:1] if run and family_of(run[0].noun) in ("size", "portion") else ()
    end = start + len(run)
    listed = run_from(tokens, nearest(tokens, end, 1, ("more_next",))) if role_at(tokens, end) == "with" else ()
    filling = run[len(size) :] or listed[:1]
    # With no size, it takes a name such as "cold cut combo" to tell that a dish is meant.
    if not (size or len(atoms_of(filling)) > 1) or role_at(tokens, start - 1) not in (
        "count",
        "filler",
        "the",
        "pause",
    ):
        return tokens
    if not filling or index.find_loosely(filling) or index.find(atoms_of(filling)):
        return tokens
    dishes = {id(entry.item): entry for entry in index.entries if _offers(entry, size, filling)}
    if len(dishes) != 1:
        return tokens
    (dish,) = dishes.values()
    is_named = any(entry.item is dish.item for word in tokens[end:] if word.atoms for entry in index.find(word.atoms))
    is_built = len(dish.core) == 1 and family_of(dish.core[0]) in _BUILT_FAMILIES and dish.item.options_complete
    if is_named or not is_built or family_of(filling[-1].noun) == "side" or kind_of(filling[-1].noun) == "drink":
        return tokens
    cut = start + len(size)
    return [*tokens[:cut], *dish.nouns, *[Token("with")] * (cut < end), *tokens[cut:]]


def _offers(entry: Entry, size: Words, filling: Words) -> bool:
    granted = granting(Sense(filling), entry.offers, at_worst=SAME) if entry.is_own_name else []
    if not size:
        return any(not offer.group.many for offer in granted)
    return bool(granted and granting(Sense(size), entry.offers, at_worst=SAME))
