"""Decides where each figure goes, and how large it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from goodfellow.tales.studio.painting.easel import Box, Easel
from goodfellow.tales.studio.painting.figures.drawing import extent
from goodfellow.tales.studio.painting.shapes import WIDTH, scatter
from goodfellow.tales.studio.painting.stage import FLOOR, Stage
from goodfellow.tales.studio.scene import Figure

_CHILD_PX = 335
_TALLEST_PX = 470
_WIDEST_PX = 560
_MOST_AREA_PX = 270_000
_MARGIN_PX = 48
_TRIES = 160
_STEPS_BACK = 7
_MOST_HIDDEN = 0.1


@dataclass(frozen=True)
class Spot:
    figure: Figure
    x: float
    y: float
    """Of its lowest point."""
    size: float
    footing: str
    """One of "ground", "air" and "water", or "perch" or "pool" where the setting has no ground or no water for it."""
    riders: tuple[Figure, ...] = ()

    @property
    def box(self) -> Box:
        width, height = extent(self.figure, self.size)
        return self.x - width / 2, self.y - height, self.x + width / 2, self.y


def riders_of(carrier: Figure, figures: Sequence[Figure]) -> tuple[Figure, ...]:
    return tuple(figure for figure in figures if figure.aboard == carrier.thing.name)


def lay_out(easel: Easel, stage: Stage) -> list[Spot]:
    """From the back of the picture to the front."""
    figures = _boarded(easel.unpainted, stage)
    carriers = {f.thing.name for f in figures if not f.aboard} | {f.thing.name for f, _ in easel.furniture}
    standing = [figure for figure in figures if figure.aboard not in carriers]
    # Whatever carries the first figure takes its place at the focus.
    standing.sort(key=lambda figure: figure.thing.name != figures[0].aboard)
    unit = _unit(standing) * easel.between(0.92, 1.1)
    focus = easel.x(easel.between(0.34, 0.52))
    # Step back until everyone can be seen, and so counted. The smaller they get, the more overlap is put up with.
    for step in range(_STEPS_BACK):
        spots: list[Spot] = []
        for unplaced in _one_by_one(easel, stage, standing, figures, unit * 0.86**step):
            spots.append(_best(easel, stage, unplaced, spots, focus))
        if most_hidden(spots) < _MOST_HIDDEN + 0.03 * step:
            break
    return sorted(spots, key=lambda spot: (spot.footing == "air", spot.y))


def most_hidden(spots: Sequence[Spot]) -> float:
    """The largest share of a figure that another covers, landmarks apart."""
    boxes = np.array([spot.box for spot in spots if spot.figure.thing.role != "landmark"])
    return max((float(_overlap(boxes[:index], boxes[index], 0).max()) for index in range(1, len(boxes))), default=0)


def _one_by_one(
    easel: Easel, stage: Stage, standing: Sequence[Figure], everyone: Sequence[Figure], unit: float
) -> Iterator[Spot]:
    laden = set()
    for group in standing:
        footing = _footing(group, stage)
        flying = footing == "air" and stage.medium != "water" and group.doing != "sleeping"
        for index in range(group.count):
            swimming = group.puppet and not flying and footing in ("air", "water")
            doing = "flying" if flying else "swimming" if swimming and group.doing != "sleeping" else group.doing
            figure = replace(group, count=1, look=group.look + index, doing=doing)
            size = _size(figure, unit) * (easel.between(0.85, 1) if index else 1)
            riders = () if figure.thing in laden else riders_of(figure, everyone)
            laden.add(figure.thing)
            if any(rider.thing.alive for rider in riders):
                size = max(size, min(unit * (0.8 if figure.thing.role == "prop" else 1.3), 300))
            yield Spot(figure, 0, 0, size, footing, riders)


def _boarded(figures: Sequence[Figure], stage: Stage) -> list[Figure]:
    """On open water, those who cannot swim get into the boat, if there is one."""
    boat = next((f.thing.name for f in figures if f.thing.seat and f.thing.zone == "afloat"), None)
    return [
        replace(f, aboard=boat) if boat and f.thing.alive and not f.aboard and _footing(f, stage) == "perch" else f
        for f in figures
    ]


def _unit(figures: Sequence[Figure]) -> float:
    """The size of a child in this picture: a mouse is seen from closer, and a crowd from further away."""
    actors = [figure for figure in figures if figure.thing.role != "landmark"] or figures
    unit = _CHILD_PX / max([0.4, *(figure.thing.size for figure in actors)]) ** 0.55
    # A landmark stands behind the rest, and so takes little room from them.
    area = sum(
        f.count * float(np.prod(extent(f, _size(f, unit)))) * (0.4 if f.thing.role == "landmark" else 1)
        for f in figures
    )
    return float(unit * min(1, (_MOST_AREA_PX / max(area, 1)) ** 0.5))


def _size(figure: Figure, unit: float) -> float:
    size = min(unit * figure.thing.size * figure.scale, _WIDEST_PX)
    return size * min(1, _TALLEST_PX / extent(figure, size)[1])


def _footing(figure: Figure, stage: Stage) -> str:
    thing = figure.thing
    if thing.zone == "air" or (figure.doing == "flying" and ("flies" in thing.traits or thing.alive)):
        return "air"
    swims = thing.zone in ("water", "afloat") or (thing.zone == "shore" and figure.doing == "swimming")
    if stage.medium == "water":
        return "air" if thing.zone == "water" or (thing.alive and thing.home != "beach") else "ground"
    if stage.medium == "space" and not stage.ground:
        return "air"
    if stage.water and "swims" in thing.traits and stage.water[3] >= FLOOR:
        return "water"
    if stage.water and (swims or figure.doing == "swimming" or (thing.zone == "shore" and not stage.ground)):
        return "water"
    if stage.ground:
        return "pool" if swims else "ground"
    return "air" if "flies" in thing.traits or (swims and not stage.water) else "perch"


def _best(easel: Easel, stage: Stage, unplaced: Spot, placed: Sequence[Spot], focus: float) -> Spot:
    area = {"air": stage.air, "water": stage.water}.get(unplaced.footing, stage.ground)
    left, top, right, bottom = area or stage.water or (150, 540, 1130, 600)
    thing = unplaced.figure.thing
    width, height = extent(unplaced.figure, unplaced.size)
    xs, ys = scatter(easel.rng, _TRIES, left, top, right, bottom).T
    nearness = (ys - top) / (bottom - top)
    scales = np.ones(_TRIES) if unplaced.footing == "air" else np.clip(1 - (FLOOR - ys) / 420, 0.6, 1)
    xs = np.clip(xs, _MARGIN_PX + width * scales / 2, WIDTH - _MARGIN_PX - width * scales / 2)
    ys = np.maximum(ys, _MARGIN_PX + height * scales)
    boxes = np.column_stack([xs - width * scales / 2, ys - height * scales, xs + width * scales / 2, ys])

    if thing.role == "landmark" and placed:
        cost = nearness + np.abs(np.abs(xs - WIDTH / 2) - 340) / 500
    elif "held" in thing.traits and placed:
        cost = np.abs(np.abs(xs - placed[0].x) - 190) / 300 + np.abs(nearness - 0.25)
    elif placed:
        cost = np.abs(xs - focus - (WIDTH / 2 - focus) * 1.5) / 700 + np.abs(nearness - easel.between(0.4, 1)) * 0.35
    else:
        cost = np.abs(xs - focus) / 200 + np.abs(nearness - (0.9 if unplaced.footing != "air" else 0.75))
    cost += easel.rng.uniform(0, 0.15, _TRIES)
    for spot in placed:
        cost += _overlap(boxes, spot.box, 22) * (2 if "landmark" in (thing.role, spot.figure.thing.role) else 9)
    for piece, box in easel.furniture:
        cost += _overlap(boxes, box, 0) * (4 if any(piece.thing == f.thing for f in easel.scene.figures) else 0.5)
    best = int(cost.argmin())
    return replace(unplaced, x=float(xs[best]), y=float(ys[best]), size=unplaced.size * float(scales[best]))


def _overlap(boxes: np.ndarray, other: Box, gap: float) -> np.ndarray:
    """For each box, how much of the smaller of the two is hidden."""
    shared = np.minimum(boxes[:, 2:], np.array(other[2:]) + gap) - np.maximum(boxes[:, :2], np.array(other[:2]) - gap)
    smaller = np.minimum((boxes[:, 2:] - boxes[:, :2]).prod(axis=1), (other[2] - other[0]) * (other[3] - other[1]))
    return np.asarray(np.maximum(shared, 0).prod(axis=1) / smaller)
