"""Finding expected answers in a transcript. They are matched by sound, since a child's words are often misspelt."""

import re
import unicodedata
from collections.abc import Sequence

from rapidfuzz import fuzz

_ALIKE = 80
_SHORTEST_LOOSE_MATCH = 5
_PLAIN_WORD = re.compile(
    r"an?|and|at|be|did|do|for|go|her|hi[ms]|i[nst]?|lets?|m[ey]|o[fn]|our|them?|to|u[ps]|we|with|you"
)
_PLACES = (("first", "one", "1"), ("second", "two", "2"), ("third", "three", "3"), ("fourth", "four", "4"))
_AROUND_A_PLACE = frozenset({"the", "number", "please", "i", "want", "pick", "choose"})
_REFUSED = re.compile(r"\b(?:not|don'?t|do not)(?: (?:want|like|to|the|a|an))* [\w']+", re.IGNORECASE)
_SPELLINGS = (
    (r"^(?:kn|gn)", "n"),
    (r"^wr", "r"),
    (r"^wh", "w"),
    (r"dge?|ge$", "j"),
    (r"(?<=[^aeiou])(?:le|[aeu]l)$", "l"),
    (r"(?<=\w\w[^aeiou])e$|(?<=[aeiou][^aeiou])e$|gh", ""),
    (r"ph", "f"),
    (r"t?ch|sh", "S"),
    (r"c(?=[eiy])|z", "s"),
    (r"ck|c|q", "k"),
    (r"x", "ks"),
    (r"ee|ea|ie|(?<=\w)y", "i"),
    (r"oo|ew|ue", "u"),
    (r"oa|ow$", "o"),
    (r"(.)\1+", r"\1"),
)


def words_of(text: str) -> list[str]:
    plain = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return re.findall(r"[^\W_]+", re.sub("['’]", "", plain.casefold()))


def answers_in(transcript: str, expected: Sequence[str]) -> list[str]:
    """Those that were said, whole or by a word that no other has."""
    heard = [_sound(word) for word in words_of(_REFUSED.sub(" ", transcript.replace("’", "'")))]
    whole = [answer for answer in expected if _holds(heard, "".join(map(_sound, words_of(answer))))]
    own_words = {answer: _own_words(answer, expected) for answer in expected}
    by_word = [answer for answer in expected if any(_holds(heard, _sound(word)) for word in own_words[answer])]
    # Options that differ by a letter all sound nearly right as a whole.
    return [answer for answer in whole if answer in by_word or not own_words[answer]] or whole or by_word


def place_in(transcript: str, options: Sequence[str]) -> list[str]:
    """The option that is named by its place, as in "the second one"."""
    words = [word for word in words_of(transcript) if word not in _AROUND_A_PLACE]
    if words[1:] not in ([], ["one"]) or not words:
        return []
    if words[0] == "last":
        return list(options[-1:])
    return [option for option, names in zip(options, _PLACES, strict=False) if words[0] in names]


def _own_words(answer: str, expected: Sequence[str]) -> set[str]:
    others = {word for other in expected if other != answer for word in words_of(other)}
    return {word for word in words_of(answer) if word not in others and not _PLAIN_WORD.fullmatch(word)}


def _holds(heard: Sequence[str], sound: str) -> bool:
    """One word may be heard as several, and several as one."""
    runs = ("".join(heard[start : start + length]) for start in range(len(heard)) for length in range(1, 6))
    if len(sound) < _SHORTEST_LOOSE_MATCH:
        return any(run in (sound, f"{sound}s", f"{sound}ing") for run in runs)
    return any(fuzz.ratio(run, sound) >= _ALIKE for run in runs)


def _sound(word: str) -> str:
    for spelling, sound in _SPELLINGS:
        word = re.sub(spelling, sound, word)
    return word
