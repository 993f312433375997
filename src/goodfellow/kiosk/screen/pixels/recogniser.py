"""Says what a run of ink reads: finds its Hangul, and gives what lies between to the reader of Latin and digits."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from goodfellow.kiosk.geometry import Box, around
from goodfellow.kiosk.screen.pixels.glyphs import punctuation_of, sign_of
from goodfellow.kiosk.screen.pixels.hangul import Cell, candidate_cells, choose_cells
from goodfellow.kiosk.screen.pixels.paddle import LatinReader, Letter
from goodfellow.kiosk.screen.pixels.raster import INKED, Array, marks_in, moved
from goodfellow.kiosk.screen.pixels.syllables import SyllableMatcher
from goodfellow.kiosk.screen.pixels.tesseract import Reading, Tesseract

SURE_SYLLABLE = 0.88
DOUBTFUL_SYLLABLE = 0.72
SURE_LATIN = 0.9
LEAST_LATIN_CONFIDENCE = 0.5


class _Piece(NamedTuple):
    box: Box
    text: str
    confidence: float


class Recogniser:
    """Safe to share between threads."""

    def __init__(self, latin: LatinReader, matcher: SyllableMatcher, tesseract: Tesseract | None) -> None:
        self._latin = latin
        self._matcher = matcher
        self._tesseract = tesseract

    def read(self, ink: Array) -> Reading:
        candidates = candidate_cells(ink, self._matcher)
        cells = choose_cells(ink, [cell for cell in candidates if cell.best > SURE_SYLLABLE], [])
        if len(cells) < 2 or any(_between(ink, cells)):
            letters = self._latin.read(ink)
            cells = choose_cells(ink, candidates, letters)
            if not cells:
                return self._checked(ink, _spelt(letters))
        pieces = self._syllables(ink, cells)
        line = around(cell.box for cell in cells)
        pieces += [piece for span in _between(ink, cells) for piece in self._others(ink, span, line)]
        reading = _joined(sorted(pieces), height=max(cell.box.height for cell in cells))
        if reading.confidence < DOUBTFUL_SYLLABLE and self._tesseract:
            whole = self._tesseract.read(ink)
            if whole.confidence > 0.85 and len(re.findall("[가-힣]", whole.text)) >= 2:
                return whole
        return reading

    def _checked(self, ink: Array, reading: Reading) -> Reading:
        """A letter or two gives the model little to go on, so when it is unsure it is shown them three times over."""
        if reading.confidence > SURE_LATIN or ink.shape[1] > 1.6 * len(ink):
            return reading
        again = _spelt(self._latin.read(np.tile(np.pad(ink, ((0, 0), (0, len(ink) // 6))), 3)))
        text = again.text.replace(" ", "")
        once = text[: len(text) // 3]
        is_better = once and text == once * 3 and again.confidence > reading.confidence
        return Reading(_tidy(once), min(again.confidence, reading.confidence + 0.6)) if is_better else reading

    def _syllables(self, ink: Array, cells: list[Cell]) -> list[_Piece]:
        known = self._matcher.syllables
        texts = [known[cell.likeness.argmax()] for cell in cells]
        if self._tesseract and any(cell.best < SURE_SYLLABLE for cell in cells):
            only_cells = np.zeros_like(ink)
            for cell in cells:
                only_cells[:, _columns(cell.box)] = ink[:, _columns(cell.box)]
            opinion = self._tesseract.read(only_cells[:, _columns(around(cell.box for cell in cells))])
            for index, other in _disagreements(texts, re.findall("[가-힣]", opinion.text)):
                cell = cells[index]
                # The less the typeface resembles the one that was learnt, the more the second opinion counts.
                if other in known and cell.best - cell.likeness[known.index(other)] < 0.6 * (0.95 - cell.best):
                    texts[index] = other
        return [_Piece(cell.box, text, cell.best) for cell, text in zip(cells, texts, strict=True)]

    def _others(self, ink: Array, span: Box, line: Box) -> list[_Piece]:
        """Digits, letters or punctuation beside Hangul."""
        marks = [moved(mark, span.left, 0) for mark in marks_in(ink[:, _columns(span)] > INKED)]
        pieces = []
        for end in (0, -1):
            while marks and (stop := punctuation_of(ink, marks[end], line)) is not None:
                pieces.append(_Piece(marks.pop(end), stop, 1))
        if marks:
            box = around(marks)
            part = np.pad(ink[:, _columns(box)], ((0, 0), (1, 1)))
            sign = sign_of(part)
            pieces.append(_Piece(box, *((sign, 1) if sign else self._checked(part, _spelt(self._latin.read(part))))))
        return [piece for piece in pieces if piece.text and piece.confidence > LEAST_LATIN_CONFIDENCE]


def _columns(box: Box) -> slice:
    return slice(int(box.left), int(box.right))


def _between(ink: Array, cells: list[Cell]) -> Iterator[Box]:
    sides = [0, *(int(side) for cell in cells for side in (cell.box.left, cell.box.right)), ink.shape[1]]
    for left, right in zip(sides[::2], sides[1::2], strict=True):
        marks = [moved(mark, left, 0) for mark in marks_in(ink[:, left:right] > INKED)] if right > left else []
        if marks := [mark for mark in marks if not _is_offcut(ink, mark, left)]:
            yield around(marks)


def _is_offcut(ink: Array, mark: Box, cut: int) -> bool:
    """The tip of a stroke, left over where the syllable before it was cut."""
    is_small = mark.height < 0.4 * len(ink) and mark.width < 0.25 * len(ink)
    return is_small and 0 < cut == mark.left


def _disagreements(ours: list[str], theirs: list[str]) -> Iterator[tuple[int, str]]:
    for kind, start, end, their_start, their_end in SequenceMatcher(a=ours, b=theirs, autojunk=False).get_opcodes():
        if kind == "replace" and end - start == their_end - their_start:
            yield from enumerate(theirs[their_start:their_end], start)


def _spelt(letters: list[Letter]) -> Reading:
    text = " ".join("".join(letter.text for letter in letters).split())
    # The model prefers a Chinese character to these signs, so a low score for one says nothing.
    confidences = [letter.confidence for letter in letters if letter.text not in " ₩₹"]
    return Reading(_tidy(text), float(np.mean(confidences)) if confidences else 0)


def _tidy(text: str) -> str:
    """Mends what the model confuses in prices: the won sign with W, and the letter O with zero."""
    text = re.sub(r"(?<![A-Za-z])([W₩₹$] ?)[Oo]$", r"\g<1>0", text)
    text = re.sub(r"(?<![A-Za-z])[W¥#](?= ?(\d{1,3}[,.]\d{3}|\d+00\b|0$))", "₩", text)
    text = re.sub(r"(?<=\d)[.,]?[Oo]+(?![A-Za-z])", lambda zeros: re.sub("[Oo]", "0", zeros[0]), text)
    text = re.sub(r"^X(?= ?\d+\b)", "x", text)
    return re.sub(r"(?<=\d), (?=\d{3}\b)", ",", text)


def _joined(pieces: list[_Piece], height: float) -> Reading:
    gaps = [after.box.left - before.box.right for before, after in pairwise(pieces)]
    space = max(0.31 * height, min(np.median(gaps), 0.25 * height) + 0.15 * height if len(gaps) > 2 else 0)
    text = pieces[0].text
    for gap, piece in zip(gaps, pieces[1:], strict=True):
        # A 1, a bracket or a stop is narrow for the room that it takes.
        is_narrow = text[-1] in "1(·" or piece.text[0] in ").,:·"
        is_hangul_pair = min(text[-1], piece.text[0]) >= "가"
        needed = 0.36 * height if is_narrow else space if is_hangul_pair else 0.26 * height
        text += (" " if gap >= needed else "") + piece.text
    confidence = np.average([piece.confidence for piece in pieces], weights=[piece.box.width for piece in pieces])
    return Reading(re.sub(r"(?<![\dA-Za-z])[Oo](?= ?[원개])", "0", text), float(confidence))
