"""A worksheet's cells, whichever kind of file they came from."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

MOST_ROWS = 50_000
MOST_COLUMNS = 200
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_PLAIN_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")


class ContentError(ValueError):
    """What is wrong within a file, as a clause that can follow the file's name."""


@dataclass(frozen=True)
class Cell:
    text: str
    kind: Literal["text", "number", "date", "uncalculated"] = "text"
    """A CSV file has only text. A number's text is in Python's own notation."""
    is_continued: bool = False
    """It is merged with the cell above, whose value it repeats."""


EMPTY = Cell("")


@dataclass(frozen=True)
class Line:
    number: int
    cells: dict[int, Cell]
    """Those that hold something, by their column from 0."""
    width: int | None = None
    """How many cells its separators made, in a text file."""


@dataclass(frozen=True)
class Grid:
    lines: list[Line]
    """Those that hold something."""
    title: str = ""
    """The worksheet's name, if its workbook has several."""
    separator: str = ""

    def address(self, line: Line, column: int) -> str:
        """As a spreadsheet calls the cell: B7."""
        letters, rest = "", column + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{self.title}!{letters}{line.number}" if self.title else f"{letters}{line.number}"


def plain_text(text: str) -> str:
    """With composed Hangul, ordinary spaces and digits, and nothing invisible. Line breaks stay."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).translate(_PLAIN_DIGITS)
    lines = (" ".join(line.split()) for line in text.encode("utf-8", "replace").decode("utf-8").splitlines())
    return "\n".join(filter(None, lines))


def one_line(text: str) -> str:
    return plain_text(text).replace("\n", " ")


def quoted(text: str) -> str:
    """Enough of a value for a message to name it by."""
    text = one_line(text)
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
