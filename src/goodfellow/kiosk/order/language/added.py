"""Loading the languages that plugins add, as data in the shapes of Goodfellow's own word files."""

import logging
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, get_args

from goodfellow.core.errors import SetupError
from goodfellow.core.plugins import load_plugin, plugin_errors, plugin_names
from goodfellow.kiosk.order.language.added_files import (
    Table,
    WrongFileError,
    check_sentences,
    loosened,
    overlaid,
    read_table,
)
from goodfellow.kiosk.order.language.list_syntax import entries
from goodfellow.kiosk.order.model import BuiltInLanguage, Language
from goodfellow.kiosk.order.names import language_of, letters_of

_CODE = re.compile("[a-z]{2,3}(-[A-Za-z0-9]{2,8})*")
# Without these the guard could not tell a payment on a kiosk in the language.
_NEEDED_ON_SCREENS = (("labels", "final"), ("labels", "pay_method"), ("labels", "checkout"), ("cues", "payment"))
_FOOD_KINDS = ("drink", "dish", "ingredient", "style", "trait")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class AddedLanguage:
    order: Table
    foods: Mapping[str, tuple[str, ...]]
    """Each name's letters, and the concepts of the glossary that it stands for."""
    talk: Mapping[str, list[str]]
    screen: Table
    wording: Table
    grammar_words: frozenset[str]
    """Even those that it shares with English."""


@cache
def added_languages() -> Mapping[Language, AddedLanguage]:
    """One that is broken is left out, with a warning."""
    languages = {}
    for code in plugin_names("language"):
        try:
            languages[code] = _load(code)
        except SetupError as error:
            _log.warning("%s", error)
    return languages


def language_in(text: str) -> Language:
    """Judged by the words of grammar, since the names of foods travel. English keeps a tie."""
    built_in = language_of(text)
    if built_in == "ko" or not added_languages():
        return built_in
    words, english = _words_in(text), _english_words()

    def lead(code: Language) -> tuple[int, int]:
        own = added_languages()[code]
        grammar = sum((word in own.grammar_words) - (word in english) for word in words)
        return grammar, 0 if english.intersection(words) else sum(word in own.foods for word in words)

    best = max(added_languages(), key=lead)
    return best if lead(best) > (0, 0) else built_in


def _load(code: str) -> AddedLanguage:
    if code in get_args(BuiltInLanguage) or not _CODE.fullmatch(code):
        raise SetupError(f"The added language “{code}” is left out: its name must be a new code, such as es or pt-BR.")
    with plugin_errors("language", code, SetupError, "could not be loaded"):
        try:
            return _read(files(load_plugin("language", code)))
        except WrongFileError as error:
            raise SetupError(f"The added language “{code}” is left out: {error}.") from error


def _read(folder: Traversable) -> AddedLanguage:
    english = _own("order/language/words/en")
    order = read_table(folder, "order.toml", overlaid(_own("order/language/words/ko"), english))
    check_sentences(order.get("questions", {}), english["questions"], "order.toml", "questions")
    if not order.get("roles"):
        raise WrongFileError("roles in order.toml is missing")
    talk = read_table(folder, "talk.toml", _own("order/language/words/talk")["en"])
    taken = _built_in_keys("roles", "numbers") | _glossary_keys()
    new_words = {name: _without(order.get(name, {}), taken) for name in ("roles", "numbers")}
    new_words["replies"] = _without(order.get("replies", {}), _built_in_keys("replies"))
    return AddedLanguage(
        order=overlaid({"questions": english["questions"]}, order | new_words),
        foods={key: atoms for key, atoms in _foods(folder) if key not in taken},
        talk={cue: loosened(patterns, "talk.toml", cue) for cue, patterns in talk.items()},
        screen=_screen(folder),
        wording=_wording(folder),
        grammar_words=_grammar_words(order),
    )


def _foods(folder: Traversable) -> Iterator[tuple[str, tuple[str, ...]]]:
    concepts = _concepts()
    for meaning, names in read_table(folder, "foods.toml").items():
        atoms = tuple(part.strip() for part in meaning.split("+"))
        if unknown := [atom for atom in atoms if atom not in concepts]:
            raise WrongFileError(f"“{unknown[0]}” in foods.toml is not in Goodfellow's glossary")
        yield from ((key, atoms) for key in map(letters_of, entries(names)) if key)


def _screen(folder: Traversable) -> Table:
    own = overlaid(_own("screen/words/ko"), _own("screen/words/en"))
    screen = read_table(folder, "screen.toml", {name: own[name] for name in ("labels", "cues")})
    for name, key in _NEEDED_ON_SCREENS:
        if not screen.get(name, {}).get(key):
            raise WrongFileError(f"{name}.{key} in screen.toml is missing, so a payment could not be told")
    return {
        name: {key: loosened(patterns, "screen.toml", name, key) for key, patterns in table.items()}
        for name, table in screen.items()
    }


def _wording(folder: Traversable) -> Table:
    english = _own("wording")["en"]
    wording = read_table(folder, "wording.toml", english)
    replies = wording.pop("replies", {})
    patterns: Table = {
        "replies": {key: "|".join(loosened([one], "wording.toml", "replies", key)) for key, one in replies.items()}
    }
    if "around_a_name" in wording:
        patterns["around_a_name"] = "|".join(loosened([wording.pop("around_a_name")], "wording.toml", "around_a_name"))
    check_sentences(wording, english, "wording.toml")
    return overlaid(english, wording | patterns)


def _without(value: Any, taken: frozenset[str]) -> Any:
    """A word that English or Korean already has keeps its meaning there."""
    if isinstance(value, str):
        return ", ".join(entry for entry in entries(value) if letters_of(entry) not in {"", *taken})
    if isinstance(value, list):
        return [_without(listing, taken) for listing in value]
    if isinstance(value, dict):
        is_taken = {key for key, inner in value.items() if isinstance(inner, int) and letters_of(key) in taken}
        return {key: _without(inner, taken) for key, inner in value.items() if key not in is_taken}
    return value


def _entries_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield from entries(value)
    elif isinstance(value, list):
        yield from (entry for listing in value for entry in entries(listing))
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from [key] if isinstance(inner, int) else _entries_in(inner)


def _built_in_keys(*tables: str) -> frozenset[str]:
    own = (_own(f"order/language/words/{code}")[table] for code in get_args(BuiltInLanguage) for table in tables)
    return frozenset(letters_of(entry) for table in own for entry in _entries_in(table))


def _concepts() -> Table:
    glossary = _own("order/language/words/glossary")
    return {
        name: others for kind in _FOOD_KINDS for family in glossary[kind].values() for name, others in family.items()
    }


def _glossary_keys() -> frozenset[str]:
    concepts, compounds = _concepts(), _own("order/language/words/glossary")["compounds"]
    return frozenset(map(letters_of, [*concepts, *_entries_in(concepts), *_entries_in(compounds)]))


def _grammar_words(order: Table) -> frozenset[str]:
    listed = (entry for table in ("roles", "numbers") for entry in _entries_in(order.get(table)))
    return frozenset(word for entry in listed for word in _words_in(entry))


@cache
def _english_words() -> frozenset[str]:
    return _grammar_words(_own("order/language/words/en"))


def _words_in(text: str) -> list[str]:
    return [word for word in map(letters_of, text.split()) if word]


@cache
def _own(name: str) -> Table:
    return tomllib.loads(files("goodfellow.kiosk").joinpath(f"{name}.toml").read_text(encoding="utf-8"))
