"""Paints a photo's head as a watercolorist would: a flat wash, a few glazes, strokes for hair, and a pen."""

import cv2
import numpy as np
from numpy.random import Generator

from goodfellow.tales.studio.painting.colours import LUMA, density
from goodfellow.tales.studio.painting.shapes import oval, ribbon, smooth
from goodfellow.tales.studio.painting.sheet import Plane, Sheet, blurred, noise
from goodfellow.tales.studio.photo import features
from goodfellow.tales.studio.photo.colouring import lamp_filter, skin_in_daylight
from goodfellow.tales.studio.photo.masks import area, grown, spread
from goodfellow.tales.studio.photo.subject import PhotoSubject
from goodfellow.tales.studio.portrait.hair import painted_hair

_INK = density("#54342c")
_BLUSH = density("#fcb4b0")
_WARM_SHADE = np.array([0.62, 1.08, 1.2], dtype=np.float32)
_GLAZES = ((0.055, 0.095), (0.2, 0.12), (0.4, 0.12))
"""How much darker than the skin around it a place must be to get each glaze, and how strong that is."""


def painted_head(sheet: Sheet, rng: Generator, subject: PhotoSubject) -> Plane:
    """Its pigment, for the whole frame."""
    colours, lamp = _simplified(subject.colours), lamp_filter(subject)
    eyes = [
        subject.points([*upper, *lower]) for upper, lower in zip(features.UPPER_LIDS, features.LOWER_LIDS, strict=True)
    ]
    lips = area(smooth(subject.points(features.LIPS), closed=True))
    crisp = blurred(np.maximum(grown(area(*eyes), 3), grown(lips, 1) * 0.8), 2.5)
    sharp = np.clip(subject.colours + 0.35 * (subject.colours - blurred(subject.colours, 3)), 0, 1)
    colours += (np.asarray(cv2.bilateralFilter(sharp, 7, 0.12, 3)) - colours) * crisp[..., None]

    red = _redness(colours * lamp)
    pigment = _skin(sheet, rng, subject, colours, crisp, red)
    cheeks = blurred(area(*(oval(x, y + 4, 36, 27) for x, y in subject.points(features.CHEEKS))), 15)
    nose = blurred(area(*(oval(x, y, 15, 11) for x, y in subject.points([features.NOSE_TIP]))), 8)
    rosy = (0.6 * cheeks + 0.25 * nose) * subject.face * sheet.flow(lips.shape) + 0.3 * blurred(lips, 2) * red
    pigment += rosy[..., None] * _BLUSH

    for eye in eyes:
        pigment *= 1 - 0.55 * _whites(colours, area(eye))[..., None]

    brows = area(*(smooth(subject.points(brow), closed=True) for brow in features.BROWS))
    pigment += blurred(brows, 2)[..., None] * _INK * 0.14
    hair = (np.clip(subject.hair * 2 - 0.5, 0, 1) * (1 - blurred(grown(area(*eyes) + lips, 12), 5)))[..., None]
    pigment += (painted_hair(sheet, rng, subject, colours * lamp) - pigment) * hair
    pressure = np.clip(0.85 + noise(rng, lips.shape, (30, 0.25), (7, 0.1)), 0.2, 1.2)
    return np.asarray(pigment + (_pen(subject) * pressure * (1 - hair[..., 0]))[..., None] * _INK, dtype=np.float32)


def _simplified(colours: Plane) -> Plane:
    """Flattens pores, noise and blemishes, and keeps edges."""
    half = cv2.pyrDown(colours)
    for _ in range(3):
        half = cv2.bilateralFilter(half, 7, 0.1, 3)
    broad = np.asarray(cv2.pyrUp(half))
    # Only what stands out strongly gets its detail back.
    detail = colours - broad
    return np.asarray(broad + detail * np.clip(blurred(np.abs(detail @ LUMA), 2) * 30 - 0.7, 0, 1)[..., None])


def _whites(colours: Plane, eye: Plane) -> Plane:
    """The lightest part of an eye, which in a photo is often in the shade of the brow."""
    light = colours @ LUMA
    dark, bright = np.percentile(light[eye > 0], (45, 88))
    return np.asarray(np.clip((light - dark) / max(bright - dark, 0.08), 0, 1) * blurred(eye, 1), dtype=np.float32)


def _redness(colours: Plane) -> Plane:
    """Lips are redder than the teeth between them."""
    return np.asarray(np.clip((np.log(colours[..., 0] + 0.05) - np.log(colours[..., 1] + 0.05) - 0.2) * 6, 0, 1))


def _skin(sheet: Sheet, rng: Generator, subject: PhotoSubject, colours: Plane, crisp: Plane, red: Plane) -> Plane:
    """Each place is measured against the skin near it, which takes out the room's light and keeps the features."""
    absorbed = -np.log(colours + np.float32(0.05))
    near = 0.45 * spread(absorbed, subject.skin, 22) + 0.4 * spread(absorbed, subject.skin, 50)
    relative = absorbed - near - 0.15 * absorbed[subject.skin > 0.5].mean(axis=0)
    depth = relative @ LUMA
    tint = blurred(relative - depth[..., None], 2)
    shape = depth.shape

    wobbly = blurred(depth, 2) + noise(rng, shape, (34, 0.016), (9, 0.008))
    glazed = np.zeros(shape, dtype=np.float32)
    for threshold, strength in _GLAZES:
        glaze = np.clip((wobbly - threshold) * 60, 0, 1)
        # Some edges dry hard, with a rim of pigment, and others are softened with a damp brush.
        soft = blurred(glaze, 4)
        hard = glaze + 0.9 * np.maximum(glaze - soft, 0)
        glazed += strength * (hard + (soft - hard) * sheet.mingling(shape))
    # Towards the edge of the face, what is dark is only shadow.
    darks = np.clip((depth - 0.42) * 1.5, 0, 1.5) * (0.45 + 0.55 * blurred(grown(subject.face, -12), 7))
    base = density(skin_in_daylight(subject)) * 0.84
    lifted = np.clip(-wobbly * 2.2, 0, 0.16) + 0.12 * np.clip((-wobbly - 0.1) * 40, 0, 1)
    washes = base * ((1 - lifted) * (0.35 + 0.68 * sheet.flow(shape)))[..., None]
    washes += glazed[..., None] * _WARM_SHADE + darks[..., None] + tint * np.clip(0.3 + darks, 0, 1)[..., None]

    # Eyes and teeth keep their own light and dark, however deep the skin.
    exact = base + (np.where(depth > 0, 1.1, 1.15 - 0.85 * red) * depth)[..., None] + tint
    return np.asarray(np.maximum(washes + (exact - washes) * crisp[..., None] * 0.9, 0.02))


def _pen(subject: PhotoSubject) -> Plane:
    strokes = [ribbon(smooth(subject.points(lid)), (2.2, 4.2, 3.6, 2.4, 0.6)) for lid in features.UPPER_LIDS]
    light = [ribbon(smooth(subject.points(wing)), (0.2, 2, 2.2, 0.3)) for wing in features.NOSE_WINGS]
    light.append(ribbon(smooth(subject.points(features.LIP_LINE)), (2.6, 1.4, 1.2, 1.4, 2.6)))
    light.append(ribbon(smooth(subject.points(features.JAW[2:-2])), (0.2, 2.2, 3, 2.2, 0.2)))
    # A difference of blurs finds the thin dark things that landmarks do not mark: brows, creases, the rims of glasses.
    grey = np.log(subject.colours @ LUMA + 0.1)
    found = np.clip((blurred(grey, 4) - blurred(grey, 1.6) - 0.06) * 7, 0, 1)
    return np.asarray(np.maximum(area(*strokes) * 0.8 + area(*light) * 0.42, found * 0.5))
