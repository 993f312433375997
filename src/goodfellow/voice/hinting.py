"""Leaning Whisper toward the phrases that are likely to be said, without putting them in anyone's mouth."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import fuzz, process

MAX_PROMPT_TOKENS = 200
"""Whisper reads at most 223 before it writes."""
MAX_RESCORED = 3
"""Each costs a pass of the decoder."""
_LEAST_LIKENESS = 70
_SHORTEST_SOUND = 4
_MAX_STRETCH_UNITS = 12
# How much less likely than the transcript, as a logarithm, a wording with the phrase in it may be.
_ALLOWANCE = 4.0
# Korean is spaced anyhow and joins particles to its nouns, so a name may begin or end at any syllable.
_UNIT = re.compile(r"[가-힣]|[^\W_가-힣]+(?:['’][a-z]+)?")


class Prompt(NamedTuple):
    text: str
    has_every_word: bool


class _NearMiss(NamedTuple):
    likeness: float
    start: int
    end: int
    phrase: str


def prompt_from(phrases: Sequence[str], count_tokens: Callable[[str], int]) -> Prompt:
    """As many as fit: first those that bring a new word, then those that put known words together in a new way."""
    words: set[str] = set()
    pairs: set[tuple[str, str]] = set()
    needed, helpful = [], []
    for phrase in phrases:
        own = phrase.casefold().split()
        if not words.issuperset(own):
            needed.append(phrase)
        elif not pairs.issuperset(pairwise(own)):
            helpful.append(phrase)
        words.update(own)
        pairs.update(pairwise(own))
    chosen, room = set(), MAX_PROMPT_TOKENS
    for phrase in needed + helpful:
        if (room := room - count_tokens(phrase) - 1) < 0:
            break
        chosen.add(phrase)
    text = ", ".join(phrase for phrase in phrases if phrase in chosen)
    return Prompt(f"{text}." if text else "", chosen.issuperset(needed))


def likest_first(phrases: Sequence[str], text: str) -> list[str]:
    """By how much each sounds like some part of a first transcript."""
    heard = _sound(text)

    def likeness(phrase: str) -> float:
        # A short name is like something in any sentence.
        sound = _sound(phrase)
        return fuzz.partial_ratio(sound, heard) * len(sound) / (len(sound) + 1)

    return sorted(phrases, key=likeness, reverse=True)


def with_phrases(text: str, phrases: Sequence[str], log_chance: Callable[[str], float]) -> str:
    """The text with a phrase in place of each stretch that is nearly it, where the sound bears that out."""
    misses: list[_NearMiss] = []
    for miss in sorted(_near_misses(text, phrases), reverse=True):
        if len(misses) < MAX_RESCORED and all(miss.end <= other.start or other.end <= miss.start for other in misses):
            misses.append(miss)
    chance = log_chance(text) if misses else 0
    # From the end, so that the places of the others stay true.
    for miss in sorted(misses, key=lambda miss: -miss.start):
        mended = text[: miss.start] + _cased(miss.phrase, text[miss.start]) + text[miss.end :]
        if (mended_chance := log_chance(mended)) + _ALLOWANCE >= chance:
            text, chance = mended, mended_chance
    return text


def _near_misses(text: str, phrases: Sequence[str]) -> Iterator[_NearMiss]:
    by_sound = {_sound(phrase): phrase for phrase in phrases}
    units = [unit.span() for unit in _UNIT.finditer(text)]
    spans = [(start, end) for at, (start, _) in enumerate(units) for _, end in units[at : at + _MAX_STRETCH_UNITS]]
    stretches = {span: _sound(text[slice(*span)]) for span in spans}
    right = [span for span, sound in stretches.items() if sound in by_sound or sound.removesuffix("s") in by_sound]
    sounds = [sound for sound in by_sound if len(sound) >= _SHORTEST_SOUND]
    for (start, end), heard in stretches.items():
        touched = [span for span in right if span[0] < end and start < span[1]]
        if any(first < start or end < last or (first, last) == (start, end) for first, last in touched):
            continue
        for sound, likeness, _ in process.extract(heard, sounds, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS):
            # What was heard right stays, and a name that only lacks a part or has one more is another name.
            if sound not in heard and heard not in sound and all(stretches[span] in sound for span in touched):
                yield _NearMiss(likeness, start, end, by_sound[sound])


def _cased(phrase: str, first_letter: str) -> str:
    return phrase.capitalize() if first_letter.isupper() else phrase.lower()


def _sound(text: str) -> str:
    """Its letters, with each Korean syllable taken apart."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", text.casefold())))
