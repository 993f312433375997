"""Open country."""

from functools import partial

import numpy as np

from goodfellow.tales.studio.painting.colours import mix
from goodfellow.tales.studio.painting.easel import Easel
from goodfellow.tales.studio.painting.scenery import land, plants
from goodfellow.tales.studio.painting.scenery.sky import sky
from goodfellow.tales.studio.painting.shapes import (
    WIDTH,
    below,
    blob,
    height_at,
    limb,
    oval,
    ribbon,
    ridge,
    scatter,
    smooth,
)
from goodfellow.tales.studio.painting.stage import Stage, strip


def green_stage(easel: Easel, start: float = 0.1, end: float = 0.9) -> Stage:
    grassy = easel.scene.season != "winter"
    return Stage(strip(easel, start, end), grassy=grassy, foreground=partial(land.verge, easel))


def meadow(easel: Easel) -> Stage:
    sky(easel)
    land.hills(easel, easel.between(370, 450))
    land.lawn(easel, flowers=90)
    if easel.rng.random() < 0.5:
        land.path(easel, easel.x(0.7), 512)
    if easel.free_to_add("tree"):
        plants.tree(easel, easel.x(easel.between(0.8, 0.92)), 525, easel.between(170, 240), far=0.2)
    land.framing_tree(easel)
    return green_stage(easel)


def farm(easel: Easel) -> Stage:
    sky(easel)
    land.hills(easel, 400)
    if easel.scene.season != "winter":
        field = [below(ridge(easel.rng, 455, 14, 1, 40), 560)]
        easel.wash(field, "#f4d878", stray="#e8bc5c", far=0.1)
        furrows = [
            limb([(640 + step * 45, 420), (600 + step * 75, 480), (520 + step * 120, 560)], 3, 14)
            for step in range(-14, 15)
        ]
        easel.glaze(furrows, "#f0dcb4", within=field)
    land.lawn(easel, 515, flowers=20)
    land.path(easel, easel.x(0.77), 528)
    land.fence(easel, easel.x(-0.02), easel.x(0.66), 535)
    easel.furnish("barn", easel.x(0.8), 535, 340, far=0.05)
    easel.furnish("haystack", easel.x(0.95), 565, 110)
    land.framing_tree(easel, 0.03)
    return green_stage(easel)


def garden(easel: Easel) -> Stage:
    sky(easel)
    land.thicket(easel, ridge(easel.rng, 460, 8), 85, far=0.4)
    land.lawn(easel, 490, flowers=0)
    easel.furnish("house", easel.x(0.84), 510, 380, far=0.1)
    land.fence(easel, easel.x(-0.02), easel.x(0.72), 515, "#fdf8ec", pickets=True)
    land.framing_tree(easel)
    for share in (0.2, 0.66, 0.97):
        plants.bush(easel, easel.x(share), 540, 70)
    plants.flowers(easel, (0, 490, WIDTH, 545), 90, 19)
    if easel.shows("flower") and easel.scene.season != "winter":
        easel.furnish("sunflower", easel.x(0.93), 590, 150)
    return green_stage(easel)


def mountains(easel: Easel) -> Stage:
    sky(easel)
    land.mountains(easel, 440, 250, far=0.6, peaks=5)
    land.mountains(easel, 490, 400, far=0.12, peaks=3)
    slope = ridge(easel.rng, 478, 16, 1.5, 50 * easel.sun_side)
    _fir_line(easel, slope, 14, 75, 0.4)
    easel.wash([below(slope, 600)], *reversed(easel.greenery.ground), far=0.25)
    land.lawn(easel, 520)
    land.rock(easel, easel.x(0.9), 585, 60)
    land.rock(easel, easel.x(0.84), 595, 28)
    _near_firs(easel)
    return green_stage(easel)


def snow(easel: Easel) -> Stage:
    sky(easel)
    land.mountains(easel, 440, 260, far=0.45)
    slope = ridge(easel.rng, 440, 22, 1.5, 60)
    easel.wash([below(slope, 600)], "#ffffff", "#bccce8", stray="#e8e4f4")
    _fir_line(easel, slope + np.array([0, 22]), 11, 95, 0.4)
    land.lawn(easel)
    _near_firs(easel)
    return green_stage(easel)


def _fir_line(easel: Easel, line: np.ndarray, count: int, height: float, far: float) -> None:
    for x in easel.rng.uniform(0, WIDTH, count * easel.shows("tree")):
        plants.fir(easel, x, height_at(line, x) + 8, height * easel.between(0.6, 1.2), far=far)


def _near_firs(easel: Easel) -> None:
    if easel.shows("tree"):
        for share, y, height, far in ((0.13, 540, 250, 0.2), (0.96, 550, 290, 0.1), (0.04, 590, 430, 0)):
            plants.fir(easel, easel.x(share), y, height * easel.between(0.85, 1.1), far=far)


def desert(easel: Easel) -> Stage:
    sky(easel, clouds=2)
    for share, size in ((0.7, 170), (0.84, 115)):
        x = easel.x(share)
        easel.wash(
            [np.array([(x - size * 1.2, 450), (x, 440 - size), (x + size * 1.2, 450)])],
            "#ecc088",
            stray="#e0a888",
            far=0.25,
        )
        easel.glaze(
            [
                np.array(
                    [(x - easel.sun_side * size * 1.2, 450), (x, 440 - size), (x - easel.sun_side * size * 0.2, 450)]
                )
            ],
            "#dcc8d4",
        )
    for y, colour, far in ((425, "#e8a878", 0.35), (465, "#f0b870", 0.12)):
        dune = ridge(easel.rng, y, 26, 2)
        easel.wash([below(dune, 580)], colour, land.SAND[0], stray="#f4cc8c", far=far)
        easel.glaze([ribbon(dune + np.array([14, 12]), (0, 30, 0, 36, 0, 26, 0))], "#ecd4d0", within=[below(dune)])
    land.ground(easel, ridge(easel.rng, 520, 14), ("#fce4a8", "#f0bc78"))
    land.pebbles(easel, (0, 540, WIDTH, 660), "#cc9868")
    easel.furnish("cactus", easel.x(0.08), 600, 270)
    land.rock(easel, easel.x(0.92), 590, 55, "#dca07c")
    plants.grass(easel, scatter(easel.rng, 9, 0, 540, WIDTH, 640), 28, "#b8a060")
    return Stage(strip(easel, 0.14, 0.88))


def savanna(easel: Easel) -> Stage:
    sky(easel)
    land.hills(easel, 450, wooded=False, colours=("#f0dc94", "#ccbc70"))
    land.ground(easel, ridge(easel.rng, 500, 5), ("#f6e29c", "#dcb864"))
    for share, y, height, far in ((0.3, 490, 90, 0.5), (0.62, 498, 120, 0.4), (0.88, 560, 430, 0))[
        : 3 * easel.shows("tree")
    ]:
        x = easel.x(share)
        plants.trunk(easel, x, y, height * 0.88, height * 0.05, far=far)
        for across, up, reach in ((-0.25, 0.74, 0.3), (0.26, 0.8, 0.3), (0, 0.9, 0.42)):
            plants.foliage(
                easel, x + across * height, y - up * height, reach * height, height * 0.09, "#98b058", far=far
            )
    plants.grass(easel, scatter(easel.rng, 90, 0, 515, WIDTH, 650), 32, "#c0a050")
    corners = np.vstack([scatter(easel.rng, 7, x, 750, x + 190, 810) for x in (0, WIDTH - 170)])
    return Stage(strip(easel, 0.08, 0.82), foreground=partial(plants.grass, easel, corners, 70, "#b8944c"))


def volcano(easel: Easel) -> Stage:
    sky(easel, clouds=3)
    rng, x = easel.rng, easel.x(0.72)
    smoke = [
        blob(rng, x - easel.sun_side * step**2 * 9, 165 - step * 28, 32 + step * 17, 24 + step * 7, lobes=9)
        for step in range(6)
    ]
    easel.wash(smoke, "#f4ecec", "#b8a4b4", stray="#d8ccd8", strength=0.9)
    easel.glow(x, 185, 120, "#fcc070", 0.8)
    flank = smooth([(55, 190), (110, 320), (260, 440), (480, 500)])
    cone = [np.vstack([flank[::-1] * (-1, 1), [(0, 202)], flank]) + np.array([x, 0])]
    easel.wash(cone, "#8c7088", "#b08c84", "#a8b484", stray="#9c84a0", far=0.1)
    gullies = [
        limb([(x + side * 25, 200), (x + side * 60, 330), (x + side * 170, 470)], 3, 34, 2)
        for side in (-1.7, -0.7, 0.5, 1.6)
    ]
    easel.glaze(gullies, "#d0c8dc", within=cone)
    lava = [
        limb(
            [
                (x + side * 30, 190),
                (x + side * 42 + 12, 240),
                (x + side * 58 - 10, 280),
                (x + side * 90, easel.between(300, 400)),
            ],
            34,
            14,
            12,
            3,
        )
        for side in (-1, 0.1, 1)
    ]
    easel.sheet.wash(lava, ["#fdd858", "#f47c3c", "#dc5040"], within=cone)
    land.thicket(easel, ridge(rng, 495, 6), 42, far=0.3)
    land.lawn(easel, flowers=0)
    land.rock(easel, easel.x(0.93), 590, 58, "#a8949c")
    if easel.shows("tree"):
        plants.palm(easel, easel.x(0.16), 535, 260, far=0.2)
        plants.palm(easel, easel.x(0.04), 590, 480)
    return green_stage(easel)


def sweetland(easel: Easel) -> Stage:
    sky(easel)
    rng = easel.rng
    for share in rng.permutation(np.linspace(0.05, 0.95, 5)):
        x, tall = easel.x(share), easel.between(150, 300)
        scoop = [blob(rng, x, 490, 165, tall, rough=0.04)]
        easel.wash(scoop, easel.pick(("#f8b4cc", "#b4e4cc", "#d4bcec", "#fcd8a0")), "#fce8e0", far=0.2)
        drips = [oval(x + step * 42, 490 - tall * 0.8, 25, easel.between(30, 70)) for step in range(-4, 5)]
        easel.wash(
            [*drips, oval(x, 470 - tall, 190, 60)], easel.pick(("#fdf0d4", "#b07c5c", "#f08cac")), within=scoop, far=0.1
        )
        easel.pen(scoop, "#d8a8b8")
        easel.solid(oval(x, scoop[0][:, 1].min() - 6, 15), "#e8506c", far=0.1)
    land.ground(easel, ridge(rng, 500, 14), ("#e0f6e0", "#a8e0cc"))
    easel.wash([land.track(easel, easel.x(0.66), 510, 520)], "#fde0e8", stray="#f8b8d0")
    for colour in ("#f0708c", "#6cc4dc", "#f8cc50"):
        land.pebbles(easel, (0, 520, WIDTH, 660), colour, 22)
    for share, y, height, colour in (
        (0.2, 530, 210, "#68c8b8"),
        (0.8, 530, 230, "#f8b848"),
        (0.06, 590, 400, "#f4709c"),
    ):
        x, radius, turn = easel.x(share), height * 0.21, np.linspace(0, 19, 120)
        easel.shadow(x, y, radius)
        easel.solid(limb([(x, y), (x, y - height * 0.7)], height * 0.035, height * 0.035), "#fdf4e4")
        easel.solid(oval(x, y - height * 0.8, radius), colour)
        swirl = np.column_stack([np.cos(turn), np.sin(turn)]) * (turn / 20.5 * radius)[:, None] + (x, y - height * 0.8)
        easel.wash([ribbon(swirl, (3, radius * 0.14, radius * 0.12))], mix(colour, "#ffffff", 0.9))
    easel.furnish("candy-cane", easel.x(0.94), 590, 330)
    easel.furnish("cupcake", easel.x(0.87), 600, 110)
    return Stage(strip(easel, 0.12, 0.84))
