"""Signs, icons and tick boxes, known by their shape. Recognisers of text are poor at a sign that stands alone."""

from functools import cache
from itertools import pairwise

import cv2
import numpy as np

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.screen.pixels.raster import INKED, Array, blobs, bounds, dilated, extent, filled, window

Stroke = tuple[tuple[float, float], ...]
GRID = 32
TICK = "✓"

# Each sign's strokes in a unit square, and the least and most that its width may be of its height.
STROKES: list[tuple[str, tuple[Stroke, ...], float, float]] = [
    ("+", (((0.5, 0), (0.5, 1)), ((0, 0.5), (1, 0.5))), 0.75, 1.35),
    ("×", (((0, 0), (1, 1)), ((1, 0), (0, 1))), 0.7, 1.35),
    ("<", (((1, 0), (0, 0.5), (1, 1)),), 0.4, 1.3),
    (">", (((0, 0), (1, 0.5), (0, 1)),), 0.4, 1.3),
    ("▲", (((0, 1), (0.5, 0), (1, 1)),), 1.1, 2.6),
    ("▼", (((0, 0), (0.5, 1), (1, 0)),), 1.1, 2.6),
    *(("<", (((tip, 0), (0, 0.5), (tip, 1)), ((0, 0.5), (1, 0.5))), 0.85, 3.0) for tip in (0.25, 0.5)),
    *((">", (((tip, 0), (1, 0.5), (tip, 1)), ((0, 0.5), (1, 0.5))), 0.85, 3.0) for tip in (0.75, 0.5)),
    *((TICK, (((0, start), (0.35, 1), (1, 0)),), 0.8, 1.7) for start in (0.45, 0.6)),
]
TRIANGLES: dict[str, Stroke] = {
    "▲": ((0, 1), (0.5, 0), (1, 1)),
    "▼": ((0, 0), (0.5, 1), (1, 0)),
    "<": ((1, 0), (0, 0.5), (1, 1)),
    ">": ((0, 0), (1, 0.5), (0, 1)),
}


def sign_of(ink: Array) -> str | None:
    """One of + - × < > ▲ ▼ ✓, if that is all the ink shows."""
    size = extent(ink > INKED)
    if size.width < 3 or size.width > 12 * size.height:
        return None
    aspect = size.width / size.height
    if aspect >= 1.9 and (ink[window(size)] > INKED).mean() > 0.8:
        return "-"
    if size.height < 4 or aspect > 3:
        return None
    mask = _on_grid(ink)
    for sign, corners in TRIANGLES.items():
        triangle = cv2.fillConvexPoly(np.zeros_like(mask, np.uint8), _points(corners, 0), (1,)).astype(bool)
        if 0.45 < aspect < 2.3 and (triangle & mask).sum() > 0.8 * (triangle | mask).sum():
            return sign
    fits = [(_fit(mask, strokes), sign) for sign, strokes, least, most in STROKES if least <= aspect <= most]
    fit, sign = max(fits, default=(0, ""))
    return sign if fit > 0.68 else None


def _on_grid(ink: Array) -> Array:
    return cv2.resize(ink[window(extent(ink > INKED))], (GRID, GRID), interpolation=cv2.INTER_LINEAR) > INKED


def _points(stroke: Stroke, inset_px: float) -> Array:
    points: Array = np.rint(inset_px + np.array(stroke) * (GRID - 1 - 2 * inset_px)).astype(np.int32)
    return points


def _fit(mask: Array, strokes: tuple[Stroke, ...]) -> float:
    """How well the strokes match a mask, drawn with as much ink as it has."""
    inked = np.count_nonzero(mask)
    if not 0 < inked <= 0.72 * mask.size:
        return 0
    away, reaches = _distances_from(strokes)
    reach, ink_away = reaches[inked], away[mask]
    followed = (dilated(mask, 1, 1) if inked < 0.25 * mask.size else mask)[away == 0].mean()
    near, stray = np.count_nonzero(ink_away <= max(reach, 1) + 1), np.count_nonzero(ink_away > reach + 3)
    return float((near * followed**3 - 3 * stray) / inked)


@cache
def _distances_from(strokes: tuple[Stroke, ...]) -> tuple[Array, Array]:
    """How far each pixel of the grid is from the strokes, and how far from them each number of inked pixels reaches."""
    path = cv2.polylines(np.ones((GRID, GRID), np.uint8), [_points(stroke, 1.5) for stroke in strokes], False, (0,))
    away = cv2.distanceTransform(path, cv2.DIST_L2, 3)
    return away, np.quantile(away, np.arange(away.size + 1) / away.size)


def punctuation_of(ink: Array, mark: Box, line: Box) -> str | None:
    """Which stop or bracket a mark in a line is, "" for a speck, or None if it is something else."""
    if mark.width > 0.45 * line.height:
        return None
    if mark.height < 0.4 * line.height and mark.width < 1.6 * mark.height:
        depth = (mark.centre.y - line.top) / line.height
        if depth < 0.3 or mark.area < 2:
            return ""
        return "·" if depth < 0.7 else "," if mark.height > 1.4 * mark.width else "."
    rows = ink[window(mark)].astype(float)
    if mark.width < 0.3 * line.height and (is_clear := rows.max(axis=1) <= INKED).any():
        return ":" if is_clear.mean() > 0.25 else "!" if is_clear.argmax() > len(rows) / 2 else None
    # The vowels ㅏ and ㅓ lean as brackets do, but have a straight stem.
    if mark.height < max(5, 0.8 * line.height) or _has_stem(rows):
        return None
    bands = (band.sum(axis=0) + 1e-6 for band in np.array_split(rows, 5)[::2])
    top, middle, bottom = (np.average(np.arange(len(band)), weights=band) / line.height for band in bands)
    if min(abs(top - middle), abs(bottom - middle)) < 0.03:
        return None
    return {(True, True): "(", (False, False): ")", (True, False): "/"}.get((top > middle, bottom > middle))


def _has_stem(rows: Array) -> bool:
    """Whether the ink is in the same place in most rows."""
    inner = rows[1:-1] / 255
    middles = inner @ np.arange(inner.shape[1]) / (inner.sum(axis=1) + 1e-6)
    return bool((np.abs(middles - np.median(middles)) < 0.1 + len(rows) / 200).mean() > 0.6)


def plate_of(ink: Array) -> str | None:
    """What a small circle or square holds: a sign, TICK for a dot too, "" for nothing. None if the ink is no plate."""
    size = extent(ink > 70)
    if not 10 <= size.height <= 80 or not 0.92 <= size.width / size.height <= 1.09:
        return None
    plate = ink[window(size)]
    body = filled(plate > 70)
    radii = np.hypot(*np.mgrid[-1 : 1 : plate.shape[0] * 1j, -1 : 1 : plate.shape[1] * 1j])
    disc = radii <= 1 + 1 / size.height
    if body.mean() < 0.9 and (body & disc).sum() < 0.88 * (body | disc).sum():
        return None
    if plate[radii < 0.45].max() <= 70:
        return ""
    labels, parts = blobs(plate > 70)
    if len(parts) > 1:
        return _mark_in_plate(plate * (body & (labels != 1)))
    return _mark_in_plate((255 - plate) * ~dilated(~np.pad(body, 1), 1, 1)[1:-1, 1:-1])


def _mark_in_plate(mark: Array) -> str | None:
    size = extent(mark > INKED)
    is_dot = size.height >= 3 and 0.8 < size.width / size.height < 1.25 and (mark[window(size)] > INKED).mean() > 0.7
    sign = TICK if is_dot else sign_of(mark)
    # At a few pixels across, a dot has the outline of a fat plus.
    return TICK if sign == "+" and (mark[window(size)] > INKED).mean() > 0.62 else sign


def icon_of(ink: Array) -> str | None:
    """Which of "cart", "trash" and "home" the ink shows, judging by its silhouette."""
    size = extent(ink > INKED)
    if size.height < 11 or not 0.6 < size.width / size.height < 1.45:
        return None
    mask = _on_grid(ink)
    lefts, rights = mask.argmax(axis=1), GRID - mask[:, ::-1].argmax(axis=1)
    widths = np.where(mask.any(axis=1), rights - lefts, 0) / GRID
    if np.quantile(np.abs(lefts + rights - GRID)[widths > 0], 0.7) > 2.5:
        return "cart" if _has_wheels(mask) and lefts[:3].min() < 3 and widths[:2].max() < 0.45 else None
    body = widths[18:29]
    if body.min() < 0.55 or np.ptp(body) > 0.16 or widths[-2] < 0.45:
        return None
    roof = widths[0:13:3]
    has_door = not mask[-3:, GRID // 2].all() or not mask[20, GRID // 2]
    if has_door and roof[-1] > 0.7 and roof[2] < 0.75 and all(a < b for a, b in pairwise(roof)):
        return "home"
    has_lid = widths[0] < 0.65 and widths[2:9].max() > max(0.9, body.max() + 0.05)
    return "trash" if has_lid and size.width < 1.02 * size.height and filled(mask)[12:28].mean() > 0.5 else None


def _has_wheels(mask: Array) -> bool:
    foot = mask[-3:]
    wheels = list(blobs(np.atleast_2d(foot.any(axis=0)))[1].values())
    small = all(wheel.width < 0.3 * bounds(foot).width for wheel in wheels)
    return len(wheels) == 2 and small and wheels[0].left > 3 and wheels[1].left > GRID / 2
