"""Above the ground."""

import numpy as np

from goodfellow.tales.studio.painting.colours import mix, shaded
from goodfellow.tales.studio.painting.easel import Easel
from goodfellow.tales.studio.painting.scenery import land
from goodfellow.tales.studio.painting.scenery.sky import cloud, moon, sky, stars
from goodfellow.tales.studio.painting.shapes import HEIGHT, WIDTH, below, blob, box, oval, ribbon, ridge, scatter
from goodfellow.tales.studio.painting.stage import Stage, strip


def high_sky(easel: Easel) -> Stage:
    sky(easel, 700, clouds=5)
    land.hills(easel, 690, wooded=False)
    if easel.shows("clouds"):
        for y, reach, shares in ((640, 210, (0.12, 0.9)), (730, 260, (0.35, 0.7)), (790, 300, (0.02, 1))):
            for share in shares:
                cloud(easel, easel.x(share), y + easel.between(-20, 20), reach, melting=False)
    return Stage(None, air=(150, 280, 1130, 540))


def _starfield(easel: Easel, bottom: float) -> None:
    easel.sheet.wash([box(0, 0, WIDTH, bottom)], easel.light.sky, "#243c80", cover=0)
    band = ridge(easel.rng, 300, 50, 1, 380 * easel.sun_side)
    for colour, width, strength in (("#8c5cb4", 260, 0.6), ("#58a4cc", 120, 0.5), ("#f4b4d0", 50, 0.45)):
        easel.sheet.wash(
            [ribbon(band + easel.rng.normal(0, 22, 2), easel.rng.uniform(0.2, 1.2, 7) * width)],
            [colour],
            wet=34,
            strength=strength,
        )
    if easel.shows("stars"):
        stars(easel, min(bottom, 660))
        dust = band[easel.rng.integers(len(band), size=260)] + easel.rng.normal(0, 48, (260, 2))
        easel.sheet.wash([oval(x, y, 0.7) for x, y in dust], ["#fff8ec"], strength=0.8)


def _globe(easel: Easel, x: float, y: float, radius: float, colour: str) -> None:
    disc = oval(x, y, radius)
    easel.glow(x, y, radius * 1.7, mix(colour, easel.light.haze, 0.5), 0.45)
    easel.solid(disc, colour)
    bands = [
        ribbon(ridge(easel.rng, y + up * radius, radius * 0.04, 6), (radius * 0.14,) * 2) for up in (-0.6, -0.2, 0.3)
    ]
    easel.glaze(bands, mix(colour, "#ffffff", 0.6), within=[disc])


def space(easel: Easel) -> Stage:
    _starfield(easel, HEIGHT)
    easel.furnish("ringed-planet", easel.x(0.84), 270, 270)
    if easel.shows("ringed-planet"):
        _globe(easel, easel.x(0.07), 730, 190, easel.pick(("#f0a078", "#78c4c8")))
        _globe(easel, easel.x(0.92), 560, 34, "#e890b4")
    if easel.shows("moon"):
        moon(easel, easel.x(0.12), 140, 40)
    return Stage(None, air=(200, 300, 1080, 580), medium="space")


def lunar(easel: Easel) -> Stage:
    _starfield(easel, 540)
    easel.glow(easel.x(0.8), 170, 150, "#88b4e8", 0.55)
    easel.furnish("globe-showing-europe-africa", easel.x(0.8), 245, 150)
    return _cratered(easel, "#f8f2e0", "#aca8cc")


def mars(easel: Easel) -> Stage:
    easel.sheet.wash([box(0, 0, WIDTH, 540)], easel.light.sky, cover=0)
    if easel.shows("stars"):
        stars(easel, 300)
    _globe(easel, easel.x(0.8), 150, 46, "#f4dcc0")
    _globe(easel, easel.x(0.88), 235, 20, "#b8d0e8")
    return _cratered(easel, "#fcc898", "#dc8468")


def _cratered(easel: Easel, light: str, shade: str) -> Stage:
    easel.wash([below(ridge(easel.rng, 450, 36, 4), 600)], shade, shaded(shade), stray=mix(shade, light, 0.3), far=0.2)
    line = ridge(easel.rng, 485, 5, 3)
    line[:, 1] += 45 * np.linspace(-1, 1, len(line)) ** 2
    land.ground(easel, line, (light, shade))
    for x, y in (*scatter(easel.rng, 5, 100, 520, 1180, 570), (110, 690), (1150, 670)):
        reach = (y - 455) * 0.5
        easel.wash([oval(x, y + 2, reach * 1.18, reach * 0.3)], light, dry=0.2)
        easel.wash([blob(easel.rng, x, y, reach, reach * 0.22, rough=0.05)], shaded(shade, 0.7), mix(light, shade, 0.5))
    land.pebbles(easel, (0, 530, WIDTH, 680), shade)
    return Stage(strip(easel, 0.1, 0.9), medium="space")
