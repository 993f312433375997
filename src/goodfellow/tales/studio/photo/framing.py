"""Finds the one face in a photo, and cuts it out upright, at the size and place that it has in a portrait."""

import cv2
import numpy as np

from goodfellow.core.errors import InputError
from goodfellow.tales.studio.painting.shapes import Points
from goodfellow.tales.studio.photo.networks import Square, likely_faces, mesh, square_round, warped
from goodfellow.tales.studio.photo.opening import Pixels
from goodfellow.tales.studio.threads import stop_if_abandoned

WIDTH, HEIGHT = 800, 1000
FACE = Square(400, 545, 540)
"""Where the face is put, with the margin that the face mesh expects."""

_LEAST_FACE_PX = 48
_BYSTANDER = 0.4
"""A face that is less than this share of the largest one's size is part of the background."""
_SURE = 4


def framed(photo: Pixels) -> Pixels:
    """Transparent wherever the photo does not reach."""
    faces = _faces(on_grey(photo))
    if not faces:
        raise InputError("No face could be found in that photo: try one that is close up, well lit and from the front.")
    if len(faces) > 1 and faces[1].side > _BYSTANDER * faces[0].side:
        raise InputError("There is more than one face in that photo: choose one with the hero alone.")
    if faces[0].side / 1.5 < _LEAST_FACE_PX:
        raise InputError("The face in that photo is too small to paint: take one from closer.")
    matrix = faces[0].onto(round(FACE.side))
    matrix[:, 2] += np.array([FACE.x, FACE.y]) - FACE.side / 2
    colours = warped(on_grey(photo), matrix, (WIDTH, HEIGHT), cv2.BORDER_REPLICATE)
    return np.dstack([colours, warped(np.ascontiguousarray(photo[..., 3]), matrix, (WIDTH, HEIGHT))])


def on_grey(photo: Pixels) -> Pixels:
    opacity = photo[..., 3:].astype(np.uint16)
    return ((photo[..., :3] * opacity + 200 * (255 - opacity)) // 255).astype(np.uint8)


def landmarks_in(image: Pixels, square: Square) -> tuple[Points, float]:
    """The second look is better aimed than the first."""
    return mesh(image, square_round(mesh(image, square)[0]))


def _faces(image: Pixels) -> list[Square]:
    """The largest first."""
    image = np.asarray(cv2.convertScaleAbs(image, alpha=min(4, 235 / max(1, np.percentile(image[::8, ::8], 99)))))
    height, width = image.shape[:2]
    whole = max(height, width)
    # A face may fill the picture, or lie on its side in a photo that has lost the note of which way is up.
    for side, roll in ((whole, 0), (whole * 1.8, 0), (whole, 90), (whole, -90), (whole, 180)):
        stop_if_abandoned()
        guesses = likely_faces(image, Square(width / 2, height / 2, side, roll))
        found = [square_round(points) for points, odds in (landmarks_in(image, g) for g in guesses) if odds > _SURE]
        faces: list[Square] = []
        for face in sorted(found, key=lambda face: -face.side):
            if all(np.hypot(face.x - other.x, face.y - other.y) > other.side / 4 for other in faces):
                faces.append(face)
        if faces:
            return faces
    return []
