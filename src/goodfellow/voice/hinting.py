"""Leaning Whisper toward the phrases that are likely to be said, without putting them in anyone's mouth."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

from rapidfuzz import fuzz, process

MAX_PROMPT_TOKENS = 200
"""Whisper reads at most 223 before it writes."""
MAX_RESCORED = 3
"""Each costs a pass of the decoder."""
_LEAST_LIKENESS, _LEAST_LIKENESS_OF_REST = 70, 55
_LEAST_LIKENESS_OF_TRANSCRIPTS = 40
_MOST_GROWTH = 1.25
_SHORTEST_SOUND = 4
_MAX_STRETCH_UNITS = 12
# How much less likely than the transcript, as a logarithm, a wording with the phrase in it may be.
_ALLOWANCE = 2.0
# Korean is spaced anyhow and joins particles to its nouns, so a name may begin or end at any syllable.
_UNIT = re.compile(r"[가-힣]|[^\W_가-힣]+(?:['’][a-z]+)?")


class Prompt(NamedTuple):
    text: str
    has_every_word: bool


class Scorer(Protocol):
    def __call__(self, words: str, *, hint: str) -> float:
        """The log of the chance that the sound holds these words, to a model that has just read the hint."""


class _NearMiss(NamedTuple):
    likeness: float
    start: int
    end: int
    phrase: str


def prompt_from(phrases: Sequence[str], count_tokens: Callable[[str], int]) -> Prompt:
    """As many as fit: first those that bring a new word, then those that are a new pair of known words."""
    words: set[str] = set()
    pairs: set[tuple[str, str]] = set()
    needed, helpful = [], []
    for phrase in phrases:
        own = phrase.casefold().split()
        if not words.issuperset(own):
            needed.append(phrase)
        elif len(own) == 2 and not pairs.issuperset(pairwise(own)):
            helpful.append(phrase)
        words.update(own)
        pairs.update(pairwise(own))
    chosen, room = set(), MAX_PROMPT_TOKENS
    for phrase in needed + helpful:
        if (room := room - count_tokens(phrase) - 1) < 0:
            break
        chosen.add(phrase)
    text = _listed([phrase for phrase in phrases if phrase in chosen])
    return Prompt(f"{text}." if text else "", chosen.issuperset(needed))


def likest_first(phrases: Sequence[str], text: str) -> list[str]:
    """By how much each sounds like some part of a first transcript."""
    heard = _sound(text)

    def likeness(phrase: str) -> float:
        # A short name is like something in any sentence.
        sound = _sound(phrase)
        return fuzz.partial_ratio(sound, heard) * len(sound) / (len(sound) + 1)

    return sorted(phrases, key=likeness, reverse=True)


def could_stand_for(prompted: str, plain: str) -> bool:
    """Whether a prompted transcript is another spelling of the same speech, with nothing added."""
    one, other = _sound(prompted), _sound(plain)
    return fuzz.ratio(one, other) >= _LEAST_LIKENESS_OF_TRANSCRIPTS and len(one) <= _MOST_GROWTH * (len(other) + 3)


def with_phrases(text: str, phrases: Sequence[str], log_chance: Scorer) -> str:
    """The text with a phrase in place of each stretch that is nearly it, where the sound bears that out."""
    misses: list[_NearMiss] = []
    for miss in sorted(_near_misses(text, phrases), reverse=True):
        if len(misses) < MAX_RESCORED and all(miss.end <= other.start or other.end <= miss.start for other in misses):
            misses.append(miss)
    hint = _listed([miss.phrase for miss in misses])
    chance = log_chance(text, hint=hint) if misses else 0
    # From the end, so that the places of the others stay true.
    for miss in sorted(misses, key=lambda miss: -miss.start):
        mended = text[: miss.start] + _cased(miss.phrase, text[miss.start]) + text[miss.end :]
        if (mended_chance := log_chance(mended, hint=hint)) + _ALLOWANCE >= chance:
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
        if text[start - 1 : start].isalnum():
            continue
        touched = [span for span in right if span[0] < end and start < span[1]]
        if any(first < start or end < last or (first, last) == (start, end) for first, last in touched):
            continue
        for sound, likeness, _ in process.extract(heard, sounds, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS):
            if not _is_another_name(heard, sound) and _rest_is_alike(heard, sound, [stretches[at] for at in touched]):
                yield _NearMiss(likeness, start, end, by_sound[sound])


def _is_another_name(heard: str, sound: str) -> bool:
    """With another number, or a part more or less, as 치즈와퍼 is to 와퍼. An English ending is no such part."""
    if re.findall("[0-9]+", heard) != re.findall("[0-9]+", sound):
        return True
    return heard in sound or (sound in heard and not re.fullmatch("[a-z]{1,2}", heard.removeprefix(sound)))


def _rest_is_alike(heard: str, sound: str, heard_right: list[str]) -> bool:
    """What was heard right stays, and is no evidence for what stands beside it."""
    if not all(part in sound for part in heard_right):
        return False
    kept = max(heard_right, key=len, default="")
    return fuzz.ratio(heard.replace(kept, ""), sound.replace(kept, "")) >= _LEAST_LIKENESS_OF_REST


def _listed(phrases: list[str]) -> str:
    """After a Korean list with commas, Whisper puts one after every other word and may go on with the list."""
    return (" " if re.search("[가-힣]", "".join(phrases)) else ", ").join(phrases)


def _cased(phrase: str, first_letter: str) -> str:
    return phrase.capitalize() if first_letter.isupper() else phrase.lower()


def _sound(text: str) -> str:
    """Its letters, with each Korean syllable taken apart."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", text.casefold())))
