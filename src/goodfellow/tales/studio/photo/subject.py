"""What a framed photo shows: where the features are, and which pixels are skin and which are hair."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from goodfellow.tales.studio.painting.shapes import Points, oval, smooth
from goodfellow.tales.studio.painting.sheet import Plane, blurred
from goodfellow.tales.studio.photo.features import (
    BRIDGE,
    BROWS,
    CHEEKS,
    FOREHEAD,
    JAW,
    LIPS,
    LOWER_LIDS,
    NOSE_BASE,
    UPPER_LIDS,
)
from goodfellow.tales.studio.photo.framing import FACE, landmarks_in, on_grey
from goodfellow.tales.studio.photo.masks import area, grown, spread, unlikeness, usual_colour
from goodfellow.tales.studio.photo.networks import person
from goodfellow.tales.studio.photo.opening import Pixels
from goodfellow.tales.studio.photo.outline import outline

_LEAST_WIDTH_PX = 100


@dataclass(frozen=True)
class PhotoSubject:
    colours: Plane
    """From 0 to 1, and brightened if the photo is dim."""
    landmarks: Points
    face: Plane
    skin: Plane
    """The bare part of the face, away from its features."""
    head: Plane
    """The face, the ears and the hair."""
    hair: Plane

    def points(self, numbers: Sequence[int]) -> Points:
        return self.landmarks[list(numbers), :2]


def subject_in(frame: Pixels) -> PhotoSubject:
    in_photo = (frame[..., 3] > 127).astype(np.float32)
    image = _brightened(on_grey(frame), in_photo)
    landmarks = landmarks_in(image, FACE)[0]
    points = landmarks[:, :2]
    face = area(smooth(points[[*JAW, *FOREHEAD]], closed=True))
    colours = _evenly_lit(image.astype(np.float32) / 255, points, face)
    eyes = [points[[*upper, *lower]] for upper, lower in zip(UPPER_LIDS, LOWER_LIDS, strict=True)]
    features = grown(area(*eyes, *(points[list(part)] for part in (*BROWS, LIPS))), 9)
    cheeks = area(*(oval(x, y, 26) for x, y in points[[*CHEEKS, 195, 101, 330]])) * face
    tone = usual_colour(colours, cheeks)
    skin = (unlikeness(colours, tone) < 1) * grown(face, -5) * (1 - features)
    skin = np.maximum(skin, cheeks)
    head, hair, unseen = outline(colours, points, face, person(image), in_photo, tone)
    colours += (spread(colours, hair * (1 - unseen), 24) - colours) * unseen[..., None]
    return PhotoSubject(colours, landmarks, face, skin, head, hair)


def _evenly_lit(colours: Plane, points: Points, face: Plane) -> Plane:
    """Lifts the side of the face that is away from a window or a lamp, most of the way to the other side."""
    rows = slice(int(points[BRIDGE, 1]) + 40, int(points[NOSE_BASE, 1]) + 30)
    inside = grown(face, -12)[rows]
    columns = np.flatnonzero(inside.sum(axis=0) > len(inside) / 2)
    if len(columns) < _LEAST_WIDTH_PX:
        return colours
    light = (np.log(colours[rows] + 0.02) * inside[..., None]).sum(axis=0)[columns] / inside.sum(axis=0)[columns, None]
    lack = np.clip(light[::-1] - light - 0.1, 0, 1.6)
    # A lock of hair darkens a few columns, where a shadow darkens most of a side.
    lack = np.minimum(lack, 2 * np.percentile(lack, 70, axis=0))
    gain = np.column_stack([np.interp(np.arange(face.shape[1]), columns, channel) for channel in lack.T])
    gain = np.asarray(cv2.GaussianBlur(gain[None].astype(np.float32), (0, 0), 9))
    # What is lit already, though it is on the shaded side, would burn out.
    lit = np.percentile(colours[rows][inside > 0], 80, axis=0).astype(np.float32)
    return np.asarray(np.minimum(colours * np.exp(gain * blurred(face, 4)[..., None]), np.maximum(colours, lit)))


def _brightened(image: Pixels, in_photo: Plane) -> Pixels:
    """It goes by the highlights, never by the skin: a dark face is not a dim photo."""
    brightest = np.percentile(image[::2, ::2][in_photo[::2, ::2] > 0].max(axis=1), 99.7)
    return np.asarray(cv2.convertScaleAbs(image, alpha=float(np.clip(235 / max(brightest, 1), 1, 3))))
