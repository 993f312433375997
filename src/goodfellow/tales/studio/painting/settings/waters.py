"""In and beside the water."""

from functools import partial

import numpy as np

from goodfellow.tales.studio.painting.colours import shaded
from goodfellow.tales.studio.painting.easel import Easel
from goodfellow.tales.studio.painting.scenery import land, plants
from goodfellow.tales.studio.painting.scenery.sky import sky
from goodfellow.tales.studio.painting.settings.woods import sunbeams
from goodfellow.tales.studio.painting.shapes import (
    HEIGHT,
    WIDTH,
    Points,
    below,
    blob,
    box,
    limb,
    oval,
    ribbon,
    ridge,
    scatter,
    smooth,
    wander,
)
from goodfellow.tales.studio.painting.stage import FLOOR, Stage, strip


def _banks(easel: Easel) -> None:
    sky(easel)
    land.hills(easel, 385)
    if easel.shows("tree"):
        land.thicket(easel, ridge(easel.rng, 452, 4), 95 if easel.scene.beyond & {"forest", "jungle"} else 44, far=0.25)
    land.lawn(easel, 450)


def _pool(easel: Easel, shape: Points) -> None:
    easel.wash(
        [shape + np.array([0, -7]), shape + np.array([-easel.sun_side * 14, 3])], "#b8a478", stray="#88a068", dry=0.2
    )
    frozen = easel.scene.season == "winter"
    land.water(easel, shape, ("#e4f2fa", "#a8cce8") if frozen else ("#c4e8e4", "#68b4cc"))
    mirrored = [blob(easel.rng, x, shape[:, 1].min() + 22, 70, 30, rough=0.3) for x in easel.rng.uniform(0, WIDTH, 7)]
    easel.glaze(mirrored, "#c0dcc4", wet=7, within=[shape])


def pond(easel: Easel) -> Stage:
    _banks(easel)
    _pool(easel, blob(easel.rng, easel.x(0.72), 596, 500, 128, rough=0.07))
    if easel.scene.season != "winter":
        turn = np.linspace(0.5, 2 * np.pi, 24)
        pad = np.vstack([np.column_stack([np.cos(turn), 0.32 * np.sin(turn)]), [(0, 0)]])
        pads = [
            pad * easel.between(22, 40) + spot for spot in scatter(easel.rng, 9, *strip(easel, 0.55, 0.97, 530, 680))
        ]
        easel.wash(pads, "#8cc068", stray="#58a070")
        if easel.shows("flower"):
            easel.furnish("lotus", easel.x(0.88), 650, 62)
    for share, y, height in ((0.56, 474, 70), (0.95, 495, 120), (0.99, 700, 240)):
        plants.reeds(easel, easel.x(share), y, height)
    land.framing_tree(easel, 0.03)
    return Stage(
        strip(easel, 0.08, 0.27),
        strip(easel, 0.47, 0.86, 580, FLOOR + 25),
        grassy=True,
        foreground=partial(land.verge, easel, (0.03,)),
    )


def river(easel: Easel) -> Stage:
    _banks(easel)
    near = [(0.6, 452), (0.68, 470), (0.44, 505), (0.42, 600), (0.5, 700), (0.36, HEIGHT + 20)]
    distant = [(1.1, HEIGHT + 20), (1.02, 620), (0.78, 525), (0.8, 470), (0.64, 452)]
    banks = [smooth([(easel.x(share), y) for share, y in bank]) for bank in (near, distant)]
    _pool(easel, np.vstack(banks))
    for x, y in sorted((*banks[0][[14, 19, 23]], *banks[1][[14, 17, 21]]), key=lambda spot: spot[1]):
        land.rock(easel, x, y + 8, (y - 410) * 0.2)
    if easel.shows("tree"):
        plants.tree(easel, easel.x(0.93), 510, 290, far=0.1)
    plants.reeds(easel, easel.x(0.98), 640, 170)
    land.framing_tree(easel, 0.03)
    return Stage(
        strip(easel, 0.08, 0.36),
        strip(easel, 0.56, 0.85, 590, FLOOR + 25),
        grassy=True,
        foreground=partial(land.verge, easel, (0.03,)),
    )


def _open_water(easel: Easel, horizon: float, bottom: float, colours: tuple[str, str]) -> None:
    sky(easel, horizon + 20)
    easel.wash([blob(easel.rng, easel.x(0.93), horizon + 8, 210, 52, rough=0.2)], "#78a490", stray="#8c9cb8", far=0.45)
    land.water(easel, box(0, horizon, WIDTH, bottom), colours)


def beach(easel: Easel) -> Stage:
    _open_water(easel, 375, 640, ("#58a8d4", "#8ce0d4"))
    shore = ridge(easel.rng, 520, 10, 3, 70 * easel.sun_side)
    for up, width in ((70, 7), (36, 12)):
        easel.wash(
            [ribbon(ridge(easel.rng, 520 - up, 7, 5, 50 * easel.sun_side), (0, width, 2, width, 0, width, 3))],
            "#ffffff",
            dry=0.35,
        )
    land.ground(easel, shore, None if easel.scene.season == "winter" else land.SAND)
    easel.glaze([ribbon(shore + np.array([0, 14]), (26, 34, 24))], "#e8dcd0", wet=4)
    easel.wash([blob(easel.rng, x, y - 3, 30, easel.between(4, 9), lobes=7) for x, y in shore[::3]], "#ffffff", dry=0.2)
    land.pebbles(easel, (0, 570, WIDTH, 680), "#dcb488")
    if easel.scene.season != "winter":
        if easel.shows("tree") and easel.free_to_add("palm"):
            plants.palm(easel, easel.x(0.05), 600, easel.between(480, 560))
        plants.grass(easel, scatter(easel.rng, 6, *strip(easel, 0, 0.1, 600, 680)), 50, "#a8ac64")
        easel.furnish("spiral-shell", easel.x(0.92), 640, 44)
    return Stage(strip(easel, 0.12, 0.9, 575), strip(easel, 0.4, 0.92, 440, 475))


def sea(easel: Easel) -> Stage:
    _open_water(easel, 400, HEIGHT, ("#94d0e4", "#4898c8"))
    rough = 2 if easel.scene.weather & {"storm", "wind"} else 0.5 if easel.scene.mood == "calm" else 1
    for y in (445, 490, 555, 645):
        swell = ridge(easel.rng, y, 7, 2)
        swell[:, 1] -= (
            rough
            * (y - 390)
            * 0.085
            * (1 - np.abs(np.sin(swell[:, 0] / (y - 330) * 5 + y + wander(easel.rng, 130, 2))))
        )
        easel.glaze([below(swell, y + 90)], "#c4dcf4", fade=(y - 10, y + 90))
        easel.wash([ribbon(swell, easel.rng.uniform(0, (y - 380) * 0.035, 24))], "#ffffff", dry=0.33, strength=0.9)
    return Stage(None, strip(easel, 0.1, 0.9, 560, FLOOR + 15))


def undersea(easel: Easel) -> Stage:
    rng = easel.rng
    easel.sheet.wash([box(0, 0, WIDTH, 660)], easel.light.sky, easel.light.on("#70d0cc"), cover=0)
    easel.wash(
        [ribbon(ridge(rng, y, 9, 5), rng.uniform(0, 12, 16)) for y in (28, 55, 84)], "#f0fffc", dry=0.3, strength=0.6
    )
    for y, far in ((470, 0.75), (530, 0.5)):
        easel.wash([below(ridge(rng, y, 42, 3), 680)], "#3c64a4", stray="#7868b4", far=far)
        _kelp(easel, rng.uniform(0, WIDTH, 7), y + 40, 210, "#2c7c88", far)
    sunbeams(easel, "#eafffa")
    land.ground(easel, ridge(rng, 585, 14, 2), ("#f4e8bc", "#a8c8b8"))
    land.pebbles(easel, (0, 610, WIDTH, 700), "#a8a8a0")
    for share in (0.04, 0.96):
        x = easel.x(share)
        _kelp(easel, x + rng.uniform(-70, 70, 5), 660, 480, "#48a474", 0)
        land.rock(easel, x, 690, 105, "#9c94bc")
        _coral(easel, x + (640 - x) * 0.14, 670, easel.pick(("#f8888c", "#f8a860")))
        _coral(easel, x - (640 - x) * 0.02, 745, easel.pick(("#d490dc", "#f8c860")))
    for x, y in scatter(rng, 4, 100, 200, 1180, 420):
        beads = [oval(x + rng.normal(0, 10), y - step * 30, 3 + step * easel.between(0.8, 2)) for step in range(5)]
        easel.wash(beads, "#f4ffff", strength=0.55)
        easel.pen(beads, "#88bcd4")
    return Stage(strip(easel, 0.16, 0.84, 605, FLOOR + 6), air=(190, 230, 1090, 540), medium="water")


def _kelp(easel: Easel, xs: Points, y: float, height: float, colour: str, far: float) -> None:
    along = np.linspace(0, 1, 40)
    strands = []
    for x in xs:
        sway = np.sin(along * easel.between(7, 12) + x) * height * 0.045 + along * easel.between(-50, 50)
        strands.append(
            ribbon(
                np.column_stack([x + sway, y - along * height * easel.between(0.55, 1)]),
                np.array([2, 6, 4, 7, 4, 5, 0]) * height / 110,
            )
        )
    for half in (strands[::2], strands[1::2]):
        easel.wash(half, "#a8d070", colour, stray=shaded(colour), far=far, strength=0.88)


def _coral(easel: Easel, x: float, y: float, colour: str) -> None:
    twigs, tips = [], [(x, y, angle) for angle in (-0.6, 0, 0.6)]
    for length, width in ((48, 15), (38, 11), (26, 8)):
        grown = []
        for px, py, angle in tips:
            end = px + length * np.sin(angle), py - length * np.cos(angle) * easel.between(0.8, 1.2)
            twigs += [limb([(px, py), end], width, width * 0.8), oval(*end, width * 0.45)]
            grown += [(*end, angle * 0.8 + turn + easel.between(-0.2, 0.2)) for turn in (-0.45, 0.45)]
        tips = grown
    easel.wash(twigs, colour, shaded(colour, 0.6), stray=colour)
