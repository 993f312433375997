"""Questions about the menu and the bill: what there is, what it costs, and what has been ordered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from goodfellow.kiosk.order.categories import general_families
from goodfellow.kiosk.order.grammar.heads import find_heads
from goodfellow.kiosk.order.grammar.parts import Head
from goodfellow.kiosk.order.language.lexicon import family_of, glossary, is_food, kind_of
from goodfellow.kiosk.order.language.scan import scan
from goodfellow.kiosk.order.language.tokens import Token, role_at, run_from
from goodfellow.kiosk.order.lookup.index import Entry, MenuIndex, distinct, index_of
from goodfellow.kiosk.order.menu import Item, Menu
from goodfellow.kiosk.order.names import name_key, singular
from goodfellow.kiosk.order.talk.cues import has_cue, sentences_in

Kind = Literal["menu", "price", "cheapest", "choices", "total"]


@dataclass(frozen=True)
class Inquiry:
    kind: Kind
    items: tuple[Item, ...] | None = None
    """Those asked about, which may be none. None if the question names nothing in particular."""
    is_exact: bool = False
    """Whether they were named outright, so that no item still unseen could be meant."""
    near: tuple[Item, ...] = ()
    """What to offer in place of something that is absent."""


def inquiry_in(words: str, menu: Menu, *, is_opening: bool = False) -> Inquiry | None:
    """As the first thing said, "do you have a latte?" orders one."""
    index = index_of(menu)
    sentences = sentences_in(words)
    kinds = [_kind_of(sentence, is_opening=is_opening) for sentence in sentences]
    kind = next(filter(None, kinds), None)
    if not kind or any(_orders(sentence, index) for sentence, its in zip(sentences, kinds, strict=True) if not its):
        return None
    tokens = scan(words, index.vocabulary)
    heads = _heads(tokens, index)
    if kind == "total" or (kind == "price" and not heads and _is_about_the_bill(words, tokens)):
        return Inquiry("total")
    if kind == "menu" and has_cue(words, "other_than"):
        return Inquiry(kind)
    if heads and not (kind in ("menu", "cheapest") and _tab_named(heads, menu)):
        return _about_names(kind, heads, index)
    if tab := _tab_named(heads or [Head((token,)) for token in tokens if token.role in ("word", "slot")], menu):
        return Inquiry(kind, tuple(item for item in menu.items if item.category == tab))
    if families := general_families(words) or (_dishes() if has_cue(words, "eating") else None):
        return Inquiry(kind, tuple(distinct(entry.item for entry in index.entries if _is_of(entry, families))))
    asks_for_a_thing = kind in ("price", "menu") and not has_cue(words, "menu")
    return Inquiry(kind, () if asks_for_a_thing else None)


def _kind_of(sentence: str, *, is_opening: bool) -> Kind | None:
    if has_cue(sentence, "cheapest"):
        return "cheapest"
    if has_cue(sentence, "price"):
        return "price"
    if has_cue(sentence, "asks_for_cart"):
        return "total"
    if has_cue(sentence, "choices"):
        return "choices"
    if has_cue(sentence, "menu"):
        return "menu"
    is_asking = has_cue(sentence, "is_there") and not has_cue(sentence, "nothing_more")
    return "menu" if not is_opening and (is_asking or (has_cue(sentence, "is_there") and "?" in sentence)) else None


def _orders(sentence: str, index: MenuIndex) -> bool:
    """ "How much is a latte? I'll take two" is an order."""
    tokens = scan(sentence, index.vocabulary)
    return any(token.role == "count" and token.unit != "article" for token in tokens) or bool(_heads(tokens, index))


def _heads(tokens: Sequence[Token], index: MenuIndex) -> list[Head]:
    # The question's own words are unknown to the menu, and are no part of a name.
    known = [Token("pause") if _is_strange(token, index) else token for token in tokens]
    starts = [at for at, token in enumerate(known) if token.role == "word" and role_at(known, at - 1) != "word"]
    runs = [run_from(known, start) for start in starts]
    return [
        Head(run[span.lead : span.end], span.entries)
        for run in runs
        for span in find_heads(run, index, is_taken=lambda _: False, last_is_marked=False)
    ]


def _is_strange(token: Token, index: MenuIndex) -> bool:
    is_scrap = token.role == "word" and len(token.key) == 1 and token.glued
    return (token.mended or token.is_unknown or is_scrap) and token.key not in index.vocabulary.meanings


def _is_about_the_bill(words: str, tokens: Sequence[Token]) -> bool:
    """ "How much is that?" is, and "how much is the zinger?" is not."""
    named = (at for at, token in enumerate(tokens) if token.is_unknown and not has_cue(token.text, "price"))
    is_named = any(role_at(tokens, at - 1) in ("the", "count") or role_at(tokens, at + 1) == "topic" for at in named)
    return has_cue(words, "total") or not (is_named or general_families(words))


def _tab_named(heads: Sequence[Head], menu: Menu) -> str | None:
    said = {singular(name_key(head.said)) for head in heads}
    return next((item.category for item in menu.items if singular(name_key(item.category)) in said - {""}), None)


def _about_names(kind: Kind, heads: Sequence[Head], index: MenuIndex) -> Inquiry:
    items: list[Item] = []
    is_exact = kind in ("price", "choices")
    for head in heads:
        named = [entry.item for entry in head.entries or index.find_loosely(head.words)]
        items += named if named and kind in ("price", "choices") else [*named, *index.holding(head.atoms)]
        is_exact &= bool(head.entries)
    near = [] if items else index.closest(heads[0].words)
    return Inquiry(kind, tuple(distinct(items)), is_exact, tuple(near))


def _dishes() -> frozenset[str]:
    return frozenset(family for atom, family in glossary().families.items() if kind_of(atom) == "dish")


def _is_of(entry: Entry, families: frozenset[str]) -> bool:
    own = [family_of(atom) for atom in entry.name.atoms if is_food(atom)][-1:]
    return not families.isdisjoint(own or entry.families)
