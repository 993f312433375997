"""A book as a PDF. book.typ lays it out, and is given the words as data, so that none of them is read as markup."""

import io
import json
import shutil
import unicodedata
from collections.abc import Mapping
from datetime import date
from importlib.resources import as_file, files
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import typst
from PIL import Image

from goodfellow.core.assets import asset
from goodfellow.core.errors import StorageError
from goodfellow.tales.family.storybook.book import Book

_PAPER = (253, 248, 236)
_EDGE = 0.045
"""How far in from its sides a picture thins out into the paper, as a share of its width."""


def pdf_of(book: Book, pictures: Mapping[str, bytes], told_on: date) -> bytes:
    """`pictures` has a JPEG for each scene that has one. Blocks."""
    try:
        with TemporaryDirectory() as folder:
            return _typeset(book, pictures, told_on, Path(folder))
    except OSError as error:
        raise StorageError(f"The PDF could not be made ({error.strerror}): check that the disk is not full.") from error


def _typeset(book: Book, pictures: Mapping[str, bytes], told_on: date, folder: Path) -> bytes:
    numbers = {scene: number for number, scene in enumerate(pictures)}
    for scene, number in numbers.items():
        (folder / f"{number}.jpg").write_bytes(pictures[scene])
        _on_paper(pictures[scene], seed=number).save(folder / f"{number}-on-paper.jpg", quality=88)
    pages = [
        {
            "picture": numbers.get(page.scene),
            "scene": _printable(page.scene),
            "lines": [{"kind": line.kind, "text": _printable(line.text)} for line in page.lines],
        }
        for page in book.pages()
    ]
    content = {"pages": pages, "paper": _PAPER, "date": f"{told_on.day} {told_on:%B %Y}"}
    (folder / "book.json").write_text(json.dumps(content), encoding="utf-8")
    with as_file(files(__package__) / "book.typ") as layout:
        shutil.copyfile(layout, folder / "book.typ")
    # Letters that Goodfellow's own fonts lack are taken from this machine's.
    fonts = str(asset("fonts/Fredoka-Regular.ttf").parent)
    return typst.compile(str(folder / "book.typ"), root=str(folder), font_paths=[fonts])


def _printable(text: str) -> str:
    return " ".join("".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text).split())


def _on_paper(jpeg: bytes, seed: int) -> Image.Image:
    """With the wandering edge of a wash."""
    with Image.open(io.BytesIO(jpeg)) as opened:
        picture = opened.convert("RGB")
    width, height = picture.size
    rng = np.random.default_rng(seed)

    def wander(cells: int) -> np.ndarray:
        coarse = Image.fromarray(rng.standard_normal((cells * 2 // 3, cells)).astype(np.float32))
        return np.asarray(coarse.resize(picture.size, Image.Resampling.BICUBIC))

    across, down = (np.minimum(np.arange(size), np.arange(size)[::-1]) / (_EDGE * width) for size in (width, height))
    # Rounded corners: the distance to the edge shrinks where both sides are near.
    inside = 1.6 - np.hypot(np.maximum(1.6 - across, 0)[None, :], np.maximum(1.6 - down, 0)[:, None])
    inside += 0.09 * wander(12) + 0.04 * wander(45) + 0.018 * wander(240)
    cover = 0.35 * np.clip((inside - 0.3) * 25, 0, 1) + 0.65 * np.clip((inside - 0.42) * 3.5, 0, 1)
    mask = Image.fromarray((255 * cover).astype(np.uint8))
    return Image.composite(picture, Image.new("RGB", picture.size, _PAPER), mask)
