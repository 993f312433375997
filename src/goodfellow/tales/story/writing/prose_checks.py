"""Telling a small model's good sentence from one that rambles, repeats or wanders off."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from goodfellow.tales.text.english import five_word_phrases, syllables
from goodfellow.tales.text.topic_words import content_words, singular_words

_PLAIN = re.compile(r"[A-Za-z][A-Za-z ,'-]*[.!]?")
# These begin a plot of the model's own, or speak to the child, or do not belong in a happy moment.
_ASTRAY = re.compile(
    r"\b(?:but|however|until|although|though|because|suddenly|one day|even|never|not|didn't|couldn't|wasn't|said|asked"
    r"|i|you|your|we|our|is|are|will|story|lesson|learned|realized|soul|magical|hunt\w*|prey|fight\w*|fought|battle\w*"
    r"|eat\w*|ate|hot|sizzl\w*|burn\w*|danger\w*|scar(?:y|ed)|afraid|fear\w*|sad|cr(?:y|ied)|alone|lonely|party)\b",
    re.IGNORECASE,
)
_OTHER_PRONOUNS = {"she": {"he", "him", "his", "himself"}, "he": {"she", "her", "hers", "herself"}}
_UNFINISHED = re.compile(r"\b(?:a|an|the|and|or|to|of|in|on|with|for|it|them|one|his|her|very|big|shiny|beautiful)$")
_SPEECH = re.compile(r'“[^”]*”|"[^"]*"')
_ORDER_TO_MOVE = re.compile(
    r"(?:^|[.!?:] |\b(?:now|let's|can you|will you|you must|time to),? )(?:quick, |please |everybody,? |try to )?"
    r"(?:do an?|do some|jump|hop|leap|run|climb|spin|roll|flip|stand|lie|crawl|kick|throw|swing|stomp|dance|bend|squat"
    r"|twirl|march|balance|stretch|lift|hold|touch|grab|dive|bounce|skip)\b",
    re.IGNORECASE,
)
_FEWEST_NEW_WORDS = 2
_LEAST_FRESH_SHARE = 0.8


@dataclass(frozen=True)
class ProseChecker:
    topic: str
    hero: str
    pronoun: str
    age: int

    def sentence_flaw(self, words: str, so_far: str, shun: Sequence[str] = ()) -> str | None:
        """What is wrong with the words that the model added to finish a sentence."""
        if not 3 <= len(words.split()) <= 13 + self.age:
            return "too short or too long"
        if len(content_words(words) - content_words(so_far)) < _FEWEST_NEW_WORDS:
            return "says nothing new"
        if words.count(",") > 2 or words.split().count("and") > 2:
            return "rambles"
        return self._flaw(words, shun)

    def phrase_flaw(self, words: str, most_words: int, shun: Sequence[str] = ()) -> str | None:
        if not 1 <= len(words.split()) <= most_words or _UNFINISHED.search(words):
            return "not a whole phrase"
        return self._flaw(words, [self.hero, *shun])

    def _flaw(self, text: str, shun: Sequence[str]) -> str | None:
        words, given = re.findall(r"[A-Za-z]+", text), set(singular_words(f"{self.topic} {self.hero}"))
        own = [word for word in words if not given.issuperset(singular_words(word))]
        counts = Counter(singular_words(text))
        flaws = {
            "not plain prose": not _PLAIN.fullmatch(text),
            "goes astray": _ASTRAY.search(text)
            or any(word in counts for name in shun for word in singular_words(name)),
            "repeats itself": any(counts[word] > 1 for word in content_words(text)),
            "changes the hero's pronoun": _OTHER_PRONOUNS[self.pronoun] & set(words),
            "brings in a name": any(word[0].isupper() for word in own),
            "has a hard word": any(syllables(word) > 4 + self.age // 8 for word in own),
        }
        return next((flaw for flaw, found in flaws.items() if found), None)


def tells_child_to_move(passage: str) -> bool:
    """What characters say to each other does not count."""
    return bool(_ORDER_TO_MOVE.search(_SPEECH.sub(".", passage)))


def repeats_itself(story: str) -> bool:
    """Whether it is more than a refrain that comes round again."""
    phrases = five_word_phrases(story)
    return len(set(phrases)) < _LEAST_FRESH_SHARE * len(phrases)
