"""A book as it is stored, and how it falls into pages."""

from itertools import groupby
from typing import Literal

from pydantic import BaseModel, ConfigDict

from goodfellow.tales.family.saved import read_saved
from goodfellow.tales.studio.hero import Hero
from goodfellow.tales.text.english import as_title

PAGE_CHARS = 340
"""About as much as a page holds. One sentence is never split."""
_CHARS_IN_A_BREAK = 30


class Line(BaseModel):
    """A sentence of the story, one that asks for a move, or what was chosen at a question."""

    model_config = ConfigDict(frozen=True)

    kind: Literal["story", "move", "choice"]
    text: str


class Passage(BaseModel):
    """What was told in one step, and under which picture."""

    model_config = ConfigDict(frozen=True)

    scene: str
    lines: tuple[Line, ...]


class Book(BaseModel):
    format: Literal[1] = 1
    title: str = ""
    hero: str = ""
    hero_scene: str = ""
    """The first scene that the hero was in. It may be the only one to give the hero's colour."""
    puppet: Hero | None = None
    """The child's own hero as it was then, for any picture that has yet to be painted."""
    passages: list[Passage] = []
    pictures: dict[str, str] = {}
    """The name of each scene's JPEG in the store's media."""

    @property
    def likeness(self) -> str:
        """The hero, as a painter takes it."""
        return f"{self.hero}. {self.hero_scene}" if self.hero else ""

    @property
    def name(self) -> str:
        """A story that was made up together has no title, and is named after its hero."""
        return self.title or (as_title(f"The Tale of {self.hero}") if self.hero.strip() else "Our Story")

    def pages(self) -> list[Passage]:
        """The cover, the story and the last page. A new scene turns the page, and a long one is spread over several."""
        story = [
            Passage(scene=scene, lines=lines)
            for scene, passages in groupby(self.passages, lambda passage: passage.scene)
            for lines in _spread([line for passage in passages for line in passage.lines])
        ]
        scenes = list(dict.fromkeys(page.scene for page in story)) or [""]
        # The first scenes are set before the story has gone anywhere.
        cover = Passage(scene=scenes[len(scenes) // 2], lines=(Line(kind="story", text=self.name),))
        ending = Passage(scene=story[-1].scene if story else "", lines=(Line(kind="story", text="The End"),))
        return [cover, *story, ending]


def read_book(document: str | None) -> Book | None:
    return read_saved(Book, document, "A saved book could not be read, and is passed over.")


def _spread(lines: list[Line]) -> list[tuple[Line, ...]]:
    total = sum(map(_room_for, lines))
    share = total / -(-total // PAGE_CHARS)
    pages: list[list[Line]] = [[]]
    used = 0
    for line in lines:
        if _may_turn(pages[-1], line) and used + _room_for(line) / 2 > share * len(pages):
            pages.append([])
        pages[-1].append(line)
        used += _room_for(line)
    return [tuple(page) for page in pages]


def _may_turn(page: list[Line], coming: Line) -> bool:
    """A choice stays with its question, a move with what leads to it, and a short speech in one piece."""
    if not page or coming.kind != "story":
        return False
    quotation_marks = sum(line.text.count(mark) for line in page for mark in '"“”')
    return quotation_marks % 2 == 0 or sum(map(_room_for, page)) > PAGE_CHARS


def _room_for(line: Line) -> int:
    return len(line.text) + (1 if line.kind == "story" else _CHARS_IN_A_BREAK)
