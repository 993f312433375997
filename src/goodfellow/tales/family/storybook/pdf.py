"""A book as a PDF. book.typ lays it out, and is given the words as data, so that none of them is read as markup."""

import json
import shutil
import unicodedata
from collections.abc import Mapping
from datetime import date
from importlib.resources import as_file, files
from itertools import cycle, groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from goodfellow.core.assets import asset
from goodfellow.core.errors import StorageError
from goodfellow.tales.family.storybook.book import Book
from goodfellow.tales.family.storybook.framing import PAPER, Framing, framed

_IN_TURN: tuple[Framing, ...] = ("whole", "close", "bled", "close")


def pdf_of(book: Book, pictures: Mapping[str, bytes], told_on: date) -> bytes:
    """`pictures` has a JPEG for each scene that has one. Blocks."""
    try:
        with TemporaryDirectory() as folder:
            return _typeset(book, pictures, told_on, Path(folder))
    except OSError as error:
        raise StorageError(f"The PDF could not be made ({error.strerror}): check that the disk is not full.") from error


def _typeset(book: Book, pictures: Mapping[str, bytes], told_on: date, folder: Path) -> bytes:
    cover, *story, ending = book.pages()
    # A scene that lasts for several pages is framed differently on each.
    framings = [
        framing for _, run in groupby(story, lambda page: page.scene) for _, framing in zip(run, cycle(_IN_TURN))
    ]
    pages = []
    for page, framing in zip((cover, *story, ending), ("bled", *framings, "bled"), strict=True):
        name = None
        if page.scene in pictures:
            number = list(pictures).index(page.scene)
            if not (folder / (name := f"{number}-{framing}.jpg")).exists():
                framed(pictures[page.scene], framing, seed=number).save(folder / name, quality=85)
        lines = [{"kind": line.kind, "text": _printable(line.text)} for line in page.lines]
        pages.append({"picture": name, "framing": framing, "scene": _printable(page.scene), "lines": lines})
    content = {"pages": pages, "paper": PAPER, "date": f"{told_on.day} {told_on:%B %Y}"}
    (folder / "book.json").write_text(json.dumps(content), encoding="utf-8")
    with as_file(files(__package__) / "book.typ") as layout:
        shutil.copyfile(layout, folder / "book.typ")
    # Letters that Goodfellow's own fonts lack are taken from this machine's.
    fonts = str(asset("fonts/Fredoka-Regular.ttf").parent)
    return typst.compile(str(folder / "book.typ"), root=str(folder), font_paths=[fonts])


def _printable(text: str) -> str:
    return " ".join("".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text).split())
