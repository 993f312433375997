"""Correcting the usual mistakes of a tree that was read from pixels, by what its words mean."""

import re
from dataclasses import replace
from itertools import pairwise

from goodfellow.kiosk.screen.lexicon import Meaning, meaning_of
from goodfellow.kiosk.screen.phrases import read_phrase
from goodfellow.kiosk.tree import Node

_OFTEN_WITH_AN_ICON: frozenset[Meaning | None] = frozenset(
    {"cart", "checkout", "pay_method", "add", "dine_in", "dine_out", "start", "home"}
)
_MISREAD_WON = re.compile(r"(\d[\d,]*00)[a-z월윈웬]$")
_WIDEST_LINE_GAP = 1.5


def corrected(tree: Node) -> Node:
    children = tuple(map(corrected, tree.children))
    node = replace(tree, text=_corrected_text(tree.text), children=children)
    return replace(node, role="group", clickable=False, selected=False) if _only_looks_pressable(node) else node


def _corrected_text(text: str) -> str:
    text = _MISREAD_WON.sub(r"\1원", text)
    words = read_phrase(text).words
    # An icon that touches its label is read as one more letter.
    if len(words) > 3 and meaning_of(words) is None and meaning_of(words[1:]) in _OFTEN_WITH_AN_ICON:
        return text[1:]
    return text


def _only_looks_pressable(node: Node) -> bool:
    """A price tag, or a panel with several labels far apart."""
    texts = [inner for inner in node.walk() if inner.text]
    if node.role != "button" or not texts:
        return False
    phrases = [read_phrase(text.text) for text in texts]
    if any(phrase.prices or phrase.surcharge is not None for phrase in phrases):
        return not any(phrase.words for phrase in phrases)
    return any(low.box.top - high.box.bottom > high.box.height * _WIDEST_LINE_GAP for high, low in pairwise(texts))
