"""Places that people have built, seen from outside."""

import numpy as np

from goodfellow.tales.studio.painting.colours import shaded
from goodfellow.tales.studio.painting.easel import Easel
from goodfellow.tales.studio.painting.scenery import land, plants
from goodfellow.tales.studio.painting.scenery.sky import sky
from goodfellow.tales.studio.painting.settings.country import green_stage
from goodfellow.tales.studio.painting.shapes import HEIGHT, WIDTH, blob, box, ridge, scatter, smooth
from goodfellow.tales.studio.painting.stage import Stage, strip

PAINTS = ("#f0b49c", "#f6dc9c", "#a8ccd8", "#e8a8b0", "#bcd4a8", "#c8b8dc")
_HOMES = ("house", "townhouse")


def castle(easel: Easel) -> Stage:
    sky(easel)
    land.hills(easel, 430)
    x = easel.x(0.72)
    easel.wash([blob(easel.rng, x, 560, 400, 95, rough=0.04)], *easel.greenery.ground, far=0.1)
    easel.furnish("castle", x, 492, 440, far=0.08)
    for side in (-1, 1):
        plants.bush(easel, x + side * 195, 505, 52, far=0.1)
    land.lawn(easel, 520)
    land.path(easel, x, 492)
    land.framing_tree(easel, 0.02)
    return green_stage(easel)


def village(easel: Easel) -> Stage:
    sky(easel)
    land.hills(easel, 390)
    easel.furnish("windmill", easel.x(0.69), 410, 170, far=0.35)
    land.lawn(easel, 480, flowers=16)
    land.path(easel, easel.x(0.52), 484)
    rows = (
        (0.36, 490, 150, 0.25),
        (0.64, 492, 160, 0.25),
        (0.24, 510, 230, 0.12),
        (0.76, 515, 230, 0.12),
        (0.07, 550, 330, 0),
        (0.92, 555, 340, 0),
    )
    named = [kind for kind in _HOMES if any(figure.thing.name == kind for figure in easel.unpainted)]
    others = [kind for kind in _HOMES if kind not in named] or _HOMES
    for share, y, size, far in rows:
        # One that the text names gets a place at the front.
        kind = named.pop() if named and not far else easel.pick(others)
        easel.furnish(kind, easel.x(share), y, size, far=far, colour=easel.pick(PAINTS))
        plants.bush(easel, easel.x(share) + size * 0.36, y + 8, size * 0.15, far=far)
    if not (easel.light.dark or "sun" in easel.scene.weather):  # It would hang across the sun or the moon.
        bunting(easel, 60)
    return green_stage(easel)


def bunting(easel: Easel, y: float) -> None:
    for start, end in ((0, 660), (620, WIDTH)):
        string = smooth([(start, y - 50), ((start + end) / 2, y + 70), (end, y - 50)], rounds=4)
        xs = np.linspace(start + 30, end - 30, 12)
        flags = [
            np.array(
                [
                    (x - 16, np.interp(x - 16, *string.T)),
                    (x + 16, np.interp(x + 16, *string.T)),
                    (x, np.interp(x, *string.T) + 38),
                ]
            )
            for x in xs
        ]
        easel.pen([string], width=1.6)
        for index, colour in enumerate(("#ec786c", "#f6cc58", "#70b4d4")):
            easel.wash(flags[index::3], colour)


def _skyline(easel: Easel, foot: float, height: float, far: float) -> None:
    x, panes = -30.0, []
    while x < WIDTH:
        width = easel.between(95, 160) * (1 - far * 0.6)
        top = foot - height * easel.between(0.55, 1) * (0.65 + abs(x - 600) / 1300)
        roof = [(x + width / 2, top - width * 0.4)] * (easel.rng.random() < 0.35)
        front = np.array([(x, foot), (x, top), *roof, (x + width, top), (x + width, foot)])
        colour = easel.pick(PAINTS)
        easel.wash([front], colour, stray=shaded(colour, 0.5), far=far)
        if far < 0.5:
            easel.glaze([box(x, top, x + 14, foot), box(x - 3, top, x + width + 3, top + 9)], "#d0c8dc")
            easel.pen([front], strength=0.6 - far)
            panes += [
                box(px - 8, py, px + 8, py + 24)
                for px in np.linspace(x + 32, x + width - 22, int(width / 40))
                for py in np.arange(top + 26, foot - 50, 46)
            ]
        x += width + easel.between(-4, 10)
    if easel.light.dark:
        easel.sheet.wash([pane for pane in panes if easel.rng.random() < 0.7], ["#fde490"], "#fcc468")
    else:
        easel.wash(panes, "#88a8c8", stray="#f4f4e8", far=far)


def city(easel: Easel) -> Stage:
    sky(easel, 520)
    _skyline(easel, 520, 430, 0.68)
    _skyline(easel, 520, 340, 0.12)
    snowy = easel.scene.season == "winter"
    land.ground(easel, ridge(easel.rng, 516, 1), None if snowy else ("#f0e4d4", "#d0c4c0"))
    easel.wash([box(0, 570, WIDTH, HEIGHT)], "#c4c0cc", "#a4a4bc", stray="#c8bcc0", strength=0.4 if snowy else 1)
    easel.pen([ridge(easel.rng, y, 1) for y in (562, 571)], width=1.6)
    easel.wash([box(x, 672, x + 90, 680) for x in range(30, WIDTH, 190)], "#fdf6e0", dry=0.3, strength=0.7)
    if easel.shows("tree"):
        plants.tree(easel, easel.x(0.06), 552, 300)
    if easel.light.dark:
        easel.glow(easel.x(0.9), 305, 130)
    easel.furnish("lamp-post", easel.x(0.9), 556, 290)
    return Stage(strip(easel, 0.1, 0.88, 556))


def site(easel: Easel) -> Stage:
    sky(easel, 510)
    _skyline(easel, 505, 260, 0.66)
    left, _, right, _ = strip(easel, 0.03, 0.27)
    bricks = [
        box(x + row % 2 * 16, 484 - row * 17, x + row % 2 * 16 + 29, 498 - row * 17)
        for row in range(11)
        for x in np.arange(left, right - 30 - row**2 * 1.6, 32)
    ]
    easel.wash(bricks, "#dc8468", stray="#e8b088", far=0.1)
    poles = [box(x - 3, 215, x + 3, 510) for x in np.linspace(left, right, 4)]
    easel.wash(poles, "#7888a4", far=0.1)
    easel.wash([box(left - 15, y, right + 15, y + 9) for y in (245, 335, 425)], "#d8ac68", far=0.1)
    easel.furnish("crane", easel.x(0.76), 510, 460, far=0.1)
    land.ground(easel, ridge(easel.rng, 505, 6, 3), ("#f0d8a8", "#cca070"))
    for share, size, colour in ((0.94, 120, "#c89868"), (0.84, 66, "#ecc880")):
        land.rock(easel, easel.x(share), 560, size, colour)
    land.pebbles(easel, (0, 520, WIDTH, 670), "#a8846c", 70)
    easel.furnish("cone", easel.x(0.06), 620, 84)
    return Stage(strip(easel, 0.1, 0.9))


def playground(easel: Easel) -> Stage:
    sky(easel)
    _skyline(easel, 470, 190, 0.72)
    if easel.shows("tree"):
        land.thicket(easel, ridge(easel.rng, 470, 5), 64, far=0.3)
    land.lawn(easel, 475, flowers=16)
    land.fence(easel, -10, WIDTH + 60, 492)
    easel.wash([blob(easel.rng, 640, 590, 560, 72, rough=0.07)], land.SAND[0], stray=land.SAND[1], dry=0.15)
    land.framing_tree(easel, 0.0)
    easel.furnish("swing", easel.x(0.2), 548, 270, far=0.05)
    easel.furnish("playground-slide", easel.x(0.84), 570, 290, colour="#f0b040")
    plants.grass(easel, scatter(easel.rng, 14, 0, 655, WIDTH, 675), 18)
    return green_stage(easel)
