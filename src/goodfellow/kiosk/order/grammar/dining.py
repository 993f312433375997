"""Eat in or take out."""

from functools import lru_cache

from goodfellow.kiosk.order.language.scan import Vocabulary, scan
from goodfellow.kiosk.order.language.tokens import Token, nearest, role_at
from goodfellow.kiosk.order.model import Dine

_WAYS: dict[str, Dine] = {"dine_in": "in", "dine_out": "out"}
_LIGHT = ("filler", "companion", "particle", "ending", "topic", "as", "the", "wrapper", "verb", "onto", "too")


def take_dine(tokens: list[Token]) -> tuple[set[Dine], list[Token]]:
    """Every way of dining that was asked for and not taken back, and the tokens without them."""
    asked: set[Dine] = set()
    refused: set[Dine] = set()
    tokens = list(tokens)
    for at, token in enumerate(tokens):
        if token.role not in _WAYS:
            continue
        way = _WAYS[token.role]
        before = nearest(tokens, at, -1, (*_LIGHT, "pause"))
        after = nearest(tokens, at, 1, _LIGHT)
        if role_at(tokens, after) in ("replace_last", "without_last", "cancel_last"):
            refused.add(way)
            tokens[after] = Token("pause")
        elif role_at(tokens, before) in ("without_next", "replace_next", "cancel_next") and tokens[before].key != "no":
            refused.add(way)
            tokens[before] = Token("pause")
        elif role_at(tokens, before) in ("correction", "without_next", "make"):
            asked = {way}
            tokens[before] = Token("pause")
        else:
            asked.add(way)
        tokens[at] = Token("filler")
    return (asked - refused) or (set(_WAYS.values()) - refused if refused else set()), tokens


@lru_cache(maxsize=1024)
def dine_of(text: str) -> Dine | None:
    ways, _ = take_dine(scan(text, Vocabulary()))
    return ways.pop() if len(ways) == 1 else None
