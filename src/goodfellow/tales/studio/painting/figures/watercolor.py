"""Repaints a flat drawing in pen and wash."""

from typing import cast

import cv2
import numpy as np

from goodfellow.tales.studio.painting.colours import Light, density, rgb
from goodfellow.tales.studio.painting.sheet import Plane, Sheet, blurred, noise, resized

_PAD_PX = 8
_INK = density("#6a4a40")
_WINDOW = rgb("#fbe08a")
"""In the dark, what is drawn in this colour shines."""
_SHADE = density("#d0c6dc")


def repainted(
    sheet: Sheet,
    rng: np.random.Generator,
    flat: Plane,
    light: Light,
    *,
    sun_side: int,
    far: float,
    lit: float,
    bulk_px: int | None = None,
) -> tuple[Plane, Plane]:
    """The pigment and the mask of a figure, with a margin all round. It takes the share `lit` of the light's colour.

    Its shading and blooms are scaled to `bulk_px`, which is by default its longer side.
    """
    flat = np.pad(flat, ((_PAD_PX, _PAD_PX), (_PAD_PX, _PAD_PX), (0, 0)))
    mask = np.ascontiguousarray(flat[..., 3])
    shape, size = mask.shape, bulk_px or max(mask.shape)
    colours = flat[..., :3] * mask[..., None] + (1 - mask[..., None])
    darkest, thinned = _small_darks(colours, size), 0.07 + 0.93 * colours
    pigment = density(light.on(thinned, far, lit) if far or lit else thinned)
    if light.dark:
        lamplit = np.clip(1.5 - 40 * np.abs(colours - _WINDOW).sum(axis=2, keepdims=True), 0, 1)
        pigment += (density(_WINDOW) - pigment) * lamplit

    borders = _borders(colours)
    bleeding = np.clip(sheet.mingling(shape) - 6 * blurred(darkest, 3), 0, 0.7)[..., None]
    pigment += (blurred(pigment, 2.4) - pigment) * bleeding
    shade, gleam = _form(mask, size, sun_side, noise(rng, shape, (size / 7, 0.035), (size / 30, 0.018)))
    # A figure is small, so its blooms are too.
    blooms = resized(sheet.flow((min(shape[0] * 2, sheet.height), min(shape[1] * 2, sheet.width))), shape[1], shape[0])
    mottle = blooms + noise(rng, shape, (size / 5, 0.09), (size / 14, 0.05), (4, 0.03))
    pooled = 0.3 * blurred(borders, 1.8) + 0.7 * np.maximum(mask - blurred(mask, 3), 0)
    # Black hair must not thin to grey, so the darkest colours are laid on with less water.
    thinnest = 0.92 - 2 * np.maximum(colours[..., 0] - 0.28, 0)
    pigment *= (np.maximum(mottle * (0.95 - 0.3 * gleam), thinnest) + 0.14 * shade + pooled)[..., None]
    # No mixture is quite even: it leans warm here and cool there.
    pigment *= 1 + noise(rng, shape, (size / 3.5, 0.09))[..., None] * np.array([1, 0, -0.8], dtype=np.float32)
    pigment += (shade * (1 - far))[..., None] * _SHADE * 0.6
    pigment += darkest[..., None] * (0.6 * (1 - far))
    # On the side towards the light the brush stops short of the line, and leaves a sliver of paper.
    short = 1 - np.roll(mask, (3, -3 * sun_side), axis=(0, 1))
    pigment *= (mask * (1 - short * np.clip(noise(rng, shape, (26, 1.2)) + 0.3, 0, 0.9) * (size > 130) * (1 - far)))[
        ..., None
    ]

    pressure = np.clip(noise(rng, shape, (22, 0.3), (6, 0.15)) + 0.7, 0.1, 1.2)
    line = (
        np.maximum(_borders(mask[..., None]), borders * 0.4 * np.clip(1 - 5 * blurred(darkest, 1.5), 0, 1)) * pressure
    )
    pigment += line[..., None] * _INK * (min(0.95, 0.35 + size / 450) * (1 - far) ** 2)
    return pigment, mask


def _small_darks(colours: Plane, size: int) -> Plane:
    """Eyes and noses, which stay crisp and dark while everything else thins to a wash."""
    dark = np.clip((0.3 - np.maximum(np.maximum(colours[..., 0], colours[..., 1]), colours[..., 2])) * 14, 0, 1)
    reach = np.ones((size // 14 + 2,) * 2, dtype=np.uint8)
    broad = cv2.dilate(cv2.erode(dark, reach), reach, iterations=3)
    return np.asarray(np.where(colours[..., 0] < 0.125, dark, np.maximum(dark - broad, 0)), dtype=np.float32)


def _borders(image: Plane) -> Plane:
    """A thin line wherever one colour meets another."""
    change = cv2.morphologyEx(image, cv2.MORPH_GRADIENT, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    strongest = change if change.ndim == 2 else np.maximum(np.maximum(change[..., 0], change[..., 1]), change[..., 2])
    return cast(Plane, np.clip((strongest - 0.08) * (1 if change.ndim == 2 else 2.6), 0, 1))


def _form(mask: Plane, size: int, sun_side: int, wobble: Plane) -> tuple[Plane, Plane]:
    """A hard-edged glaze on the side away from the light, and a soft lifting on the side towards it."""
    rounded = blurred(mask, max(1.5, size / 20))
    step = max(1, size // 24)
    facing = rounded - np.roll(rounded, (step, -sun_side * step), axis=(0, 1))
    away = rounded - np.roll(rounded, (-step, sun_side * step), axis=(0, 1))
    shade = np.clip((away + wobble - 0.13) * 22, 0, 1) * 0.6 + np.clip(away * 1.2, 0, 0.5)
    return shade, np.clip(facing * 2.5 + wobble * 4, 0, 1)
