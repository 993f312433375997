"""A child's words for one thing, as they would stand in mid-sentence: "a fox", "cheese", "the beach", "London"."""

import re
from typing import Literal

from goodfellow.tales.studio.parsing.lexicon import Term, lexicon
from goodfellow.tales.text.english import as_title, capitalised, said_back, with_article

Wanted = Literal["someone", "somewhere", "something", "stuff"]
"""Stuff is what something is made of."""

NAME = r"(?:(?:Mrs?|Ms|Dr)\. )?[A-Z][\w'-]+(?: [A-Z][\w'-]+){0,3}"

_MAX_WORDS, _MAX_UNKNOWN_WORDS = 9, 3
_CLAUSE = re.compile(r" (?=(?:who|that|which|with|where)\b)")
_SENTENCE_WORD = re.compile(
    r"\b(?:i|you|we|he|she|it|they|him|them\w*|is|are|was|were|am|has|have|had|do|does|did|can|will|would|should|not"
    r"|no|let|(?:every|any|no)(?:one|body|thing|where)|likes|loves|wants?|went|goes|go)\b|n't\b|[.!?]",
    re.IGNORECASE,
)
DETERMINED = re.compile(r"(?:an?|the|my|y?our|some(?:where|thing)?|(?:lots|loads|tons)(?: and \w+)? of) ", re.I)
_OWNED = re.compile(r"^(?:his|her|its|their) ", re.IGNORECASE)
_FAMILY = re.compile(r"m[ou]m(?:my)?|mama|dad(?:dy)?|papa|nana|gran(?:ny|d+\w\w)|santa")
_UNCOUNTED = re.compile(
    r"bacon|bread|broccoli|butter|candy|cereal|cheese|chocolate|corn|cream|custard|dough|fire|food|fruit|fudge|glass"
    r"|glitter|gold|grass|gum|honey|ice|jam|jello|jelly|juice|lava|lego|lemonade|love|magic|meat|milk|money|mud|music"
    r"|oatmeal|paint|paper|pasta|popcorn|porridge|rain|rice|sand|silver|slime|snow|soup|spaghetti|sugar|sushi|tag|tea"
    r"|toast|treasure|water|wood|yogh?urt|\w\w\w\wing"
)
# A recogniser gives the first word a capital whatever it is, so one word alone does not show that it is a name.
_NAMED_PLACE = re.compile(
    r"mars|venus|mercury|jupiter|saturn|uranus|neptune|pluto|earth|africa|antarctica|\w{5,} ?land"
)
_COMMON_PLACE = re.compile(r"toilet|supermarket|shops?|store|mall|cinema|circus|fair|gym|hotel|office|bakery|cafe|dump")
_BARE_PLACE = re.compile(r"(?:outer )?space|school|nursery|bed|work|town")
_WHEREABOUTS = re.compile(
    r"(?:under\w*|behind|inside|outside|above|up|down|upstairs|downstairs|over|near|next|beside|through|across|far)\b"
)


def as_phrase(words: str, wanted: Wanted) -> str | None:
    """None unless the words name one thing and no more."""
    words = _OWNED.sub("", words)
    head = _CLAUSE.split(words, maxsplit=1)[0]
    terms = terms_of(head)
    if not terms or len(words.split()) > _MAX_WORDS or _SENTENCE_WORD.search(re.sub(r"^(?:Mrs?|Ms|Dr)\.", "", head)):
        return None
    lowered = said_back(words[0].lower() + words[1:])
    if DETERMINED.match(words):
        return lowered
    if _FAMILY.fullmatch(terms[0].text) or re.match(r"\w+'s\b", words):
        return capitalised(words)
    if re.fullmatch(NAME, words) and not words[1:].islower():
        return words
    if wanted == "somewhere" and (place := _as_a_place(lowered)):
        return place
    if any(term.among("determiners", "prepositions") or term.text == "me" for term in terms):
        return None
    if not terms[-1].shown and wanted in ("someone", "somewhere") and not _is_described(terms):
        return as_title(words) if " " not in words else None
    if not terms[-1].shown and len(head.split()) > _MAX_UNKNOWN_WORDS:
        return None
    return _with_any_article(lowered, terms, wanted)


def last_known_thing(words: str, wanted: Wanted) -> str | None:
    """Out of a whole sentence, as "a red car" is in "yesterday I saw a red car"."""
    kind = "setting" if wanted == "somewhere" else "thing"
    terms = terms_of(words)
    for at in reversed(range(len(terms))):
        if terms[at].doubtful or kind not in terms[at].means:
            continue
        start = at
        while start and _is_described(terms[start - 1 : at + 1]):
            start -= 1
        if any(term.among("denying", "doubting") for term in terms[max(0, start - 3) : start]):
            continue
        start -= bool(start) and terms[start - 1].text == "my"
        return as_phrase(" ".join(term.text for term in terms[start : at + 1]), wanted)
    return None


def is_plural(phrase: str) -> bool:
    if " and " in phrase:
        return True
    if re.match(r"an? ", phrase, re.IGNORECASE) or not (terms := terms_of(phrase)):
        return False
    return terms[-1].plural if terms[-1].shown else bool(re.search(r"[^su']s$", phrase))


def terms_of(words: str) -> list[Term]:
    return [term for term in lexicon().terms(words, {}) if not term.mark]


def _as_a_place(words: str) -> str | None:
    if _NAMED_PLACE.fullmatch(words):
        return as_title(words)
    if _COMMON_PLACE.fullmatch(words):
        return f"the {words}"
    if _BARE_PLACE.fullmatch(words):
        return words
    if _WHEREABOUTS.match(words):
        return f"a place {words}"
    if words in ("home", "back home"):
        return "a place called home"
    return f"a place for {words}" if re.fullmatch(r"[a-z]{4,}ing", words) else None


def _with_any_article(words: str, terms: list[Term], wanted: Wanted) -> str:
    head = _CLAUSE.split(words, maxsplit=1)[0]
    if "count" in terms[0].means:
        return words
    if wanted == "somewhere":
        return f"the {words}"
    is_uncounted = wanted == "stuff" or (wanted == "something" and _UNCOUNTED.fullmatch(head.split()[-1]))
    return words if is_uncounted or is_plural(head) else with_article(words)


def _is_described(terms: list[Term]) -> bool:
    return len(terms) > 1 and (
        terms[0].among("adjectives") or not terms[0].means.keys().isdisjoint(("colour", "scale"))
    )
