"""Indoors."""

import numpy as np

from goodfellow.tales.studio.painting.colours import light_of, mix, shaded
from goodfellow.tales.studio.painting.easel import Box, Easel
from goodfellow.tales.studio.painting.scenery.sky import moon
from goodfellow.tales.studio.painting.settings.towns import PAINTS, bunting
from goodfellow.tales.studio.painting.shapes import HEIGHT, WIDTH, blob, box, limb, oval, scatter, smooth, star
from goodfellow.tales.studio.painting.stage import Stage, strip

_SKIRTING = 500
_WOOD = "#cc9c68"


def _shell(easel: Easel, wall: str, rug: str) -> None:
    easel.wash([box(0, 0, WIDTH, _SKIRTING)], shaded(wall, 0.35), wall, stray=mix(wall, "#fcecd0", 0.6))
    if easel.rng.random() < 0.5:
        pattern = [box(x, 0, x + 26, _SKIRTING) for x in range(10, WIDTH, 68)]
    else:
        pattern = [star(x + row % 2 * 40, 30 + row * 62, 8, 4) for row in range(8) for x in range(10, WIDTH, 80)]
    easel.wash(pattern, "#fffaf0", strength=0.4)
    easel.wash([box(0, _SKIRTING, WIDTH, HEIGHT)], "#ecc898", "#d4a474", stray="#e4b484")
    easel.pen(
        [np.array([(640 + step * 85, _SKIRTING), (640 + step * 170, HEIGHT)]) for step in range(-8, 9)],
        strength=0.4,
        width=1.5,
    )
    easel.solid(box(-5, _SKIRTING - 24, WIDTH + 5, _SKIRTING), "#fbf2e0")
    if easel.light.dark:
        easel.glaze([box(0, 0, WIDTH, 420)], "#a8a4dc", fade=(0, 420))
    for reach, colour in ((1, rug), (0.88, "#fbf0d8"), (0.78, mix(rug, "#fbf0d8", 0.4))):
        easel.wash([oval(easel.x(0.46), 622, 400 * reach, 76 * reach)], colour, stray=shaded(colour, 0.3))


def _window(easel: Easel, share: float, curtain: str) -> None:
    scene, x = easel.scene, easel.x(share)
    glass = box(x - 105, 110, x + 105, 350)
    easel.solid(box(x - 117, 98, x + 117, 362), "#fdf8ec")
    easel.sheet.wash([glass], light_of(scene).sky)
    view = [blob(easel.rng, x + side * 70, 355, 110, 50) for side in (-1, 1)]
    easel.wash(view, "#40588c" if easel.light.dark else easel.greenery.ground[1], within=[glass], far=0.2)
    specks = scatter(easel.rng, 36, x - 100, 115, x + 100, 320)
    if scene.weather & {"rain", "storm"}:
        easel.wash([limb([spot, spot + np.array([-5, 20])], 1, 3) for spot in specks], "#ffffff", within=[glass])
    elif "snow" in scene.weather:
        easel.sheet.wash([oval(across, down, 3) for across, down in specks], ["#ffffff"])
    elif easel.light.dark:
        easel.sheet.wash([star(across, down, 5) for across, down in specks[: 12 * easel.shows("stars")]], ["#fff4c4"])
        if easel.shows("moon"):
            moon(easel, x + 45, 170, 26)
    else:
        patch = np.array(
            [
                (x - 90, 520),
                (x + 110, 520),
                (x + 110 - easel.sun_side * 150, 640),
                (x - 170 - easel.sun_side * 150, 640),
            ]
        )
        easel.sheet.wash([patch], ["#fff6d4"], wet=5, strength=0.45)
    easel.wash(
        [box(x - 4, 110, x + 4, 350), box(x - 105, 226, x + 105, 234), box(x - 130, 352, x + 130, 368)], "#fdf8ec"
    )
    for side in (-1, 1):
        edge = smooth([(x + side * 62, 88), (x + side * 80, 210), (x + side * 130, 280), (x + side * 108, 395)])
        easel.solid(np.vstack([edge, [(x + side * 160, 398), (x + side * 150, 280), (x + side * 156, 88)]]), curtain)
        easel.pen([edge * (0.5, 1) + ((x + side * 160) * 0.5, 0)], shaded(curtain, 0.2), width=3)
    easel.wash([box(x - 172, 82, x + 172, 91)], _WOOD)


def _shelf(easel: Easel, area: Box, *, jars: bool = False) -> None:
    left, _, right, y = area
    x = left + 10
    while x < right - 36:
        width, height = (
            (easel.between(28, 40), easel.between(36, 56)) if jars else (easel.between(13, 22), easel.between(44, 68))
        )
        colour = shaded(easel.pick(PAINTS), 0.5)
        easel.wash([box(x, y - height, x + width, y)], colour, stray=shaded(colour, 0.5))
        easel.wash([box(x + 2, y - height * 0.65, x + width - 2, y - height * 0.45)], "#fbf0d8")
        x += width + (12 if jars else 1.5)
    easel.solid(box(left, y, right, y + 11), _WOOD)


def _framed(easel: Easel, share: float, y: float) -> None:
    x = easel.x(share)
    easel.solid(box(x - 56, y - 44, x + 56, y + 44), _WOOD)
    picture = box(x - 46, y - 34, x + 46, y + 34)
    easel.wash([picture], "#b8dcec", "#fdf0c8")
    easel.wash([blob(easel.rng, x - 15, y + 36, 70, 32)], "#94c078", within=[picture])
    easel.wash([oval(x + 22, y - 12, 10)], "#f8c850")


def bedroom(easel: Easel) -> Stage:
    _shell(easel, easel.pick(("#c4d8f4", "#f0d4e0", "#dcd4f4")), "#e89890")
    _window(easel, 0.7, "#f0c060")
    _shelf(easel, strip(easel, 0.12, 0.3, bottom=250))
    _framed(easel, 0.42, 180)
    if easel.light.dark:
        easel.glow(easel.x(0.08), 320, 340, "#ffe8bc", 0.95)
    easel.furnish("lamp", easel.x(0.08), 545, 280)
    slept_in = any(figure.aboard == "bed" for figure in easel.scene.figures)
    easel.furnish("bed", *((easel.x(0.64), 630, 560) if slept_in else (easel.x(0.8), 585, 420)))
    easel.furnish("blocks", easel.x(0.07), 660, 85)
    return Stage(strip(easel, 0.14, 0.68, 560))


def kitchen(easel: Easel) -> Stage:
    _shell(easel, "#f8e8b4", "#8cb8cc")
    easel.wash([box(x, y, x + 36, y + 34) for x in range(0, WIDTH, 40) for y in (400, 438)], "#f4f8f4", stray="#b4d8e0")
    _window(easel, 0.5, "#e8887c")
    for y in (190, 290):
        _shelf(easel, strip(easel, 0.05, 0.28, bottom=y), jars=True)
    _shelf(easel, strip(easel, 0.74, 0.95, bottom=200), jars=True)
    left, _, right, _ = strip(easel, -0.01, 0.26)
    easel.solid(box(left, 385, right, 535), "#9cc4b8")
    for x in np.linspace(left + 14, right - 112, 3):
        easel.solid(box(x, 408, x + 98, 520), "#b4d4c8")
    easel.solid(box(left - 8, 372, right + 8, 390), _WOOD)
    easel.furnish("teapot", easel.x(0.1), 376, 80)
    easel.furnish("stove", easel.x(0.86), 550, 270)
    return Stage(strip(easel, 0.12, 0.8, 565))


def classroom(easel: Easel) -> Stage:
    _shell(easel, "#f4e4bc", "#84b4d8")
    _window(easel, 0.84, "#88bc98")
    left, _, right, _ = strip(easel, 0.2, 0.62)
    easel.solid(box(left - 13, 147, right + 13, 393), _WOOD)
    easel.wash([box(left, 160, right, 380)], "#58887c", stray="#74a090")
    letters = (
        [(0, 60), (20, 0), (40, 60)], [(8, 38), (32, 38)], [(60, 60), (60, 0)],
        smooth([(60, 0), (100, 4), (92, 28), (60, 28), (102, 30), (98, 60), (60, 60)]),
        smooth([(156, 8), (125, -6), (108, 32), (126, 68), (157, 52)]),
    )  # fmt: skip
    strokes = [
        limb(
            np.repeat(np.asarray(stroke), 2, axis=0)
            + np.array([left + 40, 190])
            + np.arange(2 * len(stroke))[:, None] * 0.01,
            5,
            4,
        )
        for stroke in letters
    ]
    easel.wash([*strokes, star(right - 70, 220, 30), oval(right - 150, 225, 20)], "#fdfaf0", dry=0.3)
    bunting(easel, 40)
    for y in (330, 420):
        _shelf(easel, strip(easel, 0.02, 0.16, bottom=y))
    easel.furnish("table", easel.x(0.87), 580, 250)
    easel.furnish("blocks", easel.x(0.07), 620, 100)
    return Stage(strip(easel, 0.12, 0.78, 560))


def room(easel: Easel) -> Stage:
    _shell(easel, easel.pick(("#d4e4cc", "#f4dcc4")), "#cc7c74")
    _window(easel, 0.52, "#84a8cc")
    left, _, right, _ = strip(easel, 0.03, 0.22)
    easel.solid(box(left - 10, 130, right + 10, 530), "#a87850")
    for y in (225, 320, 415, 510):
        _shelf(easel, (left, 0, right, y))
    _framed(easel, 0.8, 200)
    if easel.light.dark:
        easel.glow(easel.x(0.9), 300, 380, "#fde4a8", 0.95)
    easel.furnish("couch-and-lamp", easel.x(0.82), 565, 350)
    return Stage(strip(easel, 0.14, 0.74, 565))
