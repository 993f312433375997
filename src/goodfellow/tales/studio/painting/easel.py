"""The sheet, the light and the scene together: what every part of a picture is painted with."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypedDict, TypeVar, Unpack

import cv2
import numpy as np

from goodfellow.tales.studio.catalogue import things
from goodfellow.tales.studio.painting.colours import SEASONS, Colour, light_of, shaded
from goodfellow.tales.studio.painting.figures.drawing import extent, flat_drawing
from goodfellow.tales.studio.painting.figures.watercolor import repainted
from goodfellow.tales.studio.painting.shapes import WIDTH, Points, blob, oval, ribbon, wander
from goodfellow.tales.studio.painting.sheet import Plane, Sheet
from goodfellow.tales.studio.scene import Figure, Scene

T = TypeVar("T")
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Handling(TypedDict, total=False):
    strength: float
    wet: float
    dry: float
    fade: tuple[float, float] | None
    within: Sequence[Points] | None


@dataclass(frozen=True)
class Placement:
    flip: bool = False
    """Every drawing faces left unless it is flipped."""
    tilt: float = 0
    """In degrees, the way that it faces."""
    far: float = 0
    lit: float = 0.25
    """How much of the light's colour it takes. Those that the story is about stay bright in the dark."""
    waterline: float | None = None
    seen_below: float = 0.2
    front_only: bool = False


class Easel:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.rng = np.random.default_rng(scene.seed)
        self.sheet = Sheet(self.rng)
        self.light = light_of(scene)
        self.greenery = SEASONS[scene.season]
        self.mirrored = bool(self.rng.integers(2))
        self.sun_side = -1 if self.mirrored else 1
        self.unpainted = list(scene.figures)
        self.furniture: list[tuple[Figure, Box]] = []

    def x(self, share: float) -> float:
        """A place across the picture. Half of all pictures are laid out the other way round."""
        return WIDTH * (1 - share if self.mirrored else share)

    def between(self, low: float, high: float) -> float:
        return float(self.rng.uniform(low, high))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.rng.integers(len(choices)))]

    def shows(self, name: str) -> bool:
        return name not in self.scene.absent

    def free_to_add(self, name: str) -> bool:
        """Whether scenery may include this without contradicting the text or spoiling its count."""
        return self.shows(name) and all(figure.thing.name != name for figure in self.scene.figures)

    def wash(
        self,
        shapes: Sequence[Points],
        *colours: Colour,
        stray: Colour | None = None,
        far: float = 0,
        **handling: Unpack[Handling],
    ) -> None:
        """Paints things of these colours, as they look in this light and from this far."""
        lit = [self.light.on(colour, far) for colour in colours]
        self.sheet.wash(shapes, lit, None if stray is None else self.light.on(stray, far), **handling)

    def glaze(self, shapes: Sequence[Points], colour: Colour, **handling: Unpack[Handling]) -> None:
        self.sheet.wash(shapes, [colour], cover=0, **handling)

    def solid(self, shape: Points, colour: Colour, *, far: float = 0) -> None:
        """A rounded thing, with its shaded side and a pen line."""
        self.wash([shape], colour, stray=shaded(colour, 0.5), far=far)
        low, high = shape.min(axis=0), shape.max(axis=0)
        (x, y), (width, height) = (low + high) / 2, high - low
        away = blob(
            self.rng, x - self.sun_side * width * 0.42, y + height * 0.25, width * 0.45, height * 0.7, rough=0.2
        )
        self.glaze([away], "#dcd8ec", strength=1 - far, within=[shape])
        self.pen([np.vstack([shape, shape[:1]])], strength=0.7 * (1 - far) ** 2)

    def pen(
        self, lines: Sequence[Points], colour: Colour = "#8a6a5c", *, width: float = 1, strength: float = 0.8
    ) -> None:
        strokes = []
        for line in lines:
            steps = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
            along = np.linspace(0, steps[-1], max(4, int(steps[-1] / 9)))
            even = np.column_stack([np.interp(along, steps, line[:, axis]) for axis in (0, 1)])
            strokes.append(ribbon(even, width * np.maximum(0.6 + 0.6 * wander(self.rng, len(even), 3), 0)))
        self.glaze(strokes, colour, strength=strength, dry=0.25)

    def glow(self, x: float, y: float, radius: float, colour: Colour = "#fdeeb0", strength: float = 0.7) -> None:
        self.sheet.wash([oval(x, y, radius * 0.6)], [colour], wet=radius * 0.3, strength=strength)

    def shadow(self, x: float, y: float, width: float) -> None:
        reach = width * self.light.shadow_length
        middle = x - self.sun_side * reach * 0.5
        cast = blob(self.rng, middle, y, width * 0.5 + reach * 0.5, 4 + width * 0.055, rough=0.22)
        depth = 0.15 if self.light.dark else 0.36
        self.sheet.wash([cast], ["#dcdef4"], cover=-depth)
        self.sheet.wash([oval(x, y - 1, width * 0.38, 2 + width * 0.025)], ["#d0cce4"], cover=-depth / 2, wet=3)

    def figure(self, figure: Figure, x: float, y: float, size: float, placement: Placement) -> Box:
        """Paints it with its lowest point at (x, y)."""
        flat = flat_drawing(figure, size, front_only=placement.front_only)
        height, width = flat.shape[:2]
        if self.scene.season == "winter" and figure.thing.role == "landmark":
            bare = np.pad(flat[..., 3], ((height // 22 + 1, 0), (0, 0)))[:height, :, None]
            flat[..., :3] = 1 - (1 - flat[..., :3]) * bare
        flat = _tilted(flat, placement.tilt) if placement.tilt else flat
        flat = flat[:, ::-1] if placement.flip else flat
        pigment, mask = repainted(
            self.sheet, self.rng, flat, self.light, sun_side=self.sun_side, far=placement.far, lit=placement.lit
        )
        top = y - (height + mask.shape[0]) / 2
        if placement.waterline is not None:
            line = placement.waterline - top + 2.5 * np.sin(np.arange(mask.shape[1], dtype=np.float32) / 9)
            seen = np.clip(line - np.arange(mask.shape[0], dtype=np.float32)[:, None], placement.seen_below, 1)
            pigment, mask = pigment * seen[..., None], mask * seen
        self.sheet.inlay(round(x - mask.shape[1] / 2), round(top), pigment, mask)
        return x - width / 2, y - height, x + width / 2, y

    def furnish(self, name: str, x: float, y: float, size: float, *, far: float = 0, colour: str | None = None) -> None:
        """A thing that belongs to the setting. If the text names one, this is it."""
        figure = Figure(things()[name], colour=colour)
        named = next((f for f in self.unpainted if f.thing.name == name), None)
        if named:
            place = self.unpainted.index(named)
            self.unpainted[place : place + 1] = [replace(named, count=named.count - 1)] * (named.count > 1)
            figure, far = replace(named, count=1, colour=named.colour or colour), far / 2
        elif not self.free_to_add(name):
            return
        if figure.thing.zone == "ground" and far < 0.3:
            self.shadow(x, y - 2, extent(figure, size)[0])
        placement = Placement(flip=self.mirrored, far=far, lit=0.4 if named else 0.8)
        self.furniture.append((figure, self.figure(figure, x, y, size, placement)))


def _tilted(flat: Plane, degrees: float) -> Plane:
    margin = int(max(flat.shape) * abs(degrees) / 130) + 1
    flat = np.pad(flat, ((margin, margin), (margin, margin), (0, 0)))
    height, width = flat.shape[:2]
    flat[..., :3] *= flat[..., 3:]
    turning = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    turned = np.asarray(cv2.warpAffine(flat, turning, (width, height)), dtype=np.float32)
    turned[..., :3] /= np.maximum(turned[..., 3:], 1e-3)
    return turned
