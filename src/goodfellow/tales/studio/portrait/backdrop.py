"""What is painted round a portrait: a loose wash, and a few things from the hero's world."""

import numpy as np
from numpy.random import Generator

from goodfellow.tales.studio.hero import Style
from goodfellow.tales.studio.painting.shapes import blob, leaves, oval, ribbon, scatter, smooth, star
from goodfellow.tales.studio.painting.sheet import Sheet

# The wash from top to bottom, the colour dropped into it, and the colours of the leaves.
_PALETTES: dict[Style, tuple[tuple[str, ...], str, tuple[str, ...]]] = {
    "elf": (("#b4dcc4", "#eef0b0", "#a8d4b0"), "#94ccd0", ("#7cb488", "#a8cc78", "#68a8a0")),
    "wizard": (("#7c88d0", "#b8b4e8", "#f4ccd8"), "#8cc4e8", ()),
    "royal": (("#a8d0ec", "#fce8d0", "#f8c8d0"), "#d4c0ec", ("#90b8a0", "#b4cc98")),
    "critter": (("#a4d4d4", "#e4f0d4", "#f8e0a0"), "#b8dcc0", ("#f0a850", "#e08058", "#e8c858")),
}


def paint_backdrop(sheet: Sheet, rng: Generator, style: Style) -> None:
    wash, stray, greens = _PALETTES[style]
    x, y = sheet.width / 2, sheet.height * 0.49
    sheet.wash([blob(rng, x, y, x * 0.93, y * 0.92, rough=0.05)], wash, stray, strength=0.55, wet=14, cover=0)
    sheet.wash([blob(rng, x, y, x * 0.85, y * 0.86, rough=0.07, lobes=17)], wash, stray, strength=0.6, cover=0)
    sheet.wash([oval(x, y, 230, 270)], ["#fff6d8"], wet=60, strength=0.7)
    drops = scatter(rng, 46, 30, 30, sheet.width - 30, sheet.height - 60)
    sheet.wash([oval(left, top, 1.5 + 7 * rng.random() ** 3) for left, top in drops], [wash[0]], stray, cover=0)
    for side in (-1, 1) if greens else ():
        for tall, colour in zip((720, 520, 330), greens, strict=False):
            _sprig(sheet, rng, x + side * 215, side, tall, colour, blossom=style == "royal")
    if style == "wizard":
        places = [(x + 320 * np.sin(turn), y - 390 * np.cos(turn)) for turn in np.linspace(-2.1, 2.1, 26)]
        stars = [star(left, top, rng.uniform(7, 21), int(rng.integers(4, 6))) for left, top in rng.normal(places, 26)]
        sheet.wash(stars, ["#fbe08a"], "#fff4c8")


def _sprig(sheet: Sheet, rng: Generator, x: float, side: int, tall: float, colour: str, *, blossom: bool) -> None:
    foot = sheet.height - 110
    stem = smooth(
        [(x, foot), (x + side * rng.uniform(130, 170), foot - tall * 0.5), (x + side * (190 - tall / 6), foot - tall)],
        rounds=4,
    )
    roots = stem[np.linspace(6, len(stem) - 1, int(tall / 38)).astype(int)]
    angles = (-1) ** np.arange(len(roots)) * rng.uniform(0.5, 1, len(roots))
    sheet.wash([ribbon(stem, (4, 1.5))], [colour], cover=0)
    for half in (slice(0, None, 2), slice(1, None, 2)):
        sheet.wash(
            leaves(roots[half], rng.uniform(48, 76, len(roots[half])), angles[half], 0.24, 0.1), [colour], cover=0.4
        )
    for place in roots[2::4] if blossom else ():
        for radius, pink in ((25, "#f8c0cc"), (16, "#f4a0b4"), (7, "#e47c98")):
            sheet.wash([blob(rng, place[0], place[1], radius, radius, lobes=6)], [pink])
