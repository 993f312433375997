"""What the labels on a menu mean: an item's name, a choice, a category."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from goodfellow.kiosk.order.language.lexicon import Atoms, core_of, family_of, kind_of, listed
from goodfellow.kiosk.order.language.scan import Vocabulary, scan, scan_name
from goodfellow.kiosk.order.language.similarity import are_alike
from goodfellow.kiosk.order.language.tokens import Token, Words, atoms_of, key_of, spell, trait_word
from goodfellow.kiosk.order.names import is_hangul, letters_of

Amount = Literal["", "more", "less", "little"]
AMOUNTS: dict[str, Amount] = {
    "more_next": "more",
    "more_last": "more",
    "again": "more",
    "less_next": "less",
    "less_last": "less",
    "little_next": "little",
    "little_last": "little",
}
_REFUSALS = ("without_next", "without_last")
_ADDITIONS = ("with", "added")
_MARKERS = frozenset({*AMOUNTS, *_REFUSALS, *_ADDITIONS, "count", "swap", "correction", "make"})
_TRIMMINGS = frozenset({"as", "particle", "ending", "wrapper", "pause", "verb", "topic"})
_BRACKETS = re.compile(r"[(\[{<【]([^)\]}>】]*)[)\]}>】]")
_PRICE = re.compile(r"\+\s*\D{0,2}[\d,.]+\s*원?\s*(?=$|[)\]])|[$₩€£₹]\s*[\d,.]+|\d[\d,]*\s*원(?!\w)")
_INCHES = re.compile(r"""(?<=\d)[ -]?(?:in\b\.?(?! ?\w)|["”]|′′|'')""", re.IGNORECASE)
_NUMBERING = re.compile(r"^\s*(\d{1,2})[.)]\s+")


@dataclass(frozen=True)
class Name:
    """One way to say a label."""

    key: str
    words: Words
    whole: bool = True
    """False when a remark in brackets has been left out."""

    @property
    def atoms(self) -> Atoms:
        return atoms_of(self.words)


@lru_cache(maxsize=8192)
def words_in(label: str) -> Words:
    words = tuple(scan_name(label))
    return tuple(word for word in words if word.key not in listed("labels", "joiners")) or words


@lru_cache(maxsize=8192)
def names_of(label: str) -> tuple[Name, ...]:
    """The label as written, and without its price, badges, remarks or translation."""
    text = _without_addition(_spelled_out(label))
    bare = bare_label(text)
    names = [_name(bare), _name(text), *_halves(bare)]
    remarks = [remark for remark in _BRACKETS.findall(bare) if core_of(atoms_of(words_in(remark)))]
    if remarks and not any(kind_of(atom) == "ingredient" for atom in atoms_of(words_in(" ".join(remarks)))):
        names.append(
            replace(_name(_BRACKETS.sub(lambda found: "" if found[1] in remarks else found[0], bare)), whole=False)
        )
    if number := _NUMBERING.match(text):
        names.append(Name("", words_in(number[1])))
    return tuple(name for name in dict.fromkeys(names) if name.words)


def bare_label(label: str) -> str:
    """Without its number in the list, its price and its badges."""
    return _without_badges(_NUMBERING.sub("", _PRICE.sub(" ", label)))


def _spelled_out(label: str) -> str:
    return _INCHES.sub(" inch", unicodedata.normalize("NFKC", label))


def _without_addition(text: str) -> str:
    """An extra that is sold as an item, 공기밥 추가, is called by its food."""
    words = words_in(text)
    return spell(words[:-1]) if len(words) > 1 and words[-1].key in listed("roles", "added") else text


def _name(text: str) -> Name:
    return Name(letters_of(text), words_in(text))


def _without_badges(text: str) -> str:
    badges = listed("labels", "badges")
    words = _BRACKETS.sub(lambda found: " " if letters_of(found[1]) in badges else found[0], text).split()
    for end in (0, -1):
        # "New York Cheesecake" keeps its first word, since a badge is drawn in capitals or with a mark.
        while (
            len(words) > 1 and letters_of(words[end]) in badges and not (words[end].istitle() and words[end].isalpha())
        ):
            words.pop(end)
    return " ".join(words)


def _halves(text: str) -> Iterator[Name]:
    """Each language's half of a label that says the same thing twice."""
    words = words_in(text)
    traits = tuple(word for word in words if word.is_trait)
    korean = tuple(word for word in words if not word.is_trait and is_hangul(word.key))
    english = tuple(word for word in words if not word.is_trait and not is_hangul(word.key))
    if not korean or not english:
        return
    shared = set(atoms_of(korean)) & set(atoms_of(english))
    follows = words.index(english[0]) > words.index(korean[-1]) and len(key_of(english)) > 6
    if shared or follows or are_alike(korean, english):
        for half in (korean, english):
            yield Name("", half + traits)


def is_tagged(label: str) -> bool:
    """Whether a trait is attached to the name as a tag, "콜라(L)", rather than being a word of it, "Iced Tea"."""
    words = words_in(label)
    set_apart = "_" in label or _BRACKETS.search(label) is not None
    return set_apart or len({is_hangul(word.key) for word in words if word.is_trait} | {is_hangul(label)}) > 1


@dataclass(frozen=True)
class Sense:
    """What a choice does, or what a person asks of one."""

    words: Words
    refuses: bool = False
    amount: Amount = ""
    adds: bool = False
    number: int = 1
    key: str = ""
    """The words as a label spells them, joiners included."""

    @property
    def atoms(self) -> Atoms:
        return atoms_of(self.words)


@lru_cache(maxsize=8192)
def senses_of(label: str) -> tuple[Sense, ...]:
    """The readings of a choice's label or a group's name: "양파 빼기" refuses onion, "Extra Shot" is more shot."""
    text = _without_badges(_PRICE.sub(" ", _spelled_out(label)))
    if letters_of(text) in listed("labels", "alone"):
        return (Sense((trait_word("single"),)),)
    if letters_of(text) in listed("labels", "none"):
        return (Sense((), refuses=True),)
    if letters_of(text) in listed("labels", "some"):
        return (Sense((), adds=True),)
    tokens = scan(_refusal_marked(text), Vocabulary())
    markers = []
    for end in (0, -1):
        while tokens and tokens[end].role in _MARKERS | _TRIMMINGS and not _is_size(tokens[end], tokens):
            markers.append(tokens.pop(end))
    roles = {marker.role for marker in markers}
    if not tokens and roles.isdisjoint({*AMOUNTS, *_REFUSALS, *_ADDITIONS}):
        return tuple(Sense(name.words, key=name.key) for name in names_of(text))
    sense = Sense(
        (),
        refuses=not roles.isdisjoint(_REFUSALS),
        amount=next((AMOUNTS[role] for role in sorted(roles) if role in AMOUNTS), ""),
        adds=not roles.isdisjoint(_ADDITIONS),
        number=max((marker.number for marker in markers if marker.role == "count"), default=1),
    )
    rest = spell(tokens) if markers else text
    return tuple(replace(sense, words=name.words, key=name.key) for name in names_of(rest)) or (sense,)


def _is_size(token: Token, label: list[Token]) -> bool:
    """The number in "6 pc" or "Large (serves 4)" tells how big, and the one in "2 shots" how many."""
    families = {family_of(word.noun) for word in label if word.role == "word" and not word.is_unknown}
    return token.role == "count" and (len(label) == 1 or token.is_portion or families == {"size"})


def _refusal_marked(text: str) -> str:
    """Kiosks write "휘핑 없음" and "양파X" for "no whip" and "no onion"."""
    for cut in range(1, len(text)):
        stands_apart = text[cut - 1] == " " or is_hangul(text[cut - 1])
        if stands_apart and letters_of(text[cut:]) in listed("labels", "none"):
            return f"no {text[:cut]}"
    return text
