"""Correcting a child's spelling, so that the classifier knows the words."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

_SHORTEST_TO_MEND = 3
# One wrong letter in a shorter word could have been almost anything.
_SHORTEST_WITH_A_SLIP = 5
_LEAST_LIKENESS = 60
_SOUNDS = (
    ("^kn", "n"),
    ("^wr", "r"),
    ("wh", "w"),
    ("ph", "f"),
    ("(?<=.)gh", ""),
    ("mb$", "m"),
    ("t?ch", "C"),
    ("c(?=[eiy])|z", "s"),
    ("[cq]", "k"),
    ("x", "ks"),
    (r"(.)\1+", r"\1"),
    ("(?<=.)[aeiouy]", ""),
    ("^[aeiou]", "a"),
)


class Speller:
    def __init__(self, vocabulary: Sequence[str], is_word: Callable[[str], bool]) -> None:
        """Mends towards `vocabulary`, whose commonest words come first. It leaves alone whatever `is_word`."""
        self._ranks = {word: rank for rank, word in enumerate(vocabulary)}
        self._is_word = is_word
        self._by_sound: dict[str, list[str]] = defaultdict(list)
        for word in vocabulary:
            self._by_sound[_sound(word)].append(word)

    def mend(self, words: str) -> str:
        return " ".join(map(self._mend, words.split()))

    def _mend(self, word: str) -> str:
        if len(word) < _SHORTEST_TO_MEND or not word.isalpha() or word in self._ranks or self._is_word(word):
            return word
        guesses = [
            guess for guess in self._by_sound.get(_sound(word), ()) if fuzz.ratio(word, guess) >= _LEAST_LIKENESS
        ]
        if not guesses and len(word) >= _SHORTEST_WITH_A_SLIP:
            slips = process.extract_iter(word, self._ranks.keys(), scorer=OSA.distance, score_cutoff=1)
            guesses = [guess for guess, _, _ in slips if guess[0] == word[0]]
        return min(guesses, key=lambda guess: (OSA.distance(word, guess), self._ranks[guess]), default=word)


def _sound(word: str) -> str:
    for spelling, sound in _SOUNDS:
        word = re.sub(spelling, sound, word)
    return word
