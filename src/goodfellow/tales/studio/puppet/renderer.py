"""Turns solids into a flat drawing, with the lines and shadows that an illustrator would put in."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from goodfellow.tales.studio.painting.colours import rgb
from goodfellow.tales.studio.painting.sheet import Plane, Window
from goodfellow.tales.studio.painting.svg import rasterised
from goodfellow.tales.studio.puppet.solids import Rod, Shell, Solid

View = tuple[float, float, float, float]
"""Left, top, width and height."""

_FAR = -1000.0
_MOST_PX_PER_DEGREE = 3
_FINER = 1.6
"""It is drawn this much larger and then shrunk, which smooths its edges."""
_LINING = np.array([0.82, 0.7, 0.7], dtype=np.float32)
_SHADOW = np.array([0.88, 0.83, 0.87], dtype=np.float32)
_LINE = np.array([0.62, 0.54, 0.54], dtype=np.float32)


def drawn(solids: Sequence[Solid], view: View, zoom: float) -> Plane:
    """Rows of red, green, blue and opacity."""
    size = max(2, round(view[2] * zoom)), max(2, round(view[3] * zoom))
    buffer = _DepthBuffer(view, zoom * _FINER)
    for solid in solids:
        if isinstance(solid, Rod):
            buffer.rod(solid)
        else:
            buffer.shell(solid)
    image = cast(Plane, cv2.resize(cv2.blur(buffer.finished(), (2, 2)), size))
    image[..., :3] /= np.maximum(image[..., 3:], 1e-3)
    return image


class _DepthBuffer:
    def __init__(self, view: View, zoom: float) -> None:
        self._zoom = zoom
        self._x = (view[0] + (np.arange(round(view[2] * zoom)) + 0.5) / zoom).astype(np.float32)
        self._y = (view[1] + (np.arange(round(view[3] * zoom)) + 0.5) / zoom).astype(np.float32)
        self._depth = np.full((len(self._y), len(self._x)), _FAR, dtype=np.float32)
        self._colours = np.zeros((*self._depth.shape, 3), dtype=np.float32)

    def rod(self, rod: Rod) -> None:
        reach = max(rod.radii)
        window, x, y = self._around(rod.ends.min(axis=0) - reach, rod.ends.max(axis=0) + reach)
        (x0, y0, z0), (dx, dy, dz) = rod.ends[0].tolist(), (rod.ends[1] - rod.ends[0]).tolist()
        x, y = x - x0, y - y0
        first, growth = float(rod.radii[0]), float(rod.radii[1] - rod.radii[0])
        # Of the spheres that make up the rod, this is the one that covers the pixel most fully.
        along = np.clip((x * dx + y * dy + first * growth) / max(dx * dx + dy * dy - growth**2, 1e-3), 0, 1)
        bulge = (first + growth * along) ** 2 - (x - dx * along) ** 2 - (y - dy * along) ** 2
        depth = z0 + dz * along + np.sqrt(np.maximum(bulge, 0))
        self._draw(window, (bulge > 0) & (depth > self._depth[window]), depth, rgb(rod.colour))

    def shell(self, shell: Shell) -> None:
        axes, middle = shell.matrix[:3, :3], shell.matrix[:3, 3]
        reach = np.linalg.norm(axes, axis=1)
        if shell.waist is not None:
            reach = np.abs(axes[:, 1]) + np.hypot(axes[:, 0], axes[:, 2]) * max(1, shell.waist)
        window, x, y = self._around(middle - reach, middle + reach)
        x, y = x - float(middle[0]), y - float(middle[1])
        # Each pixel's line of sight, in the shell's own space, meets it at the roots of a quadratic.
        inverse = np.linalg.inv(axes).tolist()
        (ox, oy, oz), (dx, dy, dz) = (row[0] * x + row[1] * y for row in inverse), (row[2] for row in inverse)
        if shell.waist is None:
            a, b, c = dx * dx + dy * dy + dz * dz, ox * dx + oy * dy + oz * dz, ox * ox + oy * oy + oz * oz - 1
        else:
            slope = float(1 - shell.waist) / 2
            radius, flare = 1 - slope + slope * oy, slope * dy
            a, b, c = dx * dx + dz * dz - flare**2, ox * dx + oz * dz - radius * flare, ox * ox + oz * oz - radius**2
        room = b * b - a * c
        root = np.sqrt(np.maximum(room, 0))
        fineness = int(np.clip(round(np.radians(reach.max() * self._zoom)), 1, _MOST_PX_PER_DEGREE))
        hollow = shell.pattern or shell.waist is not None
        for side in (1, -1) if hollow else (1,):
            z = (side * root - b) / (a or 1e-9)
            down, depth = oy + z * dy, z + float(middle[2])
            seen = (room > 0) & (np.abs(down) <= 1.001) & (depth > self._depth[window])
            colours = rgb(shell.colour)
            if shell.pattern and seen.any():
                height = down if shell.waist is not None else np.arcsin(np.clip(down, -1, 1)) * (2 / np.pi)
                paint = _sampled(
                    _printed(shell.pattern, fineness), np.arctan2(ox + z * dx, oz + z * dz) / np.pi, height
                )
                seen &= paint[..., 3] > 127
                if side > 0:
                    colours = paint[seen][:, :3] / np.float32(255)
            self._draw(window, seen, depth, colours if side > 0 else colours * _LINING)

    def finished(self) -> Plane:
        """With its colours multiplied by its opacity."""
        depth, solid = self._depth, self._depth > _FAR
        fall = max(1, round(1.7 * self._zoom))
        above = np.pad(depth, ((fall, 0), (0, 0)), constant_values=_FAR)[:-fall]
        self._colours[solid & (above - depth > 3.6)] *= _SHADOW
        nib = np.ones((2 + int(self._zoom / 4),) * 2, dtype=np.uint8)
        # A line goes where the depth jumps, and not where a surface only slopes away.
        jump = np.abs(cv2.Laplacian(depth, cv2.CV_32F)) > 1.3
        inner = cv2.erode(solid.astype(np.uint8), nib, iterations=2)
        self._colours[(cv2.dilate((jump & (inner > 0)).astype(np.uint8), nib[1:, 1:]) > 0)] *= _LINE
        return np.dstack([self._colours, solid.astype(np.float32)])

    def _around(self, low: NDArray[np.float64], high: NDArray[np.float64]) -> tuple[Window, Plane, Plane]:
        columns = slice(*self._x.searchsorted((low[0], high[0])))
        rows = slice(*self._y.searchsorted((low[1], high[1])))
        return (rows, columns), self._x[None, columns], self._y[rows, None]

    def _draw(self, window: Window, seen: NDArray[np.bool_], depth: Plane, colours: Plane) -> None:
        np.copyto(self._depth[window], depth, where=seen)
        self._colours[window][seen] = colours


def _sampled(pattern: NDArray[np.uint8], around: Plane, down: Plane) -> NDArray[np.uint8]:
    """Both run from -1 to 1."""
    x, y = (((place + 1) * (size / 2) - 0.5) for place, size in zip((around, down), pattern.shape[1::-1], strict=True))
    paint = cv2.remap(pattern, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return cast(NDArray[np.uint8], paint)


@lru_cache(maxsize=32)
def _printed(pattern: str, px_per_degree: int) -> NDArray[np.uint8]:
    return rasterised(pattern, (-180, -90, 360, 180), (360 * px_per_degree, 180 * px_per_degree))
