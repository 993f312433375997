"""Fitting a child's answer into the sentences of a story."""

import re
from dataclasses import dataclass
from typing import Literal

from goodfellow.tales.story.writing.english import as_title, capitalised, said_back, with_article
from goodfellow.tales.studio.reading.lexicon import Term, lexicon

Wanted = Literal["someone", "somewhere", "something"]

_STAND_INS: dict[Wanted, str] = {
    "someone": "someone very special",
    "somewhere": "a faraway place",
    "something": "something wonderful",
}
_MAX_WORDS_IN_A_PHRASE, _MAX_WORDS_SAID_BACK = 9, 12
_ARTICLE = r"(?:an?|the|my|our|some)"
_LEAD_IN = re.compile(
    r"^(?:(?:um+|uh+|er+m?|hm+|oh|ooh|well|yes|yeah|ok|okay|and|so|maybe|please|puck|probably|like|i know|i think"
    r"|(?:i|we) (?:want|would like|like|love|choose|pick)|i'd like|how about|what about|let's(?: have| do)?"
    r"|(?:(?:can|could|should) )?(?:it|he|she|they|we|him|her|them|(?:the|our) hero)(?:'s|'re|'ll)?"
    r"(?: (?:should|could|can|will|must|is|was|are|were|needs?))?"
    r"|(?:be|go|goes|fly|ride|bring|take|make|use|visit|have|get|find|found|try)(?= (?:to|on|in|an?|the|some)\b)"
    r"|be|to|on|in|into|at|with)\b[ ,.!]*)+",
    re.IGNORECASE,
)
_TAKEN_BACK = re.compile(
    r"^.*[,.] (?:no|i mean|actually)\b[ ,]*(?:wait\b[ ,]*)?|\bnot (?:an?|the) \w+[ ,]*(?:but )?", re.I
)
_NAMING = re.compile(r",? (?:(?:who is|who's|that's) )?(?:called|named) (\w{2,20})\b", re.IGNORECASE)
_NAME_LAST = re.compile(r"([Mm]y [a-z ]+?),? ([A-Z]\w{1,19})")
_NAME_FIRST = re.compile(r"([A-Z]\w{1,19})(?:, (?=an? )| (?=the ))(.+)")
_ONLY_A_NAME = re.compile(r"(?:(?:Mrs?|Ms|Dr)\.? )?[A-Z][\w'-]+(?: [A-Z][\w'-]+){0,2}")
_CLAUSE = re.compile(r" (?=(?:who|that|which|with|where)\b)|$")
_SENTENCE_WORD = re.compile(
    r"\b(?:i|you|we|he|she|it|they|is|are|was|were|am|has|have|had|do|does|did|can|will|would|should|not|no|because"
    r"|likes?|loves?|wants?|went|goes|go)\b|n't\b|[.!?]",
    re.IGNORECASE,
)
_CHILD = re.compile(r"me|myself|i am|i do", re.IGNORECASE)


@dataclass(frozen=True)
class Idea:
    phrase: str
    """As Puck would say it in mid-sentence: "a purple elephant", "your dog", "London"."""
    name: str = ""
    """What the child called it."""
    echo: str = ""
    """The answer said back, if the phrase had to be made up."""
    is_whole: bool = True
    """Whether the phrase holds all that the child said."""

    def introduced_as(self, name: str) -> str:
        if self.phrase == name:
            return name
        at = _CLAUSE.search(self.phrase)
        assert at
        head, rest = self.phrase[: at.start()], self.phrase[at.start() :]
        if _is_plural(head):
            return f"{self.phrase}, and one was called {name}"
        # The child, or the child's own cat, has a name already.
        if not self.name and re.search(r"\byour?\b", head):
            return f"{self.phrase}, whose story name was {name}"
        return f"{head} called {name}{rest}"


def idea_in(answer: str, wanted: Wanted) -> Idea:
    # A dollar sign would be taken for one of the story's own slots.
    plain = " ".join(re.sub(r"[^\w ,.!?'-]", " ", answer.replace("’", "'")).split())
    plain = plain.lower() if plain.isupper() else plain
    meant = re.sub(r"[ ,]+please$", "", _TAKEN_BACK.sub("", plain).strip(" ,.!?"), flags=re.IGNORECASE)
    words = _LEAD_IN.sub("", meant)
    if _CHILD.fullmatch(words) and wanted == "someone":
        return Idea("a child just like you")
    words, name = _parted_from_name(words) if wanted == "someone" else (words, "")
    if phrase := _as_phrase(words, wanted):
        is_a_name = wanted == "someone" and _ONLY_A_NAME.fullmatch(phrase)
        return Idea(phrase, phrase if is_a_name else name)
    if phrase := _last_known_thing(words, wanted):
        return Idea(phrase, name, is_whole=False)
    short = 0 < len(meant.split()) <= _MAX_WORDS_SAID_BACK and not re.search(r"[.!?]", meant)
    return Idea(_STAND_INS[wanted], name, f"{capitalised(said_back(meant))}!" if short else "", is_whole=False)


def _parted_from_name(words: str) -> tuple[str, str]:
    if naming := _NAMING.search(words):
        return _NAMING.sub("", words, count=1), as_title(naming[1])
    if both := _NAME_LAST.fullmatch(words):
        return both[1], both[2]
    if (both := _NAME_FIRST.fullmatch(words)) and not _terms(both[1])[0].among("function", "prepositions"):
        return with_article(re.sub(rf"^{_ARTICLE} ", "", both[2])), both[1]
    return words, ""


def _as_phrase(words: str, wanted: Wanted) -> str | None:
    """The words, if they name one thing and no more."""
    head = _CLAUSE.split(words, maxsplit=1)[0]
    terms = _terms(head)
    if (
        not terms
        or len(words.split()) > _MAX_WORDS_IN_A_PHRASE
        or _SENTENCE_WORD.search(re.sub(r"^\w\w\w?\.", "", head))
    ):
        return None
    # A recogniser gives the first word a capital, whatever it is.
    lowered = said_back(words[0].lower() + words[1:])
    if re.match(rf"{_ARTICLE} ", words, re.IGNORECASE):
        return lowered
    if _ONLY_A_NAME.fullmatch(words) and (not words[1:].islower() or not terms[0].shown or _is_family(terms[0])):
        return words
    if _is_family(terms[0]) or re.match(r"\w+'s ", words):
        return capitalised(words)
    if wanted == "somewhere" and terms[0].text.split()[0] in ("under", "behind", "inside", "above", "up", "over"):
        return f"a place {lowered}"
    if any(term.among("determiners", "prepositions") for term in terms):
        return None
    if not terms[-1].shown:
        return lowered if len(head.split()) <= 2 and wanted == "something" else None
    if terms[-1].plural or "count" in terms[0].means or terms[-1].text in ("space", "outer space", "mars"):
        return lowered
    return f"the {lowered}" if wanted == "somewhere" else with_article(lowered)


def _last_known_thing(words: str, wanted: Wanted) -> str | None:
    """Out of a whole sentence, as "a red car" is in "yesterday I saw a red car"."""
    kinds = ("setting",) if wanted == "somewhere" else ("thing",)
    terms = _terms(words)
    for at in reversed(range(len(terms))):
        if terms[at].doubtful or terms[at].means.keys().isdisjoint(kinds):
            continue
        start = at
        while start and (terms[start - 1].among("adjectives") or terms[start - 1].means.keys() & {"colour", "scale"}):
            start -= 1
        if any(term.among("denying", "doubting") for term in terms[max(0, start - 3) : start]):
            continue
        start -= bool(start) and terms[start - 1].text == "my"
        return _as_phrase(" ".join(term.text for term in terms[start : at + 1]), wanted)
    return None


def _is_family(term: Term) -> bool:
    return bool(re.fullmatch(r"m[ou]m(?:my)?|mama|dad(?:dy)?|papa|nana|gran(?:ny|d+\w\w)|santa", term.text))


def _is_plural(phrase: str) -> bool:
    return " and " in phrase or (not re.match(r"an? ", phrase) and _terms(phrase)[-1].plural)


def _terms(words: str) -> list[Term]:
    return [term for term in lexicon().terms(words, {}) if not term.mark]
