"""Cuts a text into the words and phrases that the studio knows."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

from goodfellow.tales.data_files import read_toml
from goodfellow.tales.studio.catalogue import things

SHOWN = ("thing", "setting", "time", "season", "weather")
"""The kinds of meaning that change what is painted."""
_LONGEST_PHRASE = 4
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"))


@dataclass(frozen=True)
class Term:
    """A word, a phrase or a mark of punctuation."""

    text: str
    means: Mapping[str, str] = field(default_factory=dict)
    """By kind, as in {"thing": "fox"} or {"colour": "#dc4438"}."""
    classes: frozenset[str] = frozenset()
    """The lists of grammar words that it is in."""
    plural: bool = False
    capital: bool = False
    doubtful: bool = False
    """It may be a verb or an adjective here."""

    @property
    def shown(self) -> bool:
        return any(kind in self.means for kind in SHOWN)

    @property
    def mark(self) -> bool:
        return not self.text[:1].isalnum()

    def among(self, *classes: str) -> bool:
        return not self.classes.isdisjoint(classes)


class Lexicon:
    def __init__(self) -> None:
        tables = dict(read_toml(__package__, "words.toml"))
        self.settings = tuple(tables["setting"])
        self.means: dict[str, dict[str, str]] = defaultdict(dict)
        self.doubtful: set[str] = set()
        self._plurals: dict[str, str] = tables.pop("plurals")
        self._classes: dict[str, set[str]] = defaultdict(set)
        grammar = {name: re.split(r",\s+", words) for name, words in tables.pop("grammar").items()}
        self.unpaintable = grammar.pop("unpaintable")
        for name, words in grammar.items():
            for word in words:
                self._classes[word].add(name)
        tables["thing"] = {thing.name: ", ".join(thing.words) for thing in things().values()}
        for kind, table in tables.items():
            for meaning, listed in table.items():
                for word in listed.split(", "):
                    phrase = " ".join(_words(word.rstrip("?")))
                    self.means[phrase][kind] = meaning
                    if word.endswith("?"):
                        self.doubtful.add(phrase)

    def terms(self, text: str, guesses: Mapping[str, str]) -> list[Term]:
        """`guesses` gives, for a word that is not known, a known one to take in its place."""
        written = _words(text)
        words = [word.casefold() for word in written]
        # Capitals say nothing where every word has one.
        cased = any(word.islower() for word in written)
        terms, start = [], 0
        while start < len(words):
            for length in range(min(_LONGEST_PHRASE, len(words) - start), 0, -1):
                phrase = " ".join(words[start : start + length])
                known = next((form for form in self._forms(phrase) if form in self.means), None)
                if known or phrase in self._classes:
                    break
            entry = known or guesses.get(phrase, "")
            means = dict(self.means.get(entry, {}))
            if phrase.isdecimal():
                means["count"] = phrase[:6]
            plural = known != phrase if known else bool(entry) and bool(re.search("[^su]s$", phrase))
            classes = frozenset(self._classes.get(phrase, ()))
            terms.append(
                Term(phrase, means, classes, plural, cased and written[start].istitle(), known in self.doubtful)
            )
            start += length
        return terms

    def _forms(self, phrase: str) -> Iterator[str]:
        yield phrase
        if phrase in self._plurals:
            yield self._plurals[phrase]
        for ending, singular in _PLURAL_ENDINGS:
            if phrase.endswith(ending) and len(phrase) > 3 and phrase not in self._classes:
                yield phrase.removesuffix(ending) + singular


@cache
def lexicon() -> Lexicon:
    return Lexicon()


def _words(text: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c) not in ("Mn", "Cf"))
    plain = re.sub(r"(?i)n['’]t\b", " not", plain)
    plain = re.sub(r"(?i)['’](?:s|re|ll|ve|d|m)\b", "", plain)
    return re.findall(r"[^\W_]+|[.,;:!?—\n]", plain)
