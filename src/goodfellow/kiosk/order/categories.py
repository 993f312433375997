"""Which tab of a kiosk is likely to hold what was said."""

from collections.abc import Mapping
from functools import cache, lru_cache

from goodfellow.kiosk.order.language.lexicon import (
    comes_cold,
    family_of,
    glossary,
    is_food,
    kind_of,
    traits_in,
    word_file,
)
from goodfellow.kiosk.order.language.list_syntax import entries
from goodfellow.kiosk.order.language.scan import Vocabulary, scan
from goodfellow.kiosk.order.language.similarity import are_alike
from goodfellow.kiosk.order.language.tokens import atoms_of
from goodfellow.kiosk.order.lookup.labels import words_in
from goodfellow.kiosk.order.names import fold, is_hangul, letters_of, plurals


def category_likelihood(said: str, category_label: str) -> float:
    """From 0 to 1. Never 0 for a real tab: a kiosk may file anything anywhere."""
    if not letters_of(said) or not letters_of(category_label):
        return 0.0
    words = [token for token in scan(said[:200], Vocabulary()) if token.role == "word"]
    atoms = atoms_of(words)
    general, rest = _read_tab(category_label)
    named = atoms_of(words_in(rest))
    noun = next((atom for atom in reversed(atoms) if is_food(atom)), "")
    implied = {word for word, others in glossary().implied_by.items() if noun in others}
    if noun in named or any(
        are_alike((word,), (other,)) for word in words for other in words_in(rest) if word.is_unknown
    ):
        likelihood = 0.9
    elif implied & set(named):
        likelihood = 0.8
    elif noun and family_of(noun) in families_on(category_label):
        likelihood = max(0.55, 0.75 - 0.025 * len(families_on(category_label)))
    elif {atom for atom in atoms if kind_of(atom) != "trait"} & set(named):
        likelihood = 0.5
    elif not families_on(category_label):
        likelihood = 0.35 if general else 0.3
    else:
        kinds = {kind_of(atom) for atom, family in glossary().families.items() if family in families_on(category_label)}
        likelihood = 0.25 if not noun else 0.2 if kind_of(noun) in kinds else 0.05
    return round(min(1.0, likelihood * _trait_factor(set(traits_in(atoms)), set(traits_in(named)), noun)), 3)


def _trait_factor(asked: set[str], shelved: set[str], noun: str) -> float:
    if asked & shelved:
        return 1.1 if noun else 1.5
    if noun and comes_cold((noun,)):
        asked = asked | {"iced"}
    if asked & shelved or not shelved:
        return 1.0
    if {family_of(trait) for trait in asked} & {family_of(trait) for trait in shelved}:
        return 0.3
    return 0.95 if shelved == {"hot"} else 0.8


@lru_cache(maxsize=1024)
def families_on(category_label: str) -> frozenset[str]:
    general, rest = _read_tab(category_label)
    named = {family_of(atom) for atom in atoms_of(words_in(rest)) if is_food(atom)}
    return frozenset(named.union(*general))


def general_families(words: str) -> frozenset[str]:
    """What a general word among these, such as "drinks", takes in."""
    return frozenset().union(*_read_tab(words)[0])


@lru_cache(maxsize=1024)
def _read_tab(label: str) -> tuple[tuple[frozenset[str], ...], str]:
    """The families of each general word on a tab, such as "Sides", and the rest of its label."""
    text = fold(label)
    general, rest, start = [], "", 0
    while start < len(text.letters):
        ends = range(len(text.letters), start, -1)
        whole = (
            end for end in ends if {start, end} <= text.edges or (is_hangul(text.letters[start]) and end > start + 1)
        )
        if end := next((end for end in whole if text.letters[start:end] in _tab_words()), 0):
            general.append(_tab_words()[text.letters[start:end]])
        rest += " " if end else (" " if start in text.gaps else "") + text.letters[start]
        start = end or start + 1
    return tuple(general), rest


@cache
def _tab_words() -> Mapping[str, frozenset[str]]:
    return {
        spelling: frozenset(entries(families))
        for words, families in word_file("glossary")["tabs"].items()
        for key in map(letters_of, entries(words))
        for spelling in (key, *plurals(key))
    }


def related(atoms: set[str]) -> set[str]:
    """What is not the same as these, but is the first thing to offer in their place."""
    return {other for near in _near_sets() if near & atoms for other in near} - atoms


@cache
def _near_sets() -> list[set[str]]:
    return [set(entries(listing)) for listing in word_file("glossary")["near"]["sets"]]
