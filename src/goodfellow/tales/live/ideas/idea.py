"""Fitting a child's answer into the sentences of a story."""

import re
from dataclasses import dataclass, replace

from goodfellow.tales.live.ideas.cleaning import tidied, without_lead_in
from goodfellow.tales.live.ideas.phrases import (
    DETERMINED,
    NAME,
    Wanted,
    as_phrase,
    is_plural,
    last_known_thing,
    terms_of,
)
from goodfellow.tales.text.english import as_title, capitalised, said_back, with_article

_STAND_INS: dict[Wanted, str] = {
    "someone": "someone very special",
    "somewhere": "a faraway place",
    "something": "something wonderful",
    "stuff": "something wonderful",
}
_MAX_WORDS_SAID_BACK = 12
_NAMING = re.compile(
    r"(?i:(?:^|[,.!]? )(?:and )?(?:(?:(?:who|that|he|she|it)(?:'s| is) )?(?:called|named)"
    rf"|(?:his|her|its|their|my|the|whose) name(?:'s| is| was)) )({NAME}|\w{{2,20}}\b)"
)
_NAME_LAST = re.compile(r"([Mm]y [a-z ]+?),? ([A-Z]\w{1,19})")
_NAME_FIRST = re.compile(rf"({NAME})(?:, (?=(?:an?|the|your) )| (?=the ))(.+)")
_NAMES_ALONE = re.compile(rf"(?:[Tt]he )?({NAME})(?:,? (?:and|the) {NAME})*")
_AFTER_THE_HEAD = re.compile(r",? (?=(?:who|that|which|with|where|but|in|on|wearing)\b)|$")
_THE_CHILD = re.compile(r"(?:me|myself|i am|i do|(?:i'm|i am|.* be) the hero)(?:,? and (.+))?|(.+) and (?:me|i)", re.I)
_RIDDLE = re.compile(r"(?:(?:the|an?) (?:one|thing)|some(?:one|body|thing|where)) (?:that|who|which|where|with)\b")
_ABOUT_IT = re.compile(r"(?:he|she|it|they)\b(?P<being>'s|'re| (?:is|was|are|were|\w+ be)\b)?", re.IGNORECASE)
_PUCK = re.compile(r"you|(?:you,? )?puck", re.IGNORECASE)


@dataclass(frozen=True)
class Idea:
    phrase: str
    """As Puck would say it in mid-sentence: "a purple elephant", "your dog", "London"."""
    name: str = ""
    """What the child called it."""
    echo: str = ""
    """The answer said back, if the phrase had to be made up."""
    is_whole: bool = True
    """Whether the phrase holds all that the child meant."""
    is_vague: bool = False
    """Whether the answer only describes the idea, so that the phrase is a poor guess at it."""

    def introduced_as(self, name: str) -> str:
        if self._holds_its_name:
            return self.phrase
        head = _AFTER_THE_HEAD.split(self.phrase, maxsplit=1)[0]
        rest = self.phrase.removeprefix(head)
        if is_plural(head):
            return f"{self.phrase}, and one was called {name}"
        # The child, or the child's own cat, has a name already.
        if not self.name and re.search(r"\b(?:your?|me)\b", head):
            return f"{head}, whose story name was {name}{rest}"
        return f"{head} called {name}{rest}"

    def remembered_as(self, name: str) -> str:
        return self.phrase if self._holds_its_name else f"{name}, {self.phrase}"

    @property
    def _holds_its_name(self) -> bool:
        return bool(self.name) and f" {self.name} " in f" {self.phrase} ".replace(",", "")


def idea_in(answer: str, wanted: Wanted) -> Idea:
    meant = tidied(answer)
    if idea := _someone_in(meant) if wanted == "someone" else _thing_in(without_lead_in(meant), wanted):
        return replace(idea, is_vague=_only_describes(meant, idea))
    short = 0 < len(meant.split()) <= _MAX_WORDS_SAID_BACK and not re.search(r"[.!?]", meant)
    echo = f"{capitalised(said_back(meant))}!" if short else ""
    return Idea(_STAND_INS[wanted], echo=echo, is_whole=False, is_vague=True)


def _only_describes(meant: str, idea: Idea) -> bool:
    """The hero of "He eats bananas" is not bananas, and "It's soft and warm" names nothing."""
    if _RIDDLE.match(idea.phrase):
        return True
    if not (about_it := _ABOUT_IT.match(meant)) or (idea.name and idea.name in meant):
        return False
    rest = without_lead_in(meant)
    is_a_known_thing = about_it["being"] and any(term.shown for term in terms_of(rest)[-1:])
    return not (idea.is_whole and (DETERMINED.match(rest) or re.match(NAME, rest) or is_a_known_thing))


def _thing_in(words: str, wanted: Wanted) -> Idea | None:
    if phrase := as_phrase(words, wanted):
        return Idea(phrase)
    phrase = last_known_thing(words, wanted)
    return Idea(phrase, is_whole=False) if phrase else None


def _someone_in(meant: str) -> Idea | None:
    words = without_lead_in(meant)
    if child := _THE_CHILD.fullmatch(words) or _THE_CHILD.fullmatch(meant):
        company = as_phrase(child[1] or child[2] or "", "someone")
        return Idea(f"a child just like you, with {company}" if company else "a child just like you")
    if _PUCK.fullmatch(words):
        return Idea("a sprite just like me")
    if naming := _NAMING.search(words):
        return _called(as_title(naming[1]), _NAMING.sub("", words, count=1))
    if both := _NAME_LAST.fullmatch(words):
        return _called(both[2], both[1])
    # As in "Winnie the Pooh" and "Mummy and Daddy".
    if (name := _first_name_in(words)) and re.search(r" (?:and|the) ", words):
        return Idea(re.sub(r"^The ", "the ", words), name)
    if (both := _NAME_FIRST.fullmatch(words)) and not terms_of(both[1])[0].among("function", "prepositions"):
        return _called(both[1], both[2].removeprefix("the "))
    idea = _thing_in(words, "someone")
    return idea and replace(idea, name=_first_name_in(idea.phrase))


def _called(name: str, kind: str) -> Idea:
    idea = _thing_in(kind, "someone")
    # "Bob the builder" is a builder, and not somebody called Builder.
    if idea and _first_name_in(idea.phrase) and kind.islower():
        idea = Idea(with_article(kind))
    return replace(idea or Idea(name, is_whole=not kind), name=name)


def _first_name_in(phrase: str) -> str:
    """Empty unless the phrase is nothing but names."""
    names = _NAMES_ALONE.fullmatch(phrase)
    return names[1] if names else ""
