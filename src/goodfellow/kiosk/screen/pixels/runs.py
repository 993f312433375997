"""Lifts ink off the screen, a run at a time: words that belong together, or a sign that stands alone."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from goodfellow.kiosk.geometry import Box, around
from goodfellow.kiosk.screen.pixels.glyphs import plate_of, sign_of
from goodfellow.kiosk.screen.pixels.raster import (
    Array,
    blobs,
    bounds,
    commonest,
    digest,
    dilated,
    grown,
    marks_in,
    moved,
    opened,
    window,
)
from goodfellow.kiosk.screen.pixels.shapes import BORDER, Layout

LUMA = (0.3, 0.5, 0.2)
FAINTEST_INK = 24
WIDEST_SPACE = 0.8
"""As a share of the line's height."""
LARGEST_STRAY_PX = 72
MOST_STRAYS = 400
LINES_KEPT = 4000


@dataclass(frozen=True, eq=False)
class Run:
    box: Box
    ink: Array
    """0 for background to 255 for ink, whatever their colours, with a pixel to spare around the box."""
    in_line: bool
    """Whether the detector took it for text."""


class RunFinder:
    """A line that it has lifted before is not lifted again, wherever it has moved to."""

    def __init__(self) -> None:
        self._known: dict[bytes, list[Run]] = {}

    def find(self, rgb: Array, layout: Layout, lines: list[Box], area: Box) -> list[Run]:
        if len(self._known) > LINES_KEPT:
            self._known.clear()
        runs: list[Run] = []
        owner = np.where(_box_mask(layout.owner, area), layout.owner, BORDER)

        def take(line: Box, in_line: bool) -> None:
            for run in list(self._runs_in(rgb, owner, line, in_line)):
                runs.append(run)
                owner[window(grown(run.box, 1, 0))] = BORDER

        for line in sorted(_merged(lines), key=lambda line: (-line.width, line)):
            take(line, in_line=True)
        unread = layout.drawn & ~dilated(owner == BORDER, 2, 2)
        for run in runs:
            unread[window(grown(run.box, 2))] = False
        for stray in _strays(unread):
            take(grown(stray, 2), in_line=False)
        return runs

    def _runs_in(self, rgb: Array, owner_map: Array, line: Box, in_line: bool) -> Iterator[Run]:
        view = grown(line, 0.4 * line.height + 2, 0.2 * line.height + 2).intersection(bounds(rgb))
        view = Box(*(round(side) for side in view))
        pixels, owners = rgb[window(view)], owner_map[window(view)]
        line = moved(line, -view.left, -view.top)
        middle = owners[window(grown(line, 0, -0.3 * line.height))]
        for owner in np.unique(middle[middle != BORDER]):
            own = owners == owner
            if (key := digest(pixels, own, line, in_line)) not in self._known:
                self._known[key] = _runs_of(_lift(pixels, own, line, in_line), in_line)
            yield from (replace(run, box=moved(run.box, view.left, view.top)) for run in self._known[key])


def _merged(lines: list[Box]) -> list[Box]:
    """One box for each line, where the detector gave two that overlap."""
    merged: list[Box] = []
    for line in sorted(lines):
        same = [other for other in merged if other.intersection(line).height > 0.6 * max(line.height, other.height)]
        same = [other for other in same if other.intersection(line).width]
        merged = [*(other for other in merged if other not in same), around([line, *same])]
    return [_clear_of(line, merged) for line in merged]


def _clear_of(line: Box, lines: list[Box]) -> Box:
    """The detector's boxes are loose, and reach into the lines above and below."""
    top, bottom = line.top, line.bottom
    for other in lines:
        shared = line.intersection(other)
        if shared.area and line.in_column_with(other) and not line.top <= other.centre.y <= line.bottom:
            middle = round(shared.centre.y)
            top, bottom = (max(top, middle), bottom) if other.top < line.top else (top, min(bottom, middle))
    return line._replace(top=top, bottom=bottom) if bottom - top > line.height / 3 else line


def _strays(unread: Array) -> list[Box]:
    """Small things that the detector passed over, as it often does a lone digit or sign."""
    pieces = [box for box in blobs(dilated(unread, 3, 1))[1].values() if box.height <= LARGEST_STRAY_PX]
    return [grown(box, -3, -1) for box in pieces if 10 <= box.width <= 12 * box.height and box.height >= 4][
        :MOST_STRAYS
    ]


def _runs_of(ink: Array, in_line: bool) -> list[Run]:
    runs, padded = [], np.pad(ink, 1)
    for box in _cut(ink):
        piece = padded[window(Box(box.left, box.top, box.right + 2, box.bottom + 2))]
        piece = np.minimum(piece * (255 / np.quantile(piece[piece > 60], 0.9)), 255).astype(np.uint8)
        runs.append(Run(box, piece, in_line))
    return runs


def _lift(pixels: Array, own: Array, line: Box, in_line: bool) -> Array:
    """The ink of one line on one surface, without the borders and neighbours that reach into view."""
    within = np.zeros_like(own)
    within[window(line)] = own[window(line)]
    rim = own & ~_box_mask(own, grown(line, -2)) & dilated(within, 1, 1)
    paper = commonest(pixels[rim if rim.sum() > within.sum() / 12 else within])
    # Averaging the channels undoes the coloured fringes of subpixel text.
    contrast = (np.abs(pixels - paper) @ LUMA) * own
    if contrast[within].max() < FAINTEST_INK:
        return np.zeros(own.shape, np.uint8)
    is_plain = (contrast[within] < 14).mean() > 0.3
    if not is_plain:
        return _lift_from_picture(pixels, within) if in_line else np.zeros(own.shape, np.uint8)
    strong = within & (contrast > 0.7 * contrast[within].max())
    is_thumbnail = opened(contrast > FAINTEST_INK, 7, 7).any() and pixels[strong].std(axis=0).max() > 12
    if is_thumbnail and not in_line:
        return np.zeros(own.shape, np.uint8)
    labels, boxes = blobs(contrast > max(FAINTEST_INK * 0.7, 0.3 * np.quantile(contrast[within], 0.99)))
    ink = np.zeros(own.shape, np.float32)
    view, clear_of_borders = bounds(own), set(np.unique(labels[~dilated(~own, 2, 2)]).tolist())
    for label, box in boxes.items():
        is_rule = box.height >= view.height - 1 or (box.width > 2.5 * line.height and box.height < line.height / 6)
        is_neighbour = box.share_inside(line) < 0.6 and (box.share_inside(grown(view, -1)) < 1 or not in_line)
        is_on_line = box.share_inside(line) and line.top <= box.centre.y <= line.bottom
        if is_rule or is_neighbour or not is_on_line or label not in clear_of_borders:
            continue
        near = window(grown(box, 1))
        ink[near] = np.maximum(ink[near], contrast[near] * dilated(labels[near] == label, 1, 1))
    return _levelled(ink)


def _box_mask(like: Array, box: Box) -> Array:
    mask = np.zeros(like.shape, bool)
    mask[window(box)] = True
    return mask


def _levelled(contrast: Array) -> Array:
    """Each word at full strength, so that a grey word beside a black one reads as well."""
    ink = np.zeros(contrast.shape, np.uint8)
    for word in blobs(dilated(np.atleast_2d(contrast.any(axis=0)), 1, 0))[1].values():
        columns = slice(int(word.left), int(word.right))
        ink[:, columns] = contrast[:, columns] * (255 / max(contrast[:, columns].max(), 0.3 * contrast.max()))
    return ink


def _lift_from_picture(pixels: Array, within: Array) -> Array:
    """On a photo or texture, ink is whichever extreme of brightness is rarer at the edge of the line."""
    grey = pixels @ LUMA
    edge = within & dilated(~within, 1, 1)
    paper = np.median(grey[edge if edge.any() else within])
    darkest, lightest = np.quantile(grey[within], (0.03, 0.97))
    reach = lightest - paper if lightest - paper > paper - darkest else darkest - paper
    if abs(reach) < FAINTEST_INK:
        return np.zeros(within.shape, np.uint8)
    ink: Array = (np.clip(((grey - paper) / reach - 0.3) / 0.7, 0, 1) * 255 * within).astype(np.uint8)
    return ink


def _cut(ink: Array) -> list[Box]:
    """Cuts a line at wide gaps, around tick boxes, and into the three parts of "- 1 +"."""
    marks = marks_in(ink > 80)
    if not marks:
        return []
    height = max(mark.height for mark in marks)
    groups: list[list[Box]] = []
    stands_alone = True
    for index, mark in enumerate(marks):
        # A tick box comes before its label, where a capital O has a word close on its left.
        before, after = (mark.gap_to(marks[i]) if 0 <= i < len(marks) else math.inf for i in (index - 1, index + 1))
        is_apart = before > 0.6 * mark.height and after > 0.22 * mark.height
        is_plate = is_apart and plate_of(ink[window(mark)]) is not None
        if stands_alone or is_plate or mark.left - groups[-1][-1].right > WIDEST_SPACE * height:
            groups.append([])
        groups[-1].append(mark)
        stands_alone = is_plate
    return [around(part) for group in groups for part in _split_stepper(ink, group)]


def _split_stepper(ink: Array, marks: list[Box]) -> list[list[Box]]:
    if not 2 <= len(marks) <= 4:
        return [marks]
    first, last = (sign_of(ink[window(mark)]) for mark in (marks[0], marks[-1]))
    is_whole, space = {first, last} == {"+", "-"}, 0.4 * around(marks).height
    start = int(is_whole or (first in ("+", "-") and marks[0].gap_to(marks[1]) > space))
    end = len(marks) - (is_whole or (last in ("+", "-") and marks[-1].gap_to(marks[-2]) > space))
    return [part for part in (marks[:start], marks[start:end], marks[end:]) if part]
