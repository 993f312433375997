"""The drawn containers of a screen: rectangles, pills and circles, found as flat fills and as holes in flat fills."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from goodfellow.kiosk.geometry import Box, around
from goodfellow.kiosk.screen.pixels.glyphs import plate_of
from goodfellow.kiosk.screen.pixels.raster import (
    Array,
    blobs,
    bounds,
    commonest,
    distance,
    grown,
    strongest_channel,
    window,
)

SMALLEST_PX = 11
LARGEST_LETTER_PX = 90
THICKEST_BORDER_PX = 6
MOST_SHAPES = 600
NOTCH_PX = 25
BORDER = -1


@dataclass(frozen=True, eq=False)
class Shape:
    box: Box
    outline: Array
    """The corners of the part that shows."""
    inside: Array
    """The same, within its border."""
    fill: Array
    is_photo: bool


@dataclass(frozen=True)
class Layout:
    shapes: list[Shape]
    """Largest first."""
    owner: Array
    """For each pixel: 1 + the index of the innermost shape that it lies in, 0 in none, BORDER on the edge of one."""
    drawn: Array
    """Which pixels are not plain background."""


def find_layout(rgb: Array) -> Layout:
    flat = ~_edges(rgb)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(flat.astype(np.uint8), connectivity=4)
    is_background = np.zeros(len(stats), bool)
    found: list[Shape] = []
    for label in np.flatnonzero(stats[1:, 2:4].min(axis=1) >= SMALLEST_PX) + 1:
        left, top, width, height, area = stats[label].tolist()
        region = (labels[top : top + height, left : left + width] == label).astype(np.uint8)
        for contour, is_hole in _contours(region, left, top):
            if shape := _as_shape(rgb, flat, contour, is_hole):
                found.append(shape)
                is_background[label] |= not is_hole
        is_background[label] |= area > flat.size / 60 or max(width, height) > min(flat.shape) / 2
    shapes = _without_twins(sorted(found, key=lambda shape: -shape.box.area)[:MOST_SHAPES])
    owner = np.zeros(flat.shape, np.int32)
    for number, shape in enumerate(shapes, start=1):
        cv2.fillPoly(owner, [shape.outline], (BORDER,))
        cv2.polylines(owner, [shape.outline], True, (BORDER,), 3)
        cv2.fillPoly(owner, [shape.inside], (number,))
    return Layout(shapes, owner, (~is_background).take(labels.astype(np.int32, copy=False)))


def _edges(rgb: Array) -> Array:
    """Pixels that differ from the next one by a step, however faint, and not by the slope of a gradient or shadow."""
    edges = np.zeros(rgb.shape[:2], bool)
    for pixels, marks in ((rgb, edges), (cv2.transpose(rgb), edges.T)):
        if len(pixels) > 1:
            step = strongest_channel(cv2.absdiff(pixels[1:], pixels[:-1]))
            beside = np.pad(step, ((2, 2), (0, 0)))
            marks[:-1] |= (step > 7) | ((step > 2) & (step > 2 * np.minimum(beside[:-4], beside[4:]).astype(np.int16)))
    return edges


def _contours(region: Array, left: int, top: int) -> Iterator[tuple[Array, bool]]:
    contours, tree = cv2.findContours(region, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE, offset=(left, top))
    for contour, (*_, parent) in zip(contours, tree[0], strict=True):
        if len(contour) >= 3 * SMALLEST_PX:
            yield contour[:, 0], parent >= 0


def _as_shape(rgb: Array, flat: Array, contour: Array, is_hole: bool) -> Shape | None:
    box = _box_of(contour)
    is_small = box.height < LARGEST_LETTER_PX if is_hole else max(box.width, box.height) < LARGEST_LETTER_PX
    if box.area > 0.97 * flat.size or _share_on_outline(contour) < (0.8 if is_hole else 0.7):
        return None
    if is_hole and is_small:
        contour = _inked_outline(rgb, contour)
        if _share_on_outline(contour) < 0.9:
            return None
    elif is_hole:
        # A hole's contour runs through the pixels around it.
        contour = np.clip(contour, contour.min(axis=0) + 2, contour.max(axis=0) - 1)
    else:
        # Edges are marked one pixel early, which takes a row and a column from each fill.
        contour = np.minimum(contour + (contour > box.centre), bounds(flat)[2:] - np.ones(2)).astype(np.int32)
    box, hull = _box_of(contour), cv2.convexHull(contour)
    if min(box.width, box.height) < SMALLEST_PX or cv2.contourArea(hull) < 0.74 * (box.width - 1) * (box.height - 1):
        return None
    is_notched = cv2.contourArea(contour) < 0.95 * cv2.contourArea(hull)
    if (
        is_small
        and box.height < 30
        and ((is_notched and not is_hole) or (box.height < 17 and box.width > 1.25 * box.height))
    ):
        return None
    outline = _bridged(contour, box) if is_notched else hull
    pixels, inside = rgb[window(box)], _shrunk(outline, box, 1 + (box.height > 24) if is_hole else 0)
    fill = commonest(pixels)
    is_photo = bool(flat[window(box)].mean() < 0.5 and (distance(pixels[::3, ::3], fill) < 8).mean() < 0.3)
    if is_small and not (is_photo and box.height > 30):
        marked = _fill_around_mark(pixels, hull - (int(box.left), int(box.top)))
        return None if marked is None else Shape(box, outline, inside, marked, is_photo=False)
    return Shape(box, outline, inside, fill, is_photo)


def _box_of(contour: Array) -> Box:
    left, top, width, height = cv2.boundingRect(contour)
    return Box(left, top, left + width, top + height)


def _inked_outline(rgb: Array, hole: Array) -> Array:
    """The edge of what really stands in a hole. A blurred word also leaves a boxy hole, but has no closed edge."""
    box = _box_of(hole)
    corner = (int(box.left), int(box.top))
    contrast = distance(rgb[window(box)], np.median(rgb[hole[:, 1], hole[:, 0]], axis=0))
    across, down = (hole - corner).T
    at_edge = cv2.dilate(contrast, np.ones((7, 7), np.uint8))[down, across]
    inked = (contrast > 0.45 * np.median(at_edge)).astype(np.uint8)
    contours, _ = cv2.findContours(inked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE, offset=corner)
    outline = max(contours, key=cv2.contourArea, default=hole[:1, None])[:, 0]
    is_whole = _box_of(outline).area > 0.9 * grown(box, -2.5).area
    is_smooth = cv2.contourArea(outline) > 0.94 * cv2.contourArea(cv2.convexHull(outline))
    return outline if is_whole and is_smooth else hole[:1]


def _bridged(contour: Array, box: Box) -> Array:
    """A contour without the notches that touching letters make, but with those of whatever covers the shape."""
    corner = np.array([box.left, box.top], np.int32) - NOTCH_PX
    body = np.zeros((int(box.height) + 2 * NOTCH_PX, int(box.width) + 2 * NOTCH_PX), np.uint8)
    cv2.fillPoly(body, [contour - corner], (1,))
    closed = cv2.morphologyEx(body, cv2.MORPH_CLOSE, np.ones((NOTCH_PX, NOTCH_PX), np.uint8))
    contours, _ = cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    bridged: Array = max(contours, key=len) + corner
    return bridged


def _shrunk(outline: Array, box: Box, by_px: int) -> Array:
    factors = (1 - 2 * by_px / box.width, 1 - 2 * by_px / box.height)
    middle = np.array(box.centre) - 0.5
    shrunk: Array = np.rint((outline - middle) * factors + middle).astype(np.int32)
    return shrunk


def _share_on_outline(contour: Array) -> float:
    """How much of the best-fitting rounded rectangle in the box the contour follows."""
    box = _box_of(contour)
    if min(box.width, box.height) < SMALLEST_PX:
        return 0
    # Most contours are letters and cards, which come again and again.
    return _share_at_origin((contour - (box.left, box.top)).astype(np.int16).tobytes())


@lru_cache(maxsize=4096)
def _share_at_origin(packed: bytes) -> float:
    contour = np.frombuffer(packed, np.int16).reshape(-1, 2).astype(np.int64)
    half = contour.max(axis=0) / 2
    offsets = np.abs(contour - half)
    corner_gap = (half - offsets).sum(axis=1).min()
    best = 0.0
    for radius in {0.0, min(half.min(), (corner_gap + 0.5) / (2 - 2**0.5)), half.min()}:
        beyond = offsets - (half - radius)
        away = np.hypot(*np.maximum(beyond, 0).T) + np.minimum(np.maximum(*beyond.T), 0) - radius
        on_outline = np.abs(away) <= (1.2 if half.min() < 20 else 2)
        # A contour steps diagonally round corners, so it has fewer points there than the arc is long.
        points = 4 * half.sum() - (8 - 4 * 2**0.5) * radius
        best = max(best, len(set((contour[on_outline] @ (1, 1 << 16)).tolist())) / points)
    return best


def _fill_around_mark(pixels: Array, hull: Array) -> Array | None:
    """The fill of a small shape, if something is written in it. Loops of letters and empty boxes hold nothing."""
    inside = cv2.fillConvexPoly(np.zeros(pixels.shape[:2], np.uint8), hull.astype(np.int32), (1,))
    core = cv2.erode(inside, np.ones((3, 3), np.uint8), borderValue=(0,)).astype(bool)
    if not core.any():
        return None
    fill = commonest(pixels[core])
    contrast = distance(pixels, fill) * inside
    labels, boxes = blobs(contrast > max(24, contrast[core].max() * 0.4))
    on_edge = set(np.unique(labels[~core]).tolist())
    marks = {label: box for label, box in boxes.items() if label not in on_edge and box.area >= 3}
    if not marks:
        return None
    whole, size = around(marks.values()), bounds(pixels)
    if max(size.width, size.height) < 30 and not grown(size, -0.32 * size.width, -0.3 * size.height).holds(
        whole.centre
    ):
        return None
    solid = all((labels[window(box)] == label).mean() > 0.68 for label, box in marks.items())
    is_bar = whole.width > 2.2 * whole.height and whole.height < 0.24 * size.height
    is_loop = solid and not is_bar and whole.width > 0.2 * size.width
    is_radio = whole.width > 0.6 * size.width and plate_of(np.isin(labels, list(marks)) * np.uint8(255)) == ""
    return None if is_loop or is_radio else fill


def _without_twins(shapes: list[Shape]) -> list[Shape]:
    """One shape for the outside and the inside of each border."""
    kept: list[Shape] = []
    for shape in shapes:
        for index, outer in enumerate(kept):
            if all(abs(a - b) <= THICKEST_BORDER_PX for a, b in zip(outer.box, shape.box, strict=True)):
                kept[index] = Shape(outer.box, outer.outline, shape.inside, shape.fill, shape.is_photo)
                break
        else:
            kept.append(shape)
    return kept
