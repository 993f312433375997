"""Hearing an answer that is one of a few, by scoring each against the sound.

Written down freely, a child's "zebra" may come out as "sepora". Asked whether that was "zebra", the model knows.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from rapidfuzz import fuzz

from goodfellow.voice.ports import Samples, Transcriber

MAX_SCORED = 3
"""Each costs a pass of the decoder, so only the likest are scored."""
_MAX_WORDS_MISHEARD_WHOLE = 2
_LEAST_LIKENESS_AMONG_WORDS = 0.3
_SHORTEST_KEY_WORD = 4
# A score is the log of the words' chance, plus this much if they are spelt just as the transcript is.
_LIKENESS_WEIGHT = 12.0
_LEAST_ANSWER_SCORE = 4.0
# Commands are always listened for, and a false one stops the story.
_LEAST_COMMAND_SCORE = 6.0
_ARTICLES = ("a", "an", "the")
# English spelling, rewritten in order until only what a young or foreign speaker nearly always keeps is left.
_OUTLINE = (
    (r"(?<=[^aeiou])e\b|gh", ""),
    (r"ph|v", "f"),
    (r"t?ch|[st]h|c(?=[eiy])|[zj]", "s"),
    (r"[cqg]", "k"),
    (r"x", "ks"),
    (r"b", "p"),
    (r"d", "t"),
    (r"m", "n"),
    (r"[eiouyw]", "a"),
    (r"[\Wh]", ""),
    (r"(.)\1+", r"\1"),
)
_WORD = re.compile(r"\w+(?:['’]\w+)*")


class Heard(NamedTuple):
    text: str
    """Written down with nothing expected. This is what a safety check must read."""
    meant: str
    """The same, but with an answer or command in place of the words that it was misheard as."""


class Listener(Transcriber, Protocol):
    async def hear(self, samples: Samples, answers: Sequence[str] = (), commands: Sequence[str] = ()) -> Heard:
        """One turn in English. An answer may come among other words, and a command only alone."""


class Scorer(Protocol):
    def __call__(self, words: str, *, after: str, hint: str) -> float:
        """The log of the chance that the sound goes on with these words after those."""


class _Guess(NamedTuple):
    """That the transcript's characters from `start` to `end` were really these words."""

    likeness: float
    words: str
    start: int
    end: int
    least_score: float


def respelt(text: str, answers: Sequence[str], commands: Sequence[str], log_chance: Scorer) -> str:
    """The text with at most one stretch replaced by what was expected, if the sound bears that out."""
    telling = _telling_words(answers)
    guesses = sorted(_guesses(text, telling, commands), reverse=True)
    key_words = {word for words in telling for word in words if len(word) >= _SHORTEST_KEY_WORD}
    if not guesses or guesses[0].likeness == 1 or key_words.intersection(_WORD.findall(text.lower())):
        return text

    def margin(guess: _Guess) -> float:
        if _WORD.search(before := text[: guess.start]):
            chance = log_chance(guess.words, after=before, hint=guess.words)
        else:
            chance = log_chance(guess.words.capitalize(), after="", hint=f"{guess.words.capitalize()}.")
        return chance + _LIKENESS_WEIGHT * guess.likeness - guess.least_score

    # No chance is above one, so a guess that is too unlike need not be scored.
    hopeful = [guess for guess in guesses if _LIKENESS_WEIGHT * guess.likeness >= guess.least_score]
    best_margin, best = max(((margin(guess), guess) for guess in hopeful[:MAX_SCORED]), default=(-1, guesses[0]))
    return f"{text[: best.start]}{best.words}{text[best.end :]}" if best_margin >= 0 else text


def _guesses(text: str, telling: list[list[str]], commands: Sequence[str]) -> Iterator[_Guess]:
    if not (heard := [word.span() for word in _WORD.finditer(text)]):
        return
    whole = (heard[0][0], heard[-1][1])

    def guess(words: str, span: tuple[int, int], least_score: float) -> _Guess:
        return _Guess(_likeness(words, text[slice(*span)]), words, *span, least_score)

    for words in _wordings(telling):
        longest = len(words.split()) + 2
        spans = ((start, end) for at, (start, _) in enumerate(heard) for _, end in heard[at : at + longest])
        likest = max(guess(words, span, _LEAST_ANSWER_SCORE) for span in spans)
        if likest.likeness >= _LEAST_LIKENESS_AMONG_WORDS:
            yield likest
        elif len(heard) <= _MAX_WORDS_MISHEARD_WHOLE:
            yield guess(words, whole, _LEAST_ANSWER_SCORE)
    for words in filter(_letters, commands):
        if len(heard) <= len(words.split()) + 1:
            yield guess(words, whole, _LEAST_COMMAND_SCORE)


def _telling_words(answers: Sequence[str]) -> list[list[str]]:
    """Each answer without the words at its ends that say nothing about which one was meant."""
    worded = [words for answer in dict.fromkeys(map(str.lower, answers)) if (words := _WORD.findall(answer))]
    holders = Counter(word for words in worded for word in set(words))
    telling = []
    for words in worded:
        own = [at for at, word in enumerate(words) if holders[word] == 1 and word not in _ARTICLES]
        telling.append(words[own[0] : own[-1] + 1] if own else words)
    return telling


def _wordings(telling: list[list[str]]) -> Iterator[str]:
    """Offered "The glass roof", a child may well say "roof"."""
    for words in telling:
        yield " ".join(words)
        if len(words) > 1 and len(words[-1]) >= _SHORTEST_KEY_WORD:
            yield words[-1]


def _likeness(one: str, other: str) -> float:
    """From 0 to 1, by spelling and by sound alike: "jents" has few of the letters of "jazz", but much of its shape."""
    return (fuzz.ratio(_letters(one), _letters(other)) + fuzz.ratio(_outline(one), _outline(other))) / 200


@lru_cache(maxsize=1024)
def _outline(text: str) -> str:
    text = text.casefold()
    for spelling, sound in _OUTLINE:
        text = re.sub(spelling, sound, text)
    return text


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
