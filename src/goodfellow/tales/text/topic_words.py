"""Finding names in a topic by their exact words, whatever the case, accents or plural."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

Name = tuple[str, ...]

_CLAUSE_WORDS = "who that which with and in on at to from under is are was has have goes go gets when where but for"
_SETTING_WORDS = "adventure birthday city day garden house kingdom land party school shop town world"
_OTHER_SMALL_WORDS = (
    "a an the of or my our your his her their its it i me we you he she they them this there some any all very "
    "about story tale tell please want like love can cannot could would will do does did not no be been were had "
    "by as so if up out one thing stuff something anything really called named"
)
_IRREGULAR = {
    "buses": "bus", "cacti": "cactus", "children": "child", "elves": "elf", "feet": "foot", "geese": "goose",
    "leaves": "leaf", "men": "man", "mice": "mouse", "octopuses": "octopus", "teeth": "tooth", "wolves": "wolf",
}  # fmt: skip
_ENDINGS = ((r"(?<=..)ies?$", "y"), (r"(?<=ch|sh|ss)es$|(?<=x)es$|(?<=o)es?$", ""), (r"(?<=.[^su])s$", ""))


@lru_cache(maxsize=8192)
def _singular(word: str) -> str:
    """The same for a word and its plural, though not always a word itself."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    for ending, replacement in _ENDINGS:
        if (shorter := re.sub(ending, replacement, word)) != word:
            return shorter
    return word


def singular_words(text: str) -> Name:
    letters = "".join(mark for mark in unicodedata.normalize("NFKD", text) if not unicodedata.combining(mark))
    return tuple(map(_singular, re.findall(r"[^\W_]+", re.sub(r"['’](?:s|t)\b", "", letters.casefold()))))


_CLAUSE_STARTS = frozenset(singular_words(_CLAUSE_WORDS))
_SETTINGS = frozenset(singular_words(_SETTING_WORDS))
_SMALL = _CLAUSE_STARTS | frozenset(singular_words(_OTHER_SMALL_WORDS))


def content_words(text: str) -> set[str]:
    """Those that say what a text is about."""
    return set(singular_words(text)) - _SMALL


class TopicWords:
    def __init__(self, topic: str) -> None:
        self._words = singular_words(topic)
        self._head = self._find_head()

    def strength(self, names: Iterable[Name]) -> float:
        """From 0, if no name is in the topic, to 1 if one of several words names what it is chiefly about."""
        return max(
            (
                self._weigh(start, len(name))
                for name in names
                for start in range(len(self._words))
                if name and self._words[start : start + len(name)] == name
            ),
            default=0.0,
        )

    def _weigh(self, start: int, length: int) -> float:
        place = 0.8 if start <= self._head < start + length else 0.5
        return place + (0.2 if length > 1 else 0.0)

    def _find_head(self) -> int:
        """The last word of the first phrase: "dragon" in "a baby dragon who hates baths"."""
        head = -1
        for at, word in enumerate(self._words):
            if word in _CLAUSE_STARTS and head >= 0:
                break
            # "A wizard school" is about wizards more than school.
            if word not in _SMALL and (head < 0 or word not in _SETTINGS):
                head = at
        return head
