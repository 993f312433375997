"""Parts of a framed photo, as planes from 0 to 1."""

import cv2
import numpy as np
from numpy.typing import NDArray

from goodfellow.tales.studio.painting.shapes import Points
from goodfellow.tales.studio.painting.sheet import Plane, blurred
from goodfellow.tales.studio.photo.framing import HEIGHT, WIDTH


def area(*shapes: Points) -> Plane:
    mask = np.zeros((HEIGHT, WIDTH), dtype=np.uint8)
    for shape in shapes:
        cv2.fillPoly(mask, [np.rint(shape * 8).astype(np.int32)], (255,), cv2.LINE_AA, 3)
    return mask.astype(np.float32) / np.float32(255)


def grown(mask: Plane | NDArray[np.bool], reach_px: int) -> Plane:
    """Or shrunk, by a negative reach."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * abs(reach_px) + 1,) * 2)
    whole = (mask > 0.5).astype(np.uint8)
    return (cv2.dilate(whole, disc) if reach_px > 0 else cv2.erode(whole, disc)).astype(np.float32)


def unlikeness(colours: Plane, other: Plane, shading: float = 0.45) -> Plane:
    """Below 1 where they could be the same stuff, lit more or less strongly."""
    gap = np.log(blurred(colours, 1.5) + 0.08) - np.log(other + 0.08)
    light = (gap[..., 0] + gap[..., 1] + gap[..., 2]) / 3
    hue = np.hypot(gap[..., 0] - gap[..., 1], 0.7 * (gap[..., 1] - gap[..., 2]))
    return np.asarray(np.hypot(light / shading, hue / 0.24), dtype=np.float32)


def usual_colour(colours: Plane, mask: Plane) -> Plane:
    chosen = colours[::2, ::2][mask[::2, ::2] > 0.5]
    return np.asarray(np.median(chosen, axis=0) if len(chosen) else colours.mean(axis=(0, 1)), dtype=np.float32)


def spread(colours: Plane, mask: Plane, radius_px: float) -> Plane:
    """The colour of the masked part near each pixel, or its usual colour where none is near."""
    weight = blurred(mask, radius_px)[..., None]
    return np.asarray(
        (blurred(colours * mask[..., None], radius_px) + 0.01 * usual_colour(colours, mask)) / (weight + 0.01)
    )
