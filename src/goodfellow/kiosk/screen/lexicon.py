"""What the words and icons on kiosks mean. The words themselves are data, one file a language."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, get_args

Meaning = Literal[
    "final",
    "pay_method",
    "dine_in",
    "dine_out",
    "language",
    "clear",
    "home",
    "add",
    "more",
    "cart",
    "checkout",
    "commit",
    "stay",
    "start",
    "skip",
    "no",
    "yes",
    "confirm",
    "next",
    "back",
    "page_next",
    "page_back",
    "up",
    "down",
    "remove",
    "edit",
    "plus",
    "minus",
    "aside",
    "sold_out",
    "subtotal",
    "count",
    "total",
    "fee",
    "discount",
    "caption",
]
Cue = Literal[
    "payment",
    "card_prompt",
    "card_field",
    "charging",
    "paying",
    "at_once",
    "english",
    "korean",
    "order_placed",
    "idle",
    "offer",
    "added",
    "removal",
    "empty_cart",
    "required",
    "extras",
    "neutral",
    "category",
    "rate",
    "ordering",
    "variant",
]
_LONGEST_LABEL = 40
_SCRIPT_RUNS = re.compile(r"[가-힣]+|[^가-힣]+")


@dataclass(frozen=True)
class _Lexicon:
    labels: dict[Meaning, re.Pattern[str]]
    cues: dict[Cue, re.Pattern[str]]
    hints: dict[Meaning, re.Pattern[str]]
    symbols: dict[str, Meaning]


def squeeze(text: str) -> str:
    """Only the letters, in lower case."""
    return "".join(letter for letter in unicodedata.normalize("NFKC", text).casefold() if letter.isalpha())


def has_hangul(text: str) -> bool:
    return any("가" <= letter <= "힣" for letter in text)


@lru_cache(maxsize=4096)
def meaning_of(label: str) -> Meaning | None:
    lexicon = _load()
    if symbol := lexicon.symbols.get(label.strip().rstrip("\ufe0f")):
        return symbol
    letters = squeeze(label)
    if not letters or len(letters) > _LONGEST_LABEL:
        return None
    if whole := _label_meaning(letters):
        return whole
    # A label in two languages says one thing twice.
    halves = {_label_meaning(run) for run in _SCRIPT_RUNS.findall(letters)}
    return None if None in halves else next(meaning for meaning in lexicon.labels if meaning in halves)


def meaning_of_hint(hint: str) -> Meaning | None:
    words = " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+", hint)).lower()
    return next((meaning for meaning, pattern in _load().hints.items() if pattern.search(words)), None)


def says(text: str, cue: Cue) -> bool:
    return bool(_load().cues[cue].search(squeeze(text)))


def _label_meaning(letters: str) -> Meaning | None:
    return next((meaning for meaning, pattern in _load().labels.items() if pattern.fullmatch(letters)), None)


@cache
def _load() -> _Lexicon:
    folder = files(__package__).joinpath("words")
    languages = [tomllib.loads(file.read_text(encoding="utf-8")) for file in folder.iterdir()]

    def any_of(table: str, key: str) -> str:
        return "|".join(f"(?:{entry})" for language in languages for entry in language.get(table, {}).get(key, ()))

    hinted = [meaning for language in languages for meaning in language.get("hints", {})]
    return _Lexicon(
        labels={meaning: re.compile(words) for meaning in get_args(Meaning) if (words := any_of("labels", meaning))},
        cues={cue: re.compile(any_of("cues", cue)) for cue in get_args(Cue)},
        hints={meaning: re.compile(rf"\b(?:{any_of('hints', meaning)})\b") for meaning in hinted},
        symbols={
            symbol: meaning
            for language in languages
            for meaning, symbols in language.get("symbols", {}).items()
            for symbol in symbols
        },
    )
