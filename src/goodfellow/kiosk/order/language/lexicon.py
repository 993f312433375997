"""The word lists under words/, read once."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, get_args

from goodfellow.kiosk.order.language.added import added_languages
from goodfellow.kiosk.order.language.list_syntax import entries
from goodfellow.kiosk.order.model import BuiltInLanguage
from goodfellow.kiosk.order.names import letters_of, plurals

Atoms = tuple[str, ...]
"""A meaning, as the concepts of the glossary in it. A word that the glossary lacks stands as "?word"."""

_KINDS = ("drink", "dish", "ingredient", "style", "trait")


@cache
def word_file(name: str) -> dict[str, Any]:
    if name in added_languages():
        return added_languages()[name].order
    return tomllib.loads((files(__package__) / "words" / f"{name}.toml").read_text(encoding="utf-8"))


def in_every_language(*path: str) -> list[Any]:
    """What each language's file holds at this path, where it holds anything."""
    found = [word_file(language) for language in [*get_args(BuiltInLanguage), *added_languages()]]
    for key in path:
        found = [table[key] for table in found if key in table]
    return found


@cache
def listed(*path: str) -> frozenset[str]:
    return frozenset(letters_of(entry) for listing in in_every_language(*path) for entry in entries(listing))


@cache
def named_lists(*path: str) -> Mapping[str, tuple[str, ...]]:
    """For a table of lists: each word, and the names of the lists that hold it."""
    names: dict[str, tuple[str, ...]] = {}
    for table in in_every_language(*path):
        for name, listing in table.items():
            for key in dict.fromkeys(map(letters_of, entries(listing))):
                names[key] = (*names.get(key, ()), name)
    return names


@dataclass(frozen=True)
class Glossary:
    meanings: Mapping[str, Atoms]
    plural_meanings: Mapping[str, Atoms]
    kinds: Mapping[str, str]
    families: Mapping[str, str]
    implied_by: Mapping[str, frozenset[str]]
    flavours: frozenset[str]
    cold: frozenset[str]
    whole_words: frozenset[str]
    sizes: Atoms


@cache
def glossary() -> Glossary:
    data = word_file("glossary")
    meanings: dict[str, Atoms] = {}
    kinds, families = {}, {}
    for kind in _KINDS:
        for family, concepts in data[kind].items():
            for concept, names in concepts.items():
                kinds[concept], families[concept] = kind, family
                meanings |= dict.fromkeys(map(letters_of, [concept, *entries(names)]), (concept,))
    for parts, names in data["compounds"].items():
        meanings |= dict.fromkeys(map(letters_of, entries(names)), tuple(parts.split(" + ")))
    for added in added_languages().values():
        meanings |= added.foods
    nouns = {key: atoms for key, atoms in meanings.items() if kinds[atoms[-1]] != "style"}
    return Glossary(
        meanings=meanings,
        plural_meanings={plural: atoms for key, atoms in nouns.items() for plural in plurals(key)},
        kinds=kinds,
        families=families,
        implied_by={word: frozenset(entries(others)) for word, others in data["implied"].items()},
        flavours=frozenset(entries(data["usage"]["flavours"])),
        cold=frozenset(entries(data["usage"]["cold"])),
        whole_words=frozenset(entries(data["usage"]["whole_words"])),
        sizes=tuple(data["trait"]["size"]),
    )


def is_unknown(atom: str) -> bool:
    return atom.startswith("?")


def is_portion(atom: str) -> bool:
    """A number with its unit, such as "6 piece"."""
    return atom[0].isdigit()


@lru_cache(maxsize=8192)
def kind_of(atom: str) -> str:
    return "trait" if is_portion(atom) else glossary().kinds.get(atom, "unknown")


@lru_cache(maxsize=8192)
def family_of(atom: str) -> str:
    return "portion" if is_portion(atom) else glossary().families.get(atom, "")


def is_food(atom: str) -> bool:
    return kind_of(atom) in ("dish", "drink")


def comes_cold(atoms: Atoms) -> bool:
    """Whether the food that these name is cold without being asked."""
    return any({atom, family_of(atom)} & glossary().cold for atom in [*filter(is_food, atoms)][-1:])


def traits_in(atoms: Iterable[str]) -> Atoms:
    return tuple(atom for atom in atoms if kind_of(atom) == "trait")


def without_implied(atoms: Atoms) -> Atoms:
    implied_by = glossary().implied_by
    return tuple(atom for atom in atoms if atom not in implied_by or implied_by[atom].isdisjoint(atoms))


@lru_cache(maxsize=8192)
def core_of(atoms: Atoms) -> Atoms:
    """What identifies a food whatever its traits, its word order and the words that go without saying."""
    return tuple(sorted(atom for atom in without_implied(atoms) if kind_of(atom) != "trait"))
