"""A sheet of watercolor paper. It holds pigment as optical density, so that washes laid over each other multiply."""

from collections.abc import Sequence
from copy import copy
from typing import Any, cast

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from goodfellow.tales.studio.painting.colours import Colour, density, rgb
from goodfellow.tales.studio.painting.shapes import HEIGHT, WIDTH, Points
from goodfellow.tales.studio.threads import stop_if_abandoned

Plane = NDArray[np.floating[Any]]
"""Always of 32-bit floats, which NumPy's types lose track of in arithmetic."""
Window = tuple[slice, slice]

_PAPER = "#fdfaf1"
_SPARE = 240
"""Textures are this much larger than the sheet, so that each wash can take a different part."""
_SUBPIXEL_BITS = 3


def noise(rng: Generator, shape: tuple[int, ...], *octaves: tuple[float, float]) -> Plane:
    """Smooth noise, as the sum of octaves that each have a wavelength in pixels and a strength."""
    total = np.zeros((2, 2), dtype=np.float32)
    for wavelength, strength in octaves:
        size = (int(shape[1] / wavelength) + 2, int(shape[0] / wavelength) + 2)
        total = resized(total, *size) + rng.standard_normal(size[::-1], dtype=np.float32) * np.float32(strength)
    return resized(total, shape[1], shape[0])


def resized(plane: Plane, width: int, height: int) -> Plane:
    return cast(Plane, cv2.resize(plane, (width, height), interpolation=cv2.INTER_CUBIC))


def blurred(plane: Plane, radius: float) -> Plane:
    if radius < 5:
        return cast(Plane, cv2.GaussianBlur(plane, (2 * int(2 * radius) + 1,) * 2, radius))
    height, width = plane.shape[:2]
    step = int(radius / 2)
    small = np.ascontiguousarray(plane[step // 2 :: step, step // 2 :: step]) if min(height, width) > step else plane
    return cast(Plane, cv2.resize(cv2.GaussianBlur(small, (0, 0), radius / step), (width, height)))


class Sheet:
    def __init__(self, rng: Generator, width: int = WIDTH, height: int = HEIGHT) -> None:
        self._rng = rng
        self.width, self.height = width, height
        self._pigment = np.zeros((3, height, width), dtype=np.float32)
        shape = (height + _SPARE, width + _SPARE)
        self._tooth = noise(rng, (height, width), (5, 0.55), (2.2, 0.8))
        self._ragged = noise(rng, shape, (40, 0.7), (14, 0.5), (5, 0.3))
        self._mingling = np.clip(noise(rng, shape, (170, 0.36), (60, 0.18), (20, 0.06)) + 0.4, 0, 1)
        self._flow = self._blooms(shape)

    def handled_by(self, rng: Generator) -> "Sheet":
        """The same paper, whose textures are slow to make, with other luck in which parts of them are used."""
        other = copy(self)
        other._rng = rng
        return other

    def wash(
        self,
        shapes: Sequence[Points],
        colours: Sequence[Colour],
        stray: Colour | None = None,
        *,
        cover: float = 1,
        strength: float = 1,
        wet: float = 0,
        dry: float = 0,
        fade: tuple[float, float] | None = None,
        within: Sequence[Points] | None = None,
    ) -> None:
        """Lays one wash over all the shapes, graded through its colours from top to bottom.

        A stray colour is dropped into it while it is wet. With `cover` 1 the paper was kept clean for it, and with 0
        it is a glaze; below 0 it also deepens what is there. `wet` is how many pixels it bleeds, and `dry` how much of
        the paper's tooth the brush skips. It thins to nothing between the two heights of `fade`.
        """
        stop_if_abandoned()
        window = _window(shapes, 3 + 2.5 * wet, (self.width, self.height))
        if window is None:
            return
        mask = _mask(shapes, window)
        if wet:
            mask = blurred(mask, wet)
            mask += mask * (1 - mask) * self.part(self._ragged, mask.shape) * 0.3
        if dry:
            mask *= np.clip((self._tooth[window] + self.part(self._ragged, mask.shape)) * 1.5 + 3.5 - 6 * dry, 0, 1)
        if within is not None:
            mask *= _mask(within, window)
        load = mask * self.flow(mask.shape)
        if not wet:
            # Pigment drifts to the edge of a puddle as it dries.
            around = cast(Plane, cv2.blur(mask, (7, 7)))
            load += np.maximum(mask - around, 0) * around * (0.5 + 2.2 * self.mingling(mask.shape))
        rows = np.arange(window[0].start, window[0].stop, dtype=np.float32)
        thinning = np.clip((fade[1] - rows) / (fade[1] - fade[0]), 0, 1)[:, None] if fade else np.ones((1, 1), "f4")
        thinning *= strength
        load *= thinning
        kept = 1 - mask * (thinning * cover) if cover else None
        self._lay(window, load, kept, colours, stray)

    def _lay(
        self, window: Window, load: Plane, kept: Plane | None, colours: Sequence[Colour], stray: Colour | None
    ) -> None:
        stops = np.array([density(colour) for colour in colours])
        down = np.linspace(0, len(stops) - 1, len(load))
        strayed = None if stray is None else load * self.mingling(load.shape)
        if strayed is not None:
            load -= strayed
        for channel, plane in enumerate(self._pigment):
            part = plane[window]
            if kept is not None:
                part *= kept
            part += load * np.interp(down, range(len(stops)), stops[:, channel]).astype(np.float32)[:, None]
            if strayed is not None and stray is not None:
                part += strayed * density(stray)[channel]

    def inlay(self, left: int, top: int, pigment: Plane, mask: Plane) -> None:
        """Puts down something that was painted apart, on paper kept clean for it."""
        stop_if_abandoned()
        rows = slice(max(top, 0), min(top + mask.shape[0], self.height))
        columns = slice(max(left, 0), min(left + mask.shape[1], self.width))
        if rows.start < rows.stop and columns.start < columns.stop:
            own = slice(rows.start - top, rows.stop - top), slice(columns.start - left, columns.stop - left)
            for channel, plane in enumerate(self._pigment):
                plane[rows, columns] = plane[rows, columns] * (1 - mask[own]) + pigment[own][..., channel]

    def flow(self, shape: tuple[int, ...]) -> Plane:
        """How thickly pigment settles from place to place, around 1."""
        return self.part(self._flow, shape)

    def mingling(self, shape: tuple[int, ...]) -> Plane:
        """Soft patches from 0 to 1."""
        return self.part(self._mingling, shape)

    def part(self, texture: Plane, shape: tuple[int, ...]) -> Plane:
        top, left = (self._rng.integers(have - need + 1) for have, need in zip(texture.shape, shape, strict=False))
        return texture[top : top + shape[0], left : left + shape[1]]

    def dried(self) -> NDArray[np.uint8]:
        """The finished picture, as rows of red, green and blue."""
        shape = (self.height, self.width)
        y, x = np.indices(shape, dtype=np.float32)
        inset = np.minimum(np.minimum(x, self.width - x), np.minimum(y, self.height - y))
        margin = np.clip(
            (inset - 9 - 9 * self.mingling(shape) + 1.6 * self.part(self._ragged, shape) + self._tooth) / 1.5, 0, 1
        )
        x += 0.65 * self.part(self._ragged, shape) + 0.25 * self._tooth
        y += 0.65 * self.part(self._ragged, shape) - 0.25 * self._tooth
        # Pigment settles in the paper's hollows, most of all where it is heavy and the wash was wet.
        settling = self._tooth * (0.025 + 0.07 * self.mingling(shape))
        relief = 255 + 1.7 * (self._tooth - np.roll(self._tooth, (1, 1), axis=(0, 1)))
        planes = []
        for plane, paper in zip(self._pigment, rgb(_PAPER), strict=True):
            pigment = cast(Plane, cv2.remap(plane, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))
            pigment += np.minimum(pigment, 0.9) * settling
            planes.append(cv2.convertScaleAbs(np.exp(-pigment * margin) * relief, alpha=float(paper)))
        return cast(NDArray[np.uint8], cv2.merge(planes))

    def _blooms(self, shape: tuple[int, int]) -> Plane:
        """Where water runs back into a drying wash, it pushes the pigment ahead of it into a frilled line."""
        half = (shape[0] // 2, shape[1] // 2)
        water = noise(self._rng, half, (62, 1), (22, 0.3), (8, 0.14), (3.5, 0.06)) - 0.55
        front = np.clip(water * 30, 0, 1) * (0.42 * np.exp(-np.abs(water) * 7) - 0.24)
        front *= np.clip(noise(self._rng, half, (70, 0.7)) + 0.7, 0, 1.3)
        return resized(0.95 + front + noise(self._rng, half, (90, 0.11), (30, 0.06), (8, 0.025)), shape[1], shape[0])


def _window(shapes: Sequence[Points], margin: float, size: tuple[int, int]) -> Window | None:
    if not len(shapes):
        return None
    points = np.concatenate(shapes)
    left, top = np.maximum(points.min(axis=0) - margin, 0).astype(int)
    right, bottom = np.minimum(points.max(axis=0) + margin, size).astype(int)
    return (slice(top, bottom), slice(left, right)) if left < right and top < bottom else None


def _mask(shapes: Sequence[Points], window: Window) -> Plane:
    rows, columns = window
    mask = np.zeros((rows.stop - rows.start, columns.stop - columns.start), dtype=np.uint8)
    # One at a time: given together, shapes would cancel where they overlap.
    for shape in shapes:
        points = ((shape - (columns.start, rows.start)) * 2**_SUBPIXEL_BITS).astype(np.int32)
        cv2.fillPoly(mask, [points], (255,), cv2.LINE_AA, _SUBPIXEL_BITS)
    return mask * np.float32(1 / 255)
