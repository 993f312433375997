"""Ground and water, from the far distance to the viewer's feet."""

import numpy as np

from goodfellow.tales.studio.painting.colours import Colour, mix, shaded
from goodfellow.tales.studio.painting.easel import Box, Easel
from goodfellow.tales.studio.painting.scenery import plants
from goodfellow.tales.studio.painting.shapes import (
    HEIGHT,
    WIDTH,
    Points,
    below,
    blob,
    height_at,
    leaves,
    limb,
    oval,
    ribbon,
    ridge,
    scatter,
    smooth,
    wander,
)

SAND = ("#fbe9bc", "#eecb90")


def mountains(easel: Easel, foot: float, height: float, *, far: float, peaks: int = 4) -> None:
    rng = easel.rng
    for share in rng.permutation((np.arange(peaks) + rng.uniform(0.2, 0.8, peaks)) / peaks):
        x, tall = share * WIDTH, height * easel.between(0.65, 1)
        along = np.linspace(-1, 1, 41)
        crags = (wander(rng, 41, 6) * 0.055 + rng.normal(0, 0.008, 41)) * np.minimum(np.abs(along) * 5, 1)
        line = np.column_stack([x + along * tall * 1.45, foot - tall * (1 - np.abs(along) ** 0.85 + crags)])
        body = [below(line, foot + 40)]
        easel.wash(body, "#98a8d8", "#b4c4e0", "#e0ecdc", stray="#c8b8d8", far=far)
        hem = np.column_stack(
            [
                np.linspace(x + tall, x - tall, 25),
                foot - tall * (0.62 + 0.07 * wander(rng, 25, 4) + rng.normal(0, 0.035, 25)),
            ]
        )
        easel.wash([np.vstack([hem, [(x - tall, 0), (x + tall, 0)]])], "#ffffff", within=body, far=far / 3)
        down = np.linspace(0, 1, 9)
        spur = np.column_stack([x + down * rng.normal(easel.sun_side * 0.15, 0.12, 9) * tall, foot - tall * (1 - down)])
        face = np.vstack([spur, (line[:20] if easel.sun_side > 0 else line[:20:-1])])
        easel.glaze([face], "#bcc4e8", strength=1.1 - far, fade=(foot - tall * 0.4, foot + 20), within=body)


def hills(easel: Easel, y: float, *, wooded: bool = True, colours: tuple[str, str] | None = None) -> None:
    """Two ranges, and mountains behind them if the text has any."""
    if "mountains" in easel.scene.beyond:
        mountains(easel, y + 10, 290, far=0.35)
    light, shade = colours or easel.greenery.ground
    tilt = easel.between(30, 80) * easel.pick((-1, 1))
    easel.wash(
        [below(ridge(easel.rng, y - easel.between(40, 95), easel.between(25, 50), 2, tilt), y + 110)],
        mix(shade, "#6888c0", 0.55),
        light,
        stray=shade,
        far=0.55,
    )
    line = ridge(easel.rng, y + 5, 24, 1.5, -tilt)
    if easel.scene.beyond & {"village", "farm"}:
        for share in (0.3, 0.36, 0.62):
            easel.furnish("house", easel.x(share), height_at(line, easel.x(share)) + 8, 60, far=0.4)
    if wooded and easel.shows("tree"):
        thicket(easel, line, 54 if "forest" in easel.scene.beyond else 26, far=0.42)
    easel.wash([below(line, y + 150)], shade, light, stray=light, far=0.25)


def thicket(easel: Easel, line: Points, size: float, *, far: float) -> None:
    """Distant trees, in clumps along a line."""
    for colour in easel.greenery.foliage[:2] if easel.scene.season != "winter" else ("#88a8b0",):
        crowns = []
        for x in np.repeat(easel.rng.uniform(0, WIDTH, 4), 4) + easel.rng.normal(0, size * 1.4, 16):
            radius = size * easel.between(0.5, 1.1)
            crowns.append(blob(easel.rng, x, height_at(line, x) - radius * 0.5, radius * 0.85, radius, lobes=13))
        easel.wash(crowns, colour, shaded(colour), stray=shaded(colour, 0.6), far=far)


def ground(easel: Easel, line: Points, colours: tuple[Colour, Colour] | None = None) -> None:
    light, shade = colours or easel.greenery.ground
    rng, shape, top = easel.rng, [below(line)], float(line[:, 1].mean())
    easel.wash(shape, light, mix(light, shade, 0.25), shade, stray=mix(shade, light, 0.35))
    tone = mix(shaded(shade, 0.6), "#ffffff", 0.62)
    pools = [
        blob(rng, x, y, easel.between(120, 280), (y - top) * 0.1 + 5, rough=0.35)
        for x, y in scatter(rng, 9, 0, top + 15, WIDTH, HEIGHT)
    ]
    easel.glaze(pools[:4], tone, wet=13, within=shape)
    easel.glaze(pools[4:], tone, within=shape, strength=0.5)
    # The brush is dragged across in long strokes, and here and there it misses the paper.
    skips = leaves(
        scatter(rng, 16, -100, top + 12, WIDTH, 660), rng.uniform(70, 230, 16), rng.normal(1.57, 0.03, 16), 0.014
    )
    easel.wash(skips, mix(light, "#ffffff", 0.7), dry=0.35, strength=0.8, within=shape)


def lawn(easel: Easel, y: float = 505, *, flowers: int = 40) -> None:
    ground(easel, ridge(easel.rng, y, 14, 1, easel.between(-45, 45)))
    if easel.scene.season != "winter":
        plants.grass(easel, scatter(easel.rng, 46, 0, y + 25, WIDTH, 650), 20)
        if flowers:
            plants.flowers(easel, (0, y + 25, WIDTH, 620), flowers, 5)


def track(easel: Easel, x: float, y: float, width: float) -> Points:
    """The outline of a path that winds from (x, y) to the bottom of the picture."""
    near = easel.x(easel.between(0.35, 0.55))
    along = np.linspace(0, 1, 70)
    middle = x + (near - x) * along**1.5 + np.sign(near - x) * np.sin(along * 6.3) * (25 + 60 * along)
    half = 6 + width / 2 * along**1.7
    down = y + (HEIGHT + 10 - y) * along**1.9
    left, right = (
        np.column_stack([middle + side * half * (1 + 0.05 * wander(easel.rng, 70, 7)), down]) for side in (-1, 1)
    )
    return np.vstack([left, right[::-1]])


def path(easel: Easel, x: float, y: float) -> None:
    colours = ("#e4eaf6", "#d0dcf0") if easel.scene.season == "winter" else ("#fdf2d0", "#f2d8a8")
    outline = track(easel, x, y, 620)
    easel.wash([outline], colours[0], stray=colours[1], strength=0.92)
    stones = outline[easel.rng.integers(25, 115, 30)] + easel.rng.normal(0, 14, (30, 2))
    easel.glaze([oval(across, down, easel.between(3, 8), 2.5) for across, down in stones], "#e0d4cc", within=[outline])


def water(easel: Easel, shape: Points, colours: tuple[str, str] = ("#b4e0e8", "#5cacd0")) -> None:
    """It takes the colour of the sky, and the paper sparkles through it."""
    pale, deep = colours
    (left, top), (right, bottom) = shape.min(axis=0), shape.max(axis=0)
    light = easel.light
    if easel.scene.time in ("dawn", "sunset"):
        easel.sheet.wash(
            [shape], [light.sky[-1], mix(light.sky[1], "#ffffff", 0.2), mix(light.sky[0], deep, 0.4)], "#b8a8d8"
        )
    else:
        between = light.on(mix(pale, deep, 0.6))
        easel.sheet.wash(
            [shape], [mix(light.on(pale), light.sky[-2], 0.4), between, light.on(deep)], mix(between, light.sky[1], 0.3)
        )
    spots = scatter(easel.rng, int((right - left) / 14), left - 60, top, right, min(bottom, 690))
    lengths = easel.rng.uniform(30, 110, len(spots)) * (0.5 + (spots[:, 1] - top) / 200)
    strokes = leaves(spots, lengths, np.pi / 2, 0.022)
    easel.glaze(strokes[::2], "#ccd8f0", within=[shape])
    easel.sheet.wash(
        strokes[1::2],
        [easel.light.sky[-1] if easel.scene.time != "day" else "#ffffff"],
        within=[shape],
        dry=0.35,
        strength=0.85,
    )


def ripples(easel: Easel, x: float, y: float, width: float) -> None:
    turn = np.linspace(-0.35, np.pi + 0.35, 30)
    rings = [
        ribbon(
            np.column_stack([x + width * reach * np.cos(turn), y + width * reach * 0.13 * np.sin(turn)]),
            (0, 4, 1, 4, 0),
        )
        for reach in (0.52, 0.7)
    ]
    easel.wash(rings, "#ffffff", dry=0.25, strength=0.85)


def rock(easel: Easel, x: float, y: float, size: float, colour: Colour = "#bcb4b4", *, far: float = 0) -> None:
    corners = np.array([(-1, 0.05), (-0.9, -0.5), (-0.3, -0.95), (0.45, -0.8), (0.95, -0.35), (1, 0.08)])
    easel.solid(
        smooth((x, y) + size * (corners + easel.rng.normal(0, 0.09, (6, 2))), closed=True, rounds=2), colour, far=far
    )


def pebbles(easel: Easel, area: Box, colour: Colour, count: int = 36) -> None:
    stones = [
        oval(x, y, size * 1.6, size)
        for (x, y), size in zip(scatter(easel.rng, count, *area), easel.rng.uniform(1, 4, count), strict=True)
    ]
    easel.wash(stones, colour, stray=shaded(colour), strength=0.8)


def fence(easel: Easel, start: float, end: float, y: float, colour: str = "#d8b484", *, pickets: bool = False) -> None:
    xs = np.arange(min(start, end), max(start, end), 22 if pickets else 70)
    height = 78 if pickets else 52
    rails = [
        ribbon(np.column_stack([xs, y - height * up + easel.rng.normal(0, 1.2, len(xs))]), (6, 6)) for up in (0.3, 0.7)
    ]
    post = np.array([(-1, 0), (-1, -0.9), (0, -1), (1, -0.9), (1, 0)]) * (6.5 if pickets else 4.5, height)
    posts = [post + np.array([x, y + easel.between(-3, 3)]) for x in xs]
    easel.wash(rails, shaded(colour, 0.5))
    easel.wash(posts, colour, stray=shaded(colour, 0.4))
    easel.pen(posts, strength=0.5)


def verge(easel: Easel, corners: tuple[float, ...] = (0.03, 0.97)) -> None:
    """Plants in the two near corners, which frame the picture and leave its middle clear."""
    green = easel.greenery.grass
    for share, kind in zip(corners, easel.rng.permutation(4), strict=False):
        x = easel.x(share)
        if easel.scene.season == "winter":
            easel.wash([blob(easel.rng, x, 800, 230, 95)], "#ffffff", "#c8d8f0")
            continue
        if kind == 0:
            plants.fern(easel, x, 800, easel.between(210, 260), green)
        elif kind == 1:
            plants.foliage(easel, x, 770, 150, 95, mix(easel.greenery.foliage[3], green, 0.5))
        elif kind == 2 and easel.free_to_add("rock"):
            rock(easel, x, 775, 85, "#d0c8c8")
        else:
            plants.sprigs(easel, x, 810, 230, green)
        plants.grass(easel, scatter(easel.rng, 7, x - 150, 765, x + 150, 810), 56, green)
        plants.flowers(easel, (x - 140, 670, x + 140, 760), 8, 10)


def framing_tree(easel: Easel, share: float = 0.05) -> None:
    """A tall tree at one side, or else the bough of one that stands outside the picture."""
    if not easel.free_to_add("tree"):
        return
    if easel.scene.season != "winter" and easel.rng.random() < 0.35:
        bough = [(easel.x(across), y) for across, y in ((-0.02, 190), (0.08, 150), (0.17, 90), (0.3, 70))]
        easel.solid(limb(bough, 34, 16, 4), "#b08c68")
        for across, y, reach in ((0.28, 55, 95), (0.15, 45, 130), (0.01, 70, 140)):
            plants.foliage(easel, easel.x(across), y, reach, reach * 0.62, easel.pick(easel.greenery.foliage))
    else:
        grow = plants.fir if easel.scene.season == "winter" else plants.tree
        grow(easel, easel.x(share), easel.between(560, 590), easel.between(440, 560))
