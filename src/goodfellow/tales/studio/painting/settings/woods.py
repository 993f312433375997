"""Places that close in overhead."""

import numpy as np

from goodfellow.tales.studio.painting.colours import mix, shaded
from goodfellow.tales.studio.painting.easel import Easel
from goodfellow.tales.studio.painting.scenery import land, plants
from goodfellow.tales.studio.painting.scenery.sky import sky
from goodfellow.tales.studio.painting.settings.country import green_stage
from goodfellow.tales.studio.painting.shapes import (
    HEIGHT,
    WIDTH,
    below,
    blob,
    box,
    leaves,
    limb,
    oval,
    ridge,
    scatter,
    smooth,
)
from goodfellow.tales.studio.painting.stage import Stage, strip

_TROPICAL = ("#58a86c", "#3c9478", "#84bc54", "#4c9c5c")


def forest(easel: Easel) -> Stage:
    _depths(easel, easel.greenery.foliage)
    land.lawn(easel, flowers=24)
    if easel.rng.random() < 0.6:
        land.path(easel, easel.x(easel.between(0.56, 0.66)), 512)
    if easel.scene.season == "winter" or easel.rng.random() < 0.5:
        for share, height in ((0.36, 250), (0.75, 320)):
            plants.fir(easel, easel.x(share), 522, height, far=0.4)
    for share in (0.2, 0.85):
        x = easel.x(share + easel.between(-0.03, 0.03))
        plants.trunk(easel, x, 535, 520, 30, far=0.2)
        plants.foliage(easel, x, 95, 200, 125, easel.pick(easel.greenery.foliage), far=0.25)
        plants.bush(easel, x + easel.between(-70, 70), 545, 68, far=0.1)
    sunbeams(easel)
    _near_trees(easel, easel.greenery.foliage)
    if easel.scene.season != "winter":
        easel.furnish("mushroom", easel.x(0.1), 640, 56)
    return green_stage(easel, 0.14, 0.86)


def jungle(easel: Easel) -> Stage:
    _depths(easel, _TROPICAL)
    for share in (0.27, 0.76):
        plants.palm(easel, easel.x(share), 510, easel.between(330, 400), far=0.35, colour=_TROPICAL[0])
    land.ground(easel, ridge(easel.rng, 510, 12), ("#ccdc80", "#68a868"))
    for share in (0.14, 0.3, 0.7, 0.86):
        plants.fern(easel, easel.x(share), 540, easel.between(100, 150), easel.pick(_TROPICAL))
    sunbeams(easel)
    _near_trees(easel, _TROPICAL)
    for x in np.array([120, 330, 820, 1020]) + easel.rng.uniform(-60, 60, 4):
        vine = smooth([(x, 0), (x + 20, easel.between(170, 330)), (x + 130, easel.between(200, 300)), (x + 190, 0)])
        easel.wash(
            [limb(vine, 5, 4), *leaves(vine, 26, easel.rng.uniform(1.5, 4.8, len(vine)), 0.26)],
            "#4c8c58",
            stray="#90b850",
        )
    plants.grass(easel, scatter(easel.rng, 30, 0, 540, WIDTH, 650), 24)

    def foreground() -> None:
        for x, heading in ((-10, 0.5), (WIDTH + 10, -0.5)):
            plants.broad_leaves(easel, x, 790, 310, heading, _TROPICAL)

    if easel.shows("flower"):
        easel.furnish("tulip", easel.x(0.9), 600, 70, colour="#f0705c")
    return Stage(strip(easel, 0.15, 0.85), grassy=True, foreground=foreground)


def _depths(easel: Easel, greens: tuple[str, ...]) -> None:
    """Rank behind rank of trees, paler and bluer as they go, round a bright clearing."""
    rng = easel.rng
    sky(easel, 540, clouds=0, sun_at=0.6)
    if not easel.light.dark:
        easel.glow(easel.x(0.58), 400, 520, easel.light.on("#fbf8c8"), 0.85)
    if "mountains" in easel.scene.beyond:
        land.mountains(easel, 480, 300, far=0.45)
    for far, count, girth, foot in ((0.74, 15, 11, 500), (0.52, 8, 19, 520)):
        xs = (np.arange(count) + rng.uniform(0, 1, count)) * WIDTH / count
        xs = xs[np.abs(xs - easel.x(0.6)) > (1 - far) * 330 + 90]
        boles = [
            limb([(x, foot), (x + rng.normal(0, 10), 280), (x + rng.normal(0, 22), 0)], girth * 1.4, girth, girth * 0.6)
            for x in xs
        ]
        boles += [
            limb([(x, y), (x + side * 40, y - 40), (x + side * 62, y - 130)], girth * 0.5, 2)
            for x, y, side in zip(xs, rng.uniform(200, 330, len(xs)), rng.choice((-1, 1), len(xs)), strict=True)
        ]
        easel.wash(boles, "#587878", "#78907c", far=far)
        crowns = [blob(rng, x, easel.between(10, 150 * far + 30), 105, 85, rough=0.2, lobes=21) for x in xs]
        shrubs = [
            blob(rng, x, foot - 8, 85, easel.between(30, 75), rough=0.2, lobes=19) for x in rng.uniform(0, WIDTH, 12)
        ]
        for masses in (crowns, shrubs):
            easel.wash(masses, greens[1], shaded(greens[3], 0.5), stray=greens[2], far=far - 0.15)


def _near_trees(easel: Easel, greens: tuple[str, ...]) -> None:
    for share, girth in ((0.03, 78), (0.97, 60)):
        easel.shadow(easel.x(share), 608, 230)
        plants.trunk(easel, easel.x(share), 605, 680, girth)
    for share, y in ((0.33, -25), (0.88, -10), (0.15, 0), (0, 85), (1.02, 90)):
        plants.foliage(easel, easel.x(share), y + easel.between(-15, 15), 185, 105, easel.pick(greens))


def sunbeams(easel: Easel, colour: str = "#fffbd8") -> None:
    if easel.light.dark or easel.scene.weather & {"rain", "storm", "fog"} or not easel.shows("sun"):
        return
    x, slant = easel.x(0.62), -easel.sun_side * 250
    beams = [
        limb([(x + step * 95, 0), (x + step * 150 + slant, 620)], 18, easel.between(50, 100)) for step in (-1, 0.1, 1)
    ]
    easel.sheet.wash(beams, [colour], wet=7, strength=0.5, fade=(200, 640))


def cave(easel: Easel) -> Stage:
    rng, x = easel.rng, easel.x(0.56)
    easel.wash([box(0, 0, WIDTH, 600)], "#94c4d8", "#d8f0e4", stray="#a8e0dc")
    for reach, colour in ((210, "#a8c8e0"), (340, "#98a4d4"), (480, "#8880bc"), (640, "#685c9c")):
        turn = np.linspace(-1.75, 1.75, 40)
        radius = reach * (1 + rng.normal(0, 0.035, 40))
        arch = smooth(
            np.column_stack([x + (640 - x) * reach / 640 + radius * np.sin(turn), 500 - 0.74 * radius * np.cos(turn)]),
            rounds=1,
        )
        wall = np.vstack(
            [arch, [(arch[-1, 0], 600), (WIDTH + 40, 600), (WIDTH + 40, 0), (-40, 0), (-40, 600), (arch[0, 0], 600)]]
        )
        drips = [
            limb([(px, py - 20), (px + 2, py + reach * easel.between(0.08, 0.24))], reach * 0.09, reach * 0.035, 1)
            for px, py in arch[rng.integers(18, 62, 9)]
        ]
        easel.wash([wall, *drips], colour, mix(colour, "#c89c9c", 0.4), stray=shaded(colour, 0.5))
    floor = ridge(rng, 515, 10, 3)
    land.ground(easel, floor, ("#ecd8c8", "#9c8cbc"))
    land.pebbles(easel, (0, 540, WIDTH, 660), "#8c80a4")
    for share, y, size in ((0.2, 545, 80), (0.86, 560, 120), (0.07, 630, 170), (0.96, 650, 110)):
        cx, colour = easel.x(share), easel.pick(("#84e4e0", "#f0a4e0", "#a8c4fc"))
        easel.glow(cx, y - size * 0.4, size * 1.2, colour, 0.5)
        for lean in (-0.6, 0.55, -0.05):
            turning = np.array([(np.cos(lean), np.sin(lean)), (-np.sin(lean), np.cos(lean))])
            prism = np.array([(-0.08, 0), (-0.14, -0.75), (0, -1), (0.14, -0.75), (0.08, 0)]) * size * (
                1 - abs(lean) * 0.6
            ) @ turning + (cx, y)
            easel.sheet.wash([prism], ["#ffffff", colour])
            easel.glaze([prism[[0, 1, 2]]], "#ccc8ec")
        land.rock(easel, cx, y + 14, size * 0.3, "#8078a4")
    easel.sheet.wash(
        [oval(easel.x(0.45), 590, 300, 45)], ["#f8e4bc"], wet=30, strength=0.6, within=[below(floor, HEIGHT)]
    )
    return Stage(strip(easel, 0.15, 0.85), air=(300, 220, 980, 400))
