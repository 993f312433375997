"""Hair, as pools of colour with brush strokes that follow its strands."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from goodfellow.tales.studio.painting.colours import LUMA
from goodfellow.tales.studio.painting.shapes import Points, ribbon
from goodfellow.tales.studio.painting.sheet import Plane, Sheet, blurred, noise
from goodfellow.tales.studio.photo.colouring import hair_colour, has_curls
from goodfellow.tales.studio.photo.framing import FACE
from goodfellow.tales.studio.photo.masks import area, grown, spread
from goodfellow.tales.studio.photo.subject import PhotoSubject

_STEP_PX = 5
_STEPS = 11


def painted_hair(sheet: Sheet, rng: Generator, subject: PhotoSubject, colours: Plane) -> Plane:
    """Its pigment, for the whole frame."""
    shape = subject.hair.shape
    absorbed = _absorbed(colours)
    # At its edge it is mixed with skin, which would pass for a grey shine.
    inner = grown(subject.hair, -7)
    usual = spread(absorbed, subject.hair, 40)
    relief = blurred((absorbed - usual) @ LUMA * inner, 2.2) + noise(rng, shape, (30, 0.04), (9, 0.02))
    pools = np.zeros(shape, dtype=np.float32)
    for threshold in (-0.24, -0.06, 0.14):
        pool = np.clip((relief - threshold) * 30, 0, 1)
        pools += pool + 0.8 * np.maximum(pool - blurred(pool, 3), 0)
    # Most of its colour is that of the top of the head, where no collar can have been taken for hair.
    colour = 0.75 * _absorbed(hair_colour(subject)) + 0.25 * spread(absorbed, inner, 7)
    mean = (colour @ LUMA)[..., None]
    colour = mean + (colour - mean) * 1.3
    draw = _curls if has_curls(subject) else partial(_strands, _grain(colours))
    dark, light = (_brushed(rng, subject.hair, draw, count, width) for count, width in ((260, 2.6), (120, 3.6)))
    load = (0.56 + 0.15 * pools) * (0.1 + 0.92 * sheet.flow(shape)) * (1 - 0.2 * light) + 0.15 * dark
    # No mixture is quite even: it leans warm here and cool there.
    drift = 1 + noise(rng, shape, (110, 0.07))[..., None] * np.array([1, 0.1, -0.9], dtype=np.float32)
    return np.asarray(np.maximum(colour, 0.03) * load[..., None] * drift + 0.08 * dark[..., None], dtype=np.float32)


def _absorbed(colours: Plane) -> Plane:
    thinned = np.clip(colours, 0, 1) * np.float32(0.93) + np.array([0.07, 0.05, 0.05], dtype=np.float32)
    return np.asarray(-np.log(thinned))


def _grain(colours: Plane) -> Plane:
    """The way that the strands lie at each pixel. Where none can be seen, they fall round the face."""
    down, across = (np.asarray(slope) for slope in np.gradient(blurred(np.log(colours @ LUMA + 0.08), 1.5)))
    y, x = np.indices(down.shape, dtype=np.float32)
    outwards = 2 * np.arctan2(np.minimum(y - FACE.y + 60, 0) * 0.6, x - FACE.x)
    cosine = blurred(across**2 - down**2, 10) + 1e-4 * np.cos(outwards)
    sine = blurred(2 * across * down, 10) + 1e-4 * np.sin(outwards)
    angle = np.arctan2(sine, cosine) / 2
    return np.dstack([-np.sin(angle), np.cos(angle)])


def _brushed(
    rng: Generator, hair: Plane, draw: Callable[[Generator, Points], Points], count: int, width: float
) -> Plane:
    """The count is for a full head of long hair."""
    places = np.argwhere(hair > 0.7)[:, ::-1]
    roots = rng.permutation(places[::97])[: count * len(places) // 120_000].astype(float)
    taper = np.array([0.1, 1, 0.7, 0.05]) * width
    return area(*(ribbon(line, taper * rng.uniform(0.5, 1.3)) for line in draw(rng, roots)))


def _strands(ways: Plane, rng: Generator, here: Points) -> Points:
    heading, path = rng.normal(size=here.shape), [here]
    for _ in range(_STEPS):
        x, y = np.clip(here, 0, (ways.shape[1] - 1, ways.shape[0] - 1)).astype(int).T
        way: Points = ways[y, x].astype(np.float64)
        heading = np.where((way * heading).sum(axis=1, keepdims=True) < 0, -way, way)
        here = here + heading * _STEP_PX
        path.append(here)
    return np.stack(path, axis=1)


def _curls(rng: Generator, middles: Points) -> Points:
    turn = rng.uniform(0, 7, (len(middles), 1)) + np.linspace(0, 4.4, _STEPS)
    radius = rng.uniform(5, 12, (len(middles), 1)) * np.linspace(1, 0.6, _STEPS)
    return np.asarray(middles[:, None] + np.dstack([radius * np.cos(turn), radius * np.sin(turn)]))
