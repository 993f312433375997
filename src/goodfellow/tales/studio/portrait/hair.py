"""Hair, as pools of colour with brush strokes that follow its strands."""

import cv2
import numpy as np
from numpy.random import Generator

from goodfellow.tales.studio.likeness.framing import FACE
from goodfellow.tales.studio.likeness.masks import area, spread, usual_colour
from goodfellow.tales.studio.likeness.sitter import Sitter
from goodfellow.tales.studio.painting.colours import LUMA
from goodfellow.tales.studio.painting.shapes import Points, ribbon
from goodfellow.tales.studio.painting.sheet import Plane, Sheet, blurred, noise

_STEP_PX = 5
_STEPS = 11


def painted_hair(sheet: Sheet, rng: Generator, sitter: Sitter, colours: Plane) -> Plane:
    """Its pigment, for the whole frame."""
    shape = sitter.hair.shape
    absorbed = -np.log(np.clip(colours, 0, 1) * np.float32(0.9) + np.array([0.11, 0.085, 0.09], dtype=np.float32))
    usual = spread(absorbed, sitter.hair, 40)
    relief = blurred((absorbed - usual) @ LUMA, 2.2) + noise(rng, shape, (30, 0.04), (9, 0.02))
    pools = np.zeros(shape, dtype=np.float32)
    for threshold in (-0.24, -0.06, 0.14):
        pool = np.clip((relief - threshold) * 30, 0, 1)
        pools += pool + 0.8 * np.maximum(pool - blurred(pool, 3), 0)
    # Most of its colour is that of the top of the head, where no collar can have been taken for hair.
    own = usual_colour(absorbed[: int(FACE.y)], sitter.hair[: int(FACE.y)])
    colour = 0.6 * own + 0.4 * blurred(absorbed, 7)
    mean = (colour @ LUMA)[..., None]
    colour = mean + (colour - mean) * 1.3
    ways = _grain(colours)
    dark, light = (area(*_strokes(rng, sitter.hair, ways, count, width)) for count, width in ((240, 2.6), (110, 3.6)))
    load = (0.56 + 0.15 * pools) * (0.1 + 0.92 * sheet.flow(shape)) * (1 - 0.2 * light) + 0.15 * dark
    # No mixture is quite even: it leans warm here and cool there.
    drift = 1 + noise(rng, shape, (110, 0.07))[..., None] * np.array([1, 0.1, -0.9], dtype=np.float32)
    return np.asarray(np.maximum(colour, 0.03) * load[..., None] * drift + 0.08 * dark[..., None], dtype=np.float32)


def _grain(colours: Plane) -> Plane:
    """The way that the strands lie at each pixel. Where none can be seen, they fall round the face."""
    down, across = np.gradient(np.asarray(cv2.GaussianBlur(np.log(colours @ LUMA + 0.08), (0, 0), 1.5)))
    y, x = np.indices(down.shape, dtype=np.float32)
    outwards = 2 * np.arctan2(np.minimum(y - FACE.y + 60, 0) * 0.6, x - FACE.x)
    cosine = blurred(across**2 - down**2, 10) + 1e-4 * np.cos(outwards)
    sine = blurred(2 * across * down, 10) + 1e-4 * np.sin(outwards)
    angle = np.arctan2(sine, cosine) / 2
    return np.dstack([-np.sin(angle), np.cos(angle)])


def _strokes(rng: Generator, hair: Plane, ways: Plane, count: int, width: float) -> list[Points]:
    """The count is for a full head of long hair."""
    places = np.argwhere(hair > 0.7)[:, ::-1]
    here = rng.permutation(places[::97])[: count * len(places) // 120_000].astype(float)
    heading, path = rng.normal(size=here.shape), [here]
    for _ in range(_STEPS):
        x, y = np.clip(here, 0, (hair.shape[1] - 1, hair.shape[0] - 1)).astype(int).T
        heading = ways[y, x] * np.where((ways[y, x] * heading).sum(axis=1, keepdims=True) < 0, -1, 1)
        here = here + heading * _STEP_PX
        path.append(here)
    return [ribbon(line, np.array([0.1, 1, 0.7, 0.05]) * width * rng.uniform(0.5, 1.3)) for line in np.stack(path, 1)]
