"""The puppet in watercolor, by itself."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from goodfellow.tales.studio.encoding import webp
from goodfellow.tales.studio.hero import Hero
from goodfellow.tales.studio.painting.colours import HOURS
from goodfellow.tales.studio.painting.figures.watercolor import repainted
from goodfellow.tales.studio.painting.sheet import Plane, Sheet
from goodfellow.tales.studio.puppet.figure import flat_puppet
from goodfellow.tales.studio.puppet.poses import POSES, Pose
from goodfellow.tales.studio.puppet.renderer import View
from goodfellow.tales.studio.threads import stop_if_abandoned

VIEW_COUNT = 8
_WHOLE: View = (-46, -91, 92, 124)
_HEAD: View = (-31, -69, 62, 62)


def turnaround(hero: Hero) -> list[bytes]:
    """WebP pictures, from the front and then at each eighth of a turn."""
    return [_picture(hero, Pose(yaw=360 * step / VIEW_COUNT), _WHOLE, 4.2) for step in range(VIEW_COUNT)]


def sketch(hero: Hero) -> bytes:
    """One WebP picture, to choose by."""
    return _picture(hero, POSES["waving"], _WHOLE, 3.6)


def hair_sketch(hero: Hero) -> bytes:
    return _picture(hero, Pose(yaw=-20), _HEAD, 2.4, hatted=False)


def inked(flat: Plane) -> tuple[Plane, Plane]:
    """Its colours and its mask. The same blooms fall in the same places, so that a run of pictures does not flicker."""
    stop_if_abandoned()
    rng = np.random.default_rng(0)
    pigment, mask = repainted(_paper().handled_by(rng), rng, flat, HOURS["day"], sun_side=1, far=0, lit=0)
    return np.minimum(np.exp(-pigment), 1), mask


@cache
def _paper() -> Sheet:
    return Sheet(np.random.default_rng(0), 600, 600)


def _picture(hero: Hero, pose: Pose, view: View, zoom: float, *, hatted: bool = True) -> bytes:
    pixels: NDArray[np.uint8] = (np.dstack(inked(flat_puppet(hero, pose, view, zoom, hatted=hatted))) * 255).astype(
        "u1"
    )
    return webp(pixels)
