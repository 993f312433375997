"""Pixels as arrays, and the few operations on them that every stage needs."""

import hashlib
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from goodfellow.kiosk.geometry import Box

Array = NDArray[Any]

INKED = 100
"""Ink runs from 0 to 255, and is part of a stroke above this."""


def window(box: Box) -> tuple[slice, slice]:
    left, top, right, bottom = (max(0, round(side)) for side in box)
    return slice(top, bottom), slice(left, right)


def bounds(array: Array) -> Box:
    return Box(0, 0, array.shape[1], array.shape[0])


def grown(box: Box, across: float, down: float | None = None) -> Box:
    down = across if down is None else down
    return Box(box.left - across, box.top - down, box.right + across, box.bottom + down)


def moved(box: Box, across: float, down: float) -> Box:
    return Box(box.left + across, box.top + down, box.right + across, box.bottom + down)


def digest(*parts: object) -> bytes:
    """Equal for equal arrays and values, to key what has been worked out from them."""
    hashing = hashlib.blake2b()
    for part in parts:
        if isinstance(part, np.ndarray):
            hashing.update(repr(part.shape).encode() + part.tobytes())
        else:
            hashing.update(repr(part).encode())
    return hashing.digest()


def extent(mask: Array) -> Box:
    """The box around what is set in a mask; empty if nothing is."""
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    return Box(left, top, left + width, top + height)


def blobs(mask: Array, connectivity: int = 8) -> tuple[Array, dict[int, Box]]:
    """A label for each pixel of a mask, and the box of each label."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8), connectivity=connectivity)
    rows = enumerate(stats[1:].tolist(), start=1)
    return labels, {label: Box(x, y, x + width, y + height) for label, (x, y, width, height, _) in rows}


def strongest_channel(pixels: Array) -> Array:
    strongest: Array = np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])
    return strongest


def distance(pixels: Array, colour: Array) -> Array:
    """How far each pixel is from a colour, from 0 to 255."""
    return strongest_channel(np.abs(pixels.astype(np.int16) - colour.astype(np.int16)))


def commonest(pixels: Array) -> Array:
    """The colour that most of these pixels have, give or take a shade."""
    colours = pixels.reshape(-1, 3)
    colours = colours[:: 1 + len(colours) // 4000]
    bins = (colours >> 4).astype(np.int32) @ np.array([256, 16, 1])
    colour: Array = np.median(colours[bins == np.bincount(bins).argmax()], axis=0)
    return colour


def filled(mask: Array) -> Array:
    """A mask with its holes closed."""
    contours, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return cv2.drawContours(np.zeros(mask.shape, np.uint8), contours, -1, (1,), cv2.FILLED).astype(bool)


def opened(mask: Array, width: int, height: int) -> Array:
    """The parts of a mask in which a rectangle of this size fits."""
    kernel = np.ones((height | 1, width | 1), np.uint8)
    return cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, kernel, borderValue=(0,)).astype(bool)


def dilated(mask: Array, across: int, down: int) -> Array:
    return cv2.dilate(mask.astype(np.uint8), np.ones((2 * down + 1, 2 * across + 1), np.uint8)).astype(bool)


def on_paper(ink: Array, height_px: int, margin_px: int) -> Array:
    """Ink as recognisers like it: black on white, at a set height, with a margin."""
    width_px = max(1, round(ink.shape[1] * height_px / len(ink)))
    method = cv2.INTER_AREA if height_px < len(ink) else cv2.INTER_CUBIC
    return np.pad(255 - cv2.resize(ink, (width_px, height_px), interpolation=method), margin_px, constant_values=255)


def marks_in(mask: Array) -> list[Box]:
    """The box of each stretch of a line between clear columns, from the left."""
    spans = blobs(np.atleast_2d(mask.any(axis=0)))[1].values()
    return [moved(extent(mask[:, int(span.left) : int(span.right)]), span.left, 0) for span in spans]
