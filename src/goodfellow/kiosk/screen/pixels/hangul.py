"""Finds the Hangul syllables in a line of ink, by trying every cut that could part one from the next."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.screen.pixels.glyphs import punctuation_of
from goodfellow.kiosk.screen.pixels.paddle import Letter
from goodfellow.kiosk.screen.pixels.raster import INKED, Array, extent, marks_in, moved
from goodfellow.kiosk.screen.pixels.syllables import SyllableMatcher

BREAK_EVEN = 0.45
LEAST_LIKENESS = 0.52
LEAST_LIKENESS_ALONE = 0.63
LEAST_LIKENESS_WIDE = 0.72
OVER_ONE_LETTER = 0.78
OVER_LETTERS = 0.92
"""Two Latin letters can make a fair syllable, as "0)" does 이, so it takes more to overrule them."""


class Cell(NamedTuple):
    """A place where a syllable may stand."""

    box: Box
    likeness: Array
    best: float


def candidate_cells(ink: Array, matcher: SyllableMatcher) -> list[Cell]:
    height = len(ink) - 2
    solid = ink > INKED
    brackets = [mark for mark in marks_in(solid) if punctuation_of(ink, mark, extent(solid)) in ("(", ")")]
    boxes = set()
    for left, right in combinations(_cuts(ink), 2):
        if 0.5 * height <= right - left <= 1.7 * height and not any(left < b.centre.x < right for b in brackets):
            box = moved(extent(solid[:, left:right]), left, 0)
            if box.height >= max(6, 0.5 * height) and 0.62 <= box.width / box.height <= 1.5:
                boxes.add(box)
    if not boxes:
        return []
    ordered = sorted(boxes)
    scored = zip(ordered, *matcher.likeness([_with_soft_edges(ink, box) for box in ordered]), strict=True)
    cells = [Cell(box, row, float(row.max())) for box, row, decoy in scored if row.max() > decoy]
    # Only a few flat syllables, such as 그, are much wider than they are tall.
    return [cell for cell in cells if cell.box.width < 1.25 * cell.box.height or cell.best > LEAST_LIKENESS_WIDE]


def _cuts(ink: Array) -> list[int]:
    """Columns that are clear of ink, or where it thins as it does between letters that touch."""
    solid = ink.max(axis=0) > INKED
    cuts = {0, len(solid), *(np.flatnonzero(solid[1:] != solid[:-1]) + 1).tolist()}
    mass = ink.sum(axis=0) / 255
    for x in range(1, len(mass) - 1):
        if solid[x] and mass[x - 1] > mass[x] <= mass[x + 1] and mass[x] < 0.28 * len(ink):
            cuts.add(x + int(mass[x - 1] > mass[x + 1]))
    return sorted(cuts)


def _with_soft_edges(ink: Array, box: Box) -> Array:
    """A cell's ink, with the faint column on either side unless that belongs to a neighbour."""
    left, right = int(box.left), int(box.right)
    left -= left > 0 and int(ink[:, left - 1].max()) <= INKED
    right += right < ink.shape[1] and int(ink[:, right].max()) <= INKED
    return np.ascontiguousarray(ink[:, left:right])


def choose_cells(ink: Array, cells: list[Cell], latin: list[Letter]) -> list[Cell]:
    """The cells, none overlapping, that best account for the ink."""
    mass = np.concatenate([[0], np.cumsum(ink.sum(axis=0, dtype=np.int64))])
    chains: list[tuple[float, list[Cell]]] = [(0, [])]
    for cell in sorted(cells, key=lambda cell: cell.box.right):
        if cell.best > _bar(cell.box, latin):
            gain = _worth(cell) * (mass[int(cell.box.right)] - mass[int(cell.box.left)])
            total, chain = next(c for c in reversed(chains) if not c[1] or c[1][-1].box.right <= cell.box.left)
            if total + gain > chains[-1][0]:
                chains.append((total + gain, [*chain, cell]))
    chosen = chains[-1][1]
    return [cell for cell in chosen if _has_company(cell, chosen) or cell.best > _bar_alone(ink, cell.box)]


def _worth(cell: Cell) -> float:
    """Favours a close match over one that takes in more ink, such as the bracket that follows."""
    is_wide = cell.box.width > 1.1 * cell.box.height
    return (cell.best - 0.04 * is_wide - BREAK_EVEN) ** 2


def _bar(box: Box, latin: list[Letter]) -> float:
    """How like a syllable a cell must be, given what the reader of Latin made of the same place."""
    # That reader reports a letter a little to the right of where it stands.
    place = (box.left + 0.15 * box.width, box.right + 0.35 * box.width)
    rivals = [letter for letter in latin if place[0] <= letter.x <= place[1]]
    rivals = [letter for letter in rivals if letter.text not in " |" and letter.confidence > 0.3]
    if not rivals:
        return LEAST_LIKENESS
    if any(x.text in "()" and x.confidence > 0.7 and box.centre.x < x.x < box.right + 0.5 for x in rivals):
        return OVER_LETTERS
    rivalry = np.clip((np.mean([letter.confidence for letter in rivals]) - 0.6) / 0.38, 0, 1)
    spelt = "".join(letter.text for letter in rivals)
    is_usual_slip = len(spelt) == 1 or spelt.startswith("7H") or (spelt.endswith("H") and len(latin) == 2)
    return float(LEAST_LIKENESS + rivalry * ((OVER_ONE_LETTER if is_usual_slip else OVER_LETTERS) - LEAST_LIKENESS))


def _bar_alone(ink: Array, box: Box) -> float:
    """A lone syllable that had to be cut out of other ink is more likely a slice of a Latin word."""
    is_sliced = ink[:, max(0, int(box.left) - 1)].max() > INKED and box.left > 0
    return OVER_ONE_LETTER if is_sliced and box.right < ink.shape[1] - len(ink) else LEAST_LIKENESS_ALONE


def _has_company(cell: Cell, cells: list[Cell]) -> bool:
    return any(other is not cell and other.box.gap_to(cell.box) < 0.4 * cell.box.height for other in cells)
