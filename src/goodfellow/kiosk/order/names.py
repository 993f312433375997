"""Text folded for comparison: case, spacing, punctuation, accents and width make no difference."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from goodfellow.kiosk.order.model import Language

MOST_CHARACTERS = 2000
"""Of an order, and of a reply."""

# A number with its separators, a run of Hangul, a sign that is read aloud, or a word of any other script.
_HANGUL = "가-힣ᄀ-ᇿ"
_PIECE = re.compile(rf"\d+(?:,\d{{3}})*(?!\d)(?:\.\d+)?|[{_HANGUL}]+|[&%]|[^\W\d_{_HANGUL}]+(?:['’`][a-zA-Z]+)*")
_LAUGHTER = re.compile("[\u110f\u1112\u1172\u116e]{2,}")  # ㅋㅋ, ㅎㅎ, ㅠㅠ
_PLAIN_WORDS = re.compile(r"(?!.* n )[a-z가-힣 ]*")
_PAUSE = re.compile(r"[,.;:!?\n/+…、。]")


def name_key(text: str) -> str:
    """The letters and digits of a name, with case and width folded."""
    return "".join(char for char in unicodedata.normalize("NFKC", text).casefold() if char.isalnum())


@lru_cache(maxsize=32768)
def is_hangul(text: str) -> bool:
    return re.search(f"[{_HANGUL}]", text) is not None


def language_of(text: str) -> Language:
    """Korean sentences borrow English names far more often than the reverse, so a syllable outweighs a word."""
    syllables = len(re.findall("[가-힣]", unicodedata.normalize("NFKC", text)))
    return "ko" if syllables and syllables >= len(re.findall("[A-Za-z]+", text)) else "en"


@dataclass(frozen=True)
class Folded:
    """A text as one string of letters, since people and speech recognition put spaces anywhere."""

    letters: str
    shown: str
    """The same letters, one for one, in the case that they were written in."""
    edges: frozenset[int]
    """Where a word, a number or a script starts or ends."""
    gaps: dict[int, str]
    """What was written between words, by the position of the letter that follows."""

    def pause_at(self, position: int) -> bool:
        return position in self.gaps and _PAUSE.search(self.gaps[position]) is not None

    def written(self, start: int, end: int) -> str:
        return "".join((" " if start < at and at in self.gaps else "") + self.shown[at] for at in range(start, end))


def fold(text: str) -> Folded:
    text = _LAUGHTER.sub(" ", unicodedata.normalize("NFKC", text))
    text = re.sub(r"(?i)\bw/(o\b)?", r"w\1 ", text)
    text = re.sub(r"(?i)(?<=[a-z] )['’]?n['’]?(?= [a-z])", "and", text)
    if len(re.findall('["“”]', text)) == 1:
        text = re.sub(r'(?<=\d)["”]', " inch ", text)
    shown, edges, gaps, done = "", {0}, {}, 0
    for piece in _PIECE.finditer(text):
        if piece.start() > done:
            gaps[len(shown)] = text[done : piece.start()]
        shown += _plain(piece.group())
        edges.add(len(shown))
        done = piece.end()
    return Folded("".join(char.lower()[0] for char in shown), shown, frozenset(edges), gaps)


def _plain(piece: str) -> str:
    if is_hangul(piece):
        return piece
    letters = unicodedata.normalize("NFD", piece.replace("&", "and"))
    return "".join(char for char in letters if char.isalnum() or char in ".%")


@lru_cache(maxsize=32768)
def letters_of(text: str) -> str:
    if _PLAIN_WORDS.fullmatch(text):  # As nearly all of the word lists' thousands of entries are.
        return text.replace(" ", "")
    return fold(text).letters


@lru_cache(maxsize=32768)
def singular(word: str) -> str:
    """One spelling for an English word and its plural. It need not be a word itself: cookie, cookies: "cooki"."""
    if len(word) < 4 or not word.isascii():
        return word
    return re.sub(r"(?<!s)s$", "", word).removesuffix("e").replace("y", "i")


def plurals(word: str) -> tuple[str, ...]:
    if len(word) < 3 or not (word[-1].isascii() and word[-1].isalpha()):
        return ()
    return (word + "s", word + "es", word[:-1] + "ies") if word.endswith("y") else (word + "s", word + "es")
