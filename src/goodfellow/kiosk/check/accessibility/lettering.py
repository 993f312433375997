"""The colour and height of a run of text, measured from the pixels."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from goodfellow.kiosk.geometry import Box

_FAINTEST_INK = 16
"""Of 255. Less is noise, or a background's own shading."""
_LEAST_BACKGROUND_SHARE = 0.4
_FRAME_SHARE = 0.9
_GAP_WITHIN_A_LETTER = 0.2

Colour = tuple[int, int, int]
_Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Lettering:
    ink: Colour
    background: Colour
    contrast: float
    height_px: int
    """Of its tallest line, from the top of its ink to the bottom."""
    place: Box


def measure_lettering(screenshot: Image, box: Box) -> Lettering | None:
    """None where there is no ink, or no plain background to tell it from, as on a photograph."""
    left, top, right, bottom = map(round, box.intersection(Box(0, 0, *screenshot.size)))
    if min(right - left, bottom - top) < 3:
        return None
    pixels: _Pixels = np.asarray(screenshot.crop((left, top, right, bottom)))
    background = _commonest(pixels)
    distance = np.abs(pixels.astype(np.int16) - background).max(axis=2)
    is_marked = distance >= _FAINTEST_INK
    if 1 - is_marked.mean() < _LEAST_BACKGROUND_SHARE or not (is_ink := _without_frame(is_marked)).any():
        return None
    # Smoothing blends a stroke's edges into the background, so its true colour is the one that stands out most.
    inks = pixels[is_ink]
    contrasts = _contrast(_luminance(inks), _luminance(background))
    is_stroke = is_ink & (distance >= distance[is_ink].max() * 0.35)
    rows, columns = np.flatnonzero(is_stroke.any(axis=1)), np.flatnonzero(is_stroke.any(axis=0))
    place = Box(left + int(columns[0]), top + int(rows[0]), left + int(columns[-1]) + 1, top + int(rows[-1]) + 1)
    ink = inks[contrasts.argmax()]
    return Lettering(_colour(ink), _colour(background), float(contrasts.max()), _tallest_line(rows), place)


def _commonest(pixels: _Pixels) -> _Pixels:
    packed = pixels.reshape(-1, 3).astype(np.int32) @ np.array([1 << 16, 1 << 8, 1], np.int32)
    _, firsts, counts = np.unique(packed, return_index=True, return_counts=True)
    return np.array(pixels.reshape(-1, 3)[firsts[counts.argmax()]])


def _without_frame(is_marked: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A button's box also holds its border, and the page behind its rounded corners."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(is_marked.astype(np.uint8))
    height, width = is_marked.shape
    spans = stats[:, cv2.CC_STAT_WIDTH] >= width * _FRAME_SHARE, stats[:, cv2.CC_STAT_HEIGHT] >= height * _FRAME_SHARE
    is_frame = spans[0] & (spans[1] | (width > 2 * height))
    is_frame[labels[[0, 0, -1, -1], [0, -1, 0, -1]]] = True
    return np.asarray(is_marked & ~is_frame[labels])


def _tallest_line(rows: NDArray[np.intp]) -> int:
    """A Hangul syllable such as 으 has blank rows within it."""
    runs = [(int(run[0]), int(run[-1]) + 1) for run in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)]
    lines = [runs[0]]
    for top, bottom in runs[1:]:
        above = lines[-1]
        shorter, taller = sorted((above[1] - above[0], bottom - top))
        is_a_stroke = shorter < taller / 2 and top - above[1] <= taller
        if is_a_stroke or top - above[1] <= taller * _GAP_WITHIN_A_LETTER:
            lines[-1] = (above[0], bottom)
        else:
            lines.append((top, bottom))
    return max(bottom - top for top, bottom in lines)


def _luminance(colours: _Pixels) -> NDArray[np.float64]:
    """Relative luminance, as WCAG defines it."""
    share = colours / 255
    linear = np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)
    return np.asarray(linear @ np.array([0.2126, 0.7152, 0.0722]))


def _contrast(one: NDArray[np.float64], other: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray((np.maximum(one, other) + 0.05) / (np.minimum(one, other) + 0.05))


def _colour(pixel: _Pixels) -> Colour:
    return int(pixel[0]), int(pixel[1]), int(pixel[2])
