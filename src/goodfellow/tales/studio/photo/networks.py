"""MediaPipe's face detector, face mesh and selfie segmenter, run by OpenCV."""

import threading
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from goodfellow.core.assets import asset
from goodfellow.tales.studio.painting.shapes import Points
from goodfellow.tales.studio.painting.sheet import Plane
from goodfellow.tales.studio.photo.opening import Pixels

_FACE_PX = 192
_GRID = 48
"""The detector has one anchor in each cell of a grid this wide."""
_SEGMENTER_PX = 256
_LEAST_SCORE = 0.45
_MOST_FACES = 8
_MARGIN = 1.5
_running = threading.Lock()


@dataclass(frozen=True)
class Square:
    """A part of a picture."""

    x: float
    y: float
    side: float
    roll: float = 0
    """In degrees, clockwise."""

    def onto(self, size_px: int) -> Points:
        """The affine map from the picture to an upright copy of this part."""
        matrix = np.asarray(cv2.getRotationMatrix2D((self.x, self.y), self.roll, size_px / self.side), dtype=float)
        matrix[:, 2] += size_px / 2 - np.array([self.x, self.y])
        return matrix


def warped(image: Pixels, matrix: Points, size: tuple[int, int], border: int = cv2.BORDER_CONSTANT) -> Pixels:
    if (zoom := float(np.hypot(*matrix[0, :2]))) < 0.7:
        # A warp alone would skip pixels rather than average them.
        small = max(1, round(image.shape[1] * zoom)), max(1, round(image.shape[0] * zoom))
        matrix = matrix * (image.shape[1] / small[0], image.shape[0] / small[1], 1)
        image = np.asarray(cv2.resize(image, small, interpolation=cv2.INTER_AREA))
    return np.asarray(cv2.warpAffine(image, matrix, size, flags=cv2.INTER_CUBIC, borderMode=border))


def likely_faces(image: Pixels, within: Square) -> list[Square]:
    boxes, logits = _run("detector", warped(image, within.onto(_FACE_PX), (_FACE_PX, _FACE_PX)) / 127.5 - 1)
    boxes, scores = boxes.reshape(-1, 8, 2), 1 / (1 + np.exp(-np.clip(logits.ravel(), -30, 30)))
    anchors = (np.indices((_GRID, _GRID))[::-1].reshape(2, -1).T + 0.5) * _FACE_PX / _GRID
    middles, sizes, eye_lines = boxes[:, 0] + anchors, boxes[:, 1], boxes[:, 3] - boxes[:, 2]
    kept = cv2.dnn.NMSBoxes(np.hstack([middles - sizes / 2, sizes]).tolist(), scores.tolist(), _LEAST_SCORE, 0.3)
    zoom, places = within.side / _FACE_PX, _back(middles, within)
    return [
        Square(places[at, 0], places[at, 1], sizes[at].max() * zoom * _MARGIN, within.roll + _slope(eye_lines[at]))
        for at in list(kept)[:_MOST_FACES]
    ]


def mesh(image: Pixels, square: Square) -> tuple[Points, float]:
    """The 468 landmarks, each with a depth, and the log-odds that they are on a face."""
    crop = warped(image, square.onto(_FACE_PX), (_FACE_PX, _FACE_PX), cv2.BORDER_REPLICATE)
    landmarks, presence = _run("landmarks", crop / 255)
    points = landmarks.reshape(-1, 3)
    return np.column_stack([_back(points[:, :2], square), points[:, 2] * square.side / _FACE_PX]), presence.item()


def square_round(landmarks: Points) -> Square:
    low, high = landmarks[:, :2].min(axis=0), landmarks[:, :2].max(axis=0)
    x, y = (low + high) / 2
    return Square(x, y, float((high - low).max()) * _MARGIN, _slope(landmarks[263] - landmarks[33]))


def person(image: Pixels) -> Plane:
    """How surely each pixel is part of a person."""
    small = cv2.resize(image, (_SEGMENTER_PX, _SEGMENTER_PX), interpolation=cv2.INTER_AREA)
    (mask,) = _run("segmenter", small / 255)
    return np.asarray(cv2.resize(mask.reshape(_SEGMENTER_PX, _SEGMENTER_PX), image.shape[1::-1]))


def _back(points: Plane, square: Square) -> Points:
    matrix = cv2.invertAffineTransform(square.onto(_FACE_PX))
    return np.asarray(points @ matrix[:, :2].T + matrix[:, 2], dtype=float)


def _slope(line: Plane) -> float:
    return float(np.degrees(np.arctan2(line[1], line[0])))


def _run(name: str, image: Plane) -> list[Plane]:
    """The network's outputs, the largest first."""
    with _running:
        network = _network(name)
        network.setInput(np.ascontiguousarray(image.transpose(2, 0, 1)[None], dtype=np.float32))
        outputs = [
            np.array(output, dtype=np.float32) for output in network.forward(network.getUnconnectedOutLayersNames())
        ]
    return sorted(outputs, key=np.size, reverse=True)


@cache
def _network(name: str) -> cv2.dnn.Net:
    # From bytes, since on Windows OpenCV cannot open every path.
    return cv2.dnn.readNetFromTFLite(np.fromfile(asset(f"faces/{name}.tflite"), dtype=np.uint8))
