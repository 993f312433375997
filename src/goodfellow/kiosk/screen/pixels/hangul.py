"""Finds the Hangul syllables in a line of ink, by trying every cut that could part one from the next."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.screen.pixels.paddle import Letter
from goodfellow.kiosk.screen.pixels.raster import INKED, Array, extent, moved
from goodfellow.kiosk.screen.pixels.syllables import SyllableMatcher

LEAST_LIKENESS = 0.55
LEAST_LIKENESS_OVER_LATIN = 0.84
"""Two Latin letters can make a fair syllable, as 7H does 개, so it takes more to overrule them."""


class Cell(NamedTuple):
    """A place where a syllable may stand."""

    box: Box
    likeness: Array
    best: float


def candidate_cells(ink: Array, matcher: SyllableMatcher) -> list[Cell]:
    height = len(ink) - 2
    boxes = set()
    for left, right in combinations(_cuts(ink), 2):
        if 0.5 * height <= right - left <= 1.7 * height:
            box = moved(extent(ink[:, left:right] > INKED), left, 0)
            if box.height >= max(6, 0.5 * height) and 0.62 <= box.width / box.height <= 1.5:
                boxes.add(box)
    if not boxes:
        return []
    ordered = sorted(boxes)
    scores = matcher.likeness([_with_soft_edges(ink, box) for box in ordered])
    return [Cell(box, row, float(row.max())) for box, row in zip(ordered, scores, strict=True)]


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
        gain = (cell.best - _bar(cell.box, latin)) * (mass[int(cell.box.right)] - mass[int(cell.box.left)])
        if gain > 0:
            total, chain = next(c for c in reversed(chains) if not c[1] or c[1][-1].box.right <= cell.box.left)
            if total + gain > chains[-1][0]:
                chains.append((total + gain, [*chain, cell]))
    return chains[-1][1]


def _bar(box: Box, latin: list[Letter]) -> float:
    slack = box.width / 10
    rivals = [x.confidence for x in latin if x.text != " " and box.left - slack <= x.x <= box.right + slack]
    rivalry = np.clip((np.mean(rivals) - 0.5) / 0.45, 0, 1) if rivals else 0
    return float(LEAST_LIKENESS + rivalry * (LEAST_LIKENESS_OVER_LATIN - LEAST_LIKENESS))
