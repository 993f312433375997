"""Paints the figures into their places, with whatever ties each to its surroundings."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from goodfellow.tales.studio.painting.easel import Box, Easel, Placement
from goodfellow.tales.studio.painting.figures.drawing import extent, flat_drawing
from goodfellow.tales.studio.painting.figures.layout import Spot, riders_of
from goodfellow.tales.studio.painting.scenery import land, plants
from goodfellow.tales.studio.painting.scenery.sky import cloud
from goodfellow.tales.studio.painting.shapes import WIDTH, blob, limb, scatter, smooth
from goodfellow.tales.studio.painting.stage import Stage
from goodfellow.tales.studio.scene import Figure

_HEADROOM_PX = 30


def paint_figures(easel: Easel, stage: Stage, spots: Sequence[Spot]) -> None:
    alive = [spot for spot in spots if spot.figure.thing.alive or spot.riders]
    middle = float(np.mean([spot.x for spot in alive])) if len(alive) > 1 else WIDTH / 2
    if easel.light.dark and stage.medium == "air" and alive:
        # A pool of light keeps the eye on the story.
        pool = blob(easel.rng, middle if len(alive) > 1 else alive[0].x, max(spot.y for spot in alive) - 12, 300, 46)
        easel.sheet.wash([pool], ["#d8ecec"], wet=34, strength=0.5)
    for piece, box in easel.furniture:
        _seat(easel, piece, box, riders_of(piece, easel.scene.figures), Placement(flip=easel.mirrored, lit=0.4))
    for spot in spots:
        _prepare(easel, stage, spot)
    for spot in spots:
        thing = spot.figure.thing
        if "held" in thing.traits:
            _string(easel, spot, alive, middle)
        # Those on the left are turned to face the others.
        _paint(easel, stage, spot, flip=spot.x < middle and (thing.alive or thing.role == "vehicle"))


def _string(easel: Easel, spot: Spot, alive: Sequence[Spot], middle: float) -> None:
    end = (spot.x - 6, spot.y + 150)
    if holder := min(alive, key=lambda other: abs(other.x - spot.x), default=None):
        left, top, right, bottom = holder.box
        reach = (right - left) * (0.42 if holder.figure.thing.role == "person" else 0.25)
        end = (holder.x + (reach if holder.x < middle else -reach), top + (bottom - top) * 0.48)
    easel.pen(
        [smooth([(spot.x, spot.y - 4), (spot.x, (spot.y + 2 * end[1]) / 3), end])], "#6a5048", width=1.6, strength=1
    )


def _prepare(easel: Easel, stage: Stage, spot: Spot) -> None:
    left, top, right, _ = spot.box
    x, y, width = spot.x, spot.y, right - left
    if "glows" in spot.figure.thing.traits:
        # What is tall has its light at the top.
        middle = top + min((y - top) / 2, 50 if spot.figure.thing.role == "landmark" else 140)
        easel.glow(x, middle, min(spot.size * 1.1, 190), strength=0.8 if easel.light.dark else 0.5)
    if spot.footing == "pool":
        land.water(easel, blob(easel.rng, x, y - 12, width * 0.85 + 30, 22 + width * 0.08, rough=0.08))
    elif spot.footing == "perch" and stage.water:
        land.ripples(easel, x, y + 14, width * 1.5 + 60)
        easel.solid(blob(easel.rng, x, y + 2, width * 0.7 + 36, 26, rough=0.08), land.SAND[0])
    elif spot.footing == "perch":
        cloud(easel, x, y + 34, width * 0.6 + 70, melting=False)
    if spot.footing in ("ground", "perch") and spot.figure.thing.name not in plants.TREES:
        easel.shadow(x, y - 2 - width * 0.025, width * 0.9)


def _paint(easel: Easel, stage: Stage, spot: Spot, *, flip: bool) -> None:
    figure, thing = spot.figure, spot.figure.thing
    left, top, right, _ = spot.box
    placement = Placement(flip=flip)
    if spot.footing in ("water", "pool"):
        waterline = spot.y - (spot.y - top) * (0.1 if thing.zone == "afloat" else 0.32)
        placement = replace(placement, waterline=waterline, seen_below=0.4 if thing.zone == "water" else 0.08)
        land.ripples(easel, spot.x, waterline, right - left)
    elif spot.footing == "air" and not (spot.riders or figure.wearing or figure.puppet or "held" in thing.traits):
        # What is drawn standing leans into its flight.
        placement = replace(placement, tilt=easel.between(14, 26) if thing.zone == "ground" else easel.between(-10, 10))
    leaping = figure.doing == "jumping" and spot.footing == "ground" and thing.alive and not spot.riders
    if thing.name in plants.TREES:
        plants.TREES[thing.name](easel, spot.x, spot.y, spot.size, colour=figure.colour)
    else:
        _dressed(easel, figure, spot.x, spot.y - leaping * min(50, top - _HEADROOM_PX), spot.size, placement)
    _seat(easel, figure, spot.box, spot.riders, placement)
    if stage.grassy and spot.footing == "ground":
        plants.grass(easel, scatter(easel.rng, 4, left - 10, spot.y + 2, right + 10, spot.y + 8), 19)


def _seat(easel: Easel, carrier: Figure, box: Box, riders: Sequence[Figure], placement: Placement) -> None:
    if not (carrier.thing.seat and riders):
        return
    left, top, right, bottom = box
    across, down = carrier.thing.seat
    span, level = max(right - left, bottom - top), top + (bottom - top) * down
    inside = "holds" in carrier.thing.traits
    sinking = 0.36 if inside else 0.25 if carrier.thing.alive else 0.03
    everyone = [replace(rider, look=rider.look + index) for rider in riders for index in range(rider.count)]
    if carrier.thing.name in plants.TREES:
        bough = [(left + span * 0.1, level - 8), ((left + right) / 2, level + 16), (right - span * 0.1, level - 8)]
        easel.wash([limb(bough, 4, 20, 4)], "#a8845c", stray="#bc9870")
    for place, rider in enumerate(everyone):
        ratio = rider.thing.size / carrier.thing.size
        size = (
            span
            * float(np.clip(ratio, 0.5 if inside else 0.3, 0.62 if inside or span > 400 else 1))
            / len(everyone) ** 0.3
        )
        height = extent(rider, size)[1]
        size *= min(1, (level - _HEADROOM_PX) / (height * (1 - sinking)))
        along = (1 - across if placement.flip else across) + 0.7 * ((place + 0.5) / len(everyone) - 0.5)
        seated = Placement(
            flip=placement.flip, waterline=level + 0.2 * (bottom - level) if inside else None, seen_below=0
        )
        # The puppet sits down, where a drawing only stands lower.
        sunk = extent(rider, size)[1] * sinking * (0.4 if rider.puppet and inside else 0.85 if rider.puppet else 1)
        _dressed(easel, rider, left + (right - left) * along, level + sunk, size, seated)
    if inside:
        easel.figure(carrier, (left + right) / 2, bottom, span, replace(placement, front_only=True))


def _dressed(easel: Easel, figure: Figure, x: float, y: float, size: float, placement: Placement) -> None:
    left, top, right, _ = easel.figure(figure, x, y, size, placement)
    if figure.wearing:
        across, down = _crown_of_head(figure)
        hat_x = left + (right - left) * (1 - across if placement.flip else across)
        easel.figure(
            figure.wearing, hat_x, top + (y - top) * down + size * 0.05, size * 0.3, Placement(flip=placement.flip)
        )


def _crown_of_head(figure: Figure) -> tuple[float, float]:
    """In parts of its width and height. The head is the highest thing on the side that a figure faces, ears apart."""
    solid = flat_drawing(figure, 64)[..., 3] > 0.5
    front = solid[:, : solid.shape[1] * 2 // 3]
    row = int(np.argmax(front.sum(axis=1) >= 0.55 * front[: len(front) // 2].sum(axis=1).max()))
    return float(np.flatnonzero(front[row]).mean() / solid.shape[1]) if front[row].any() else 0.5, row / len(solid)
