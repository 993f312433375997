"""The puppet's face and hair."""

from collections.abc import Iterator

import numpy as np

from goodfellow.tales.studio.hero import HairStyle, Hero
from goodfellow.tales.studio.painting.colours import LUMA, hexed, mix, rgb
from goodfellow.tales.studio.puppet.patterns import all_round, band, both_sides, darker, fill, line, paler, spot
from goodfellow.tales.studio.puppet.poses import Face
from goodfellow.tales.studio.puppet.solids import Frame, Solid, bearing

SKULL = np.array([17.5, 16.3, 16.3])

_INK = "#1e1210"
_RIBBON = "#f0b23c"
_THICKNESS: dict[HairStyle, float] = {"bare": 0, "cropped": 0.7, "puffs": 0.9, "curly": 4, "ringlets": 4, "afro": 8}
_NAPE = "L180 52V-90H-180V52"
_NEAT = f"M-180 52Q-112 52 -104 4Q-90 -8 -78 10L-70 6Q-66 -34 0 -36Q66 -34 70 6L78 10Q90 -8 104 4Q112 52 180 52{_NAPE}Z"
_TOUSLED = (
    "M-180 52Q-112 52 -104 4Q-90 -8 -76 16Q-68 0 -62 -18Q-54 -12 -42 -14Q-38 -22 -38 -27Q-24 -13 -4 -15Q-10 -22 -10 -28"
    f"Q8 -14 30 -17Q26 -24 28 -33Q46 -18 62 -18Q68 0 76 16Q90 -8 104 4Q112 52 180 52{_NAPE}Z"
)
_PARTED = f"M-180 52Q-112 52 -104 4Q-90 -8 -76 14Q-62 -6 -56 -14Q-6 -16 14 -44Q32 -18 58 -12Q66 0 76 14Q90 -8 104 4Q112 52 180 52{_NAPE}Z"  # noqa: E501
_FRINGED = "M-180 60H-66Q-60 20 -57 -12L-30 -15L-27 -27L-23 -15L14 -15L18 -29L22 -15L57 -12Q60 20 66 60H180V-90H-180Z"
_FRAMING = "M-180 60H-66Q-64 10 -54 -12Q-6 -16 14 -44Q32 -18 56 -10Q64 14 66 60H180V-90H-180Z"
_WRAPPED = "M-180 90V-90H180V90ZM0 -32C-44 -32 -58 -6 -58 16C-58 50 -36 66 0 66C36 66 58 50 58 16C58 -6 44 -32 0 -32Z"


def skin_paint(hero: Hero) -> str:
    """A wash greys a deep colour, so deep skin is mixed warmer to begin with."""
    skin = rgb(hero.skin)
    return hexed(skin + np.array([0.1, 0, -0.1], dtype=np.float32) * max(0, 0.85 - float(skin @ LUMA)) * 1.6)


def hair_thickness(hero: Hero) -> float:
    return _THICKNESS.get(hero.hair_style, 1.8)


def head(hero: Hero, frame: Frame, face: Face) -> Iterator[Solid]:
    yield frame.ball((0, 0, 0), SKULL, hero.skin, _face(hero, face))
    yield frame.ball(bearing(0, 21) * SKULL * 0.97, (1.7, 1.3, 1.8), hexed(mix(hero.skin, "#c85848", 0.22)))
    if hero.style != "elf" and hero.hair_style not in ("scarf", "bob", "long"):
        for side in (-1, 1):
            yield frame.mirrored(side).at((17.4, 4, 0)).turned(yaw=35).ball((0, 0, 0), (2.9, 3.6, 1.6), hero.skin)
    if hero.glasses:
        wire = "#5a2c34" if rgb(hero.skin) @ LUMA > 0.5 else _RIBBON
        rim = line("M7 9A17 17 0 0 0 41 9A17 17 0 0 0 7 9M0 5L7 6M41 5L92 2", wire, 2.8)
        yield frame.ball((0, 0, 0), SKULL + 0.45, wire, both_sides(rim))
    yield from _hair(hero, frame)


def _face(hero: Hero, face: Face) -> str:
    blush = spot(41, 29, 12, 8, "#f0605c", 0.32 + 0.1 * float(rgb(hero.skin) @ LUMA))
    brow = hexed(mix(hero.skin if hero.hair_style in ("scarf", "bare") else hero.hair, _INK, 0.5))
    half = blush + line("M17 -9Q24 -13 32 -9", brow, 1.8)
    if hero.style == "critter":
        half += line("M40 27L57 23M41 32L58 33", "#6a4034", 1)
    if face == "asleep":
        half, glints = half + line("M16 11Q24 19 33 10", _INK, 2.4), ""
    else:
        half += spot(24.4, 10, 9.4, 9.6, "#fffaf2") + spot(23.6, 10, 7, 9, hero.eyes) + spot(23.6, 9.6, 4.6, 6, _INK)
        half += line("M15.6 8Q17 0 25 0.2Q32 0.6 34.6 8", _INK, 2)
        glints = spot(-26, 6.4, 2.3, 2.5, "#ffffff") + spot(21.2, 6.4, 2.3, 2.5, "#ffffff")
    if face == "laughing":
        mouth = fill("M-14 32Q0 36 14 32Q12 48 0 48Q-12 48 -14 32Z", "#7c2028") + spot(0, 44.6, 7, 3.2, "#ec7c78")
        mouth += fill("M-12 33Q0 36.4 12 33L11 36.4Q0 39.6 -11 36.4Z", "#fffaf2")
    else:
        mouth = line("M-12 34Q0 43 12 34", hexed(mix(darker(hero.skin, 2), "#701820", 0.7)), 2.4)
    return band(hero.skin) + both_sides(half) + glints + mouth


def _combed(outline: str, colour: str) -> str:
    """Hair with its strands and its sheen."""
    strands = all_round(line("M0 -78Q9 -50 3 -32M12 -20Q16 10 10 44", darker(colour, 0.7), 1.3), 14)
    sheen = all_round(line("M0 -54Q3 -47 2 -41M8 -52L9 -44", paler(colour, 0.2), 2.6), 14, shift=0.45)
    return f'<clipPath id="c"><path d="{outline}"/></clipPath><g clip-path="url(#c)">{band(colour)}{strands}{sheen}</g>'


def _hair(hero: Hero, frame: Frame) -> Iterator[Solid]:
    colour, style = hero.hair, hero.hair_style
    cap = SKULL + min(hair_thickness(hero), 1.8)
    if style == "scarf":
        cloth = f'<path d="{_WRAPPED}" fill="{colour}" fill-rule="evenodd"/>'
        yield frame.ball(
            (0, 0, 0), cap, colour, cloth + line("M-70 30Q-70 -44 0 -44Q70 -44 70 30", paler(colour, 0.4), 3)
        )
        yield frame.cone((11, 11), (23, 12.5), colour, depth=0.85)
    elif style in ("cropped", "puffs", "curly", "afro", "ringlets"):
        yield frame.ball((0, 0, 0), SKULL + 0.7, colour, fill(_NEAT, colour))
    elif style != "bare":
        outline = {"short": _TOUSLED, "bob": _FRINGED, "long": _FRAMING}.get(style, _PARTED)
        yield frame.ball((0, 0, 0), cap, colour, _combed(outline, colour))
    if style in ("bob", "long"):
        hem = "".join(f"Q{x + 8} 108 {x + 24} 62" for x in range(60, 180, 24))
        fall = _combed(f"M62 -90L60 62{hem}V-90Z", colour)
        yield frame.cone((1, cap[0]), (17, 20) if style == "bob" else (31, 20.5), colour, both_sides(fall), depth=0.93)
    if style == "short":
        yield from frame.tube([(0, -16, -3), (1, -21, -4), (5, -22, -5)], (2.6, 1.5, 0.3), colour)
    if style in ("curly", "afro", "ringlets"):
        yield from _curls(hero, frame)
    if style == "bun":
        yield frame.ball((0, -13, -16), 7.5, colour, _combed("M-180 -90H180V90H-180Z", colour))
    for side in (-1, 1):
        yield from _tied(hero, frame.mirrored(side))


def _curls(hero: Hero, frame: Frame) -> Iterator[Solid]:
    thickness, count = hair_thickness(hero), 120
    size = 3.3 + thickness / 5
    if hero.hair_style == "afro":
        yield frame.ball((0, -5, -5), SKULL + 3, hero.hair)
    for index in range(count):
        around, down = (index * 137.508 + 180) % 360 - 180, np.degrees(np.arcsin(2 * (index + 0.5) / count - 1))
        if down < np.interp(abs(around), (0, 45, 75, 105, 130), (-36, -28, -6, 0, 38)):
            shade = paler(hero.hair, 0.05 * (index % 3))
            yield frame.ball(bearing(around, down) * (SKULL + thickness - size + 0.6), size, shade)


def _tied(hero: Hero, side: Frame) -> Iterator[Solid]:
    """What hangs on each side of the head."""
    colour = hero.hair
    if hero.hair_style == "bunches":
        yield side.ball((19, -5, -3), (1.8, 3.2, 3.2), _RIBBON)
        yield from side.tube([(20, -5, -3), (28, -6, -4), (26, 9, -4), (29, 16, -4)], (2.2, 5, 4.4, 0.5), colour)
    elif hero.hair_style == "puffs":
        for index in range(22):
            place = bearing(index * 137.5, np.degrees(np.arcsin(index / 10.5 - 1))) * 5 + (19, -11, -3)
            yield side.ball(place, 3.7, paler(colour, 0.05 * (index % 3)))
    elif hero.hair_style == "braids":
        for step in range(6):
            knot = (15.5 - 0.4 * step + 0.7 * (-1) ** step, 9 + 3.6 * step, -2 + 1.9 * step)
            yield side.ball(knot, 3.2 - 0.14 * step, paler(colour, 0.08 * (step % 2)))
        yield side.ball((13.4, 30, 8.5), (2.4, 1.3, 2.4), _RIBBON)
        yield from side.tube([(13.4, 32, 8.7), (13.8, 36.5, 9.4)], (2, 0.4), colour)
    elif hero.hair_style == "ringlets":
        for around in (82, 108, 136, 165):
            for step in range(6):
                place = bearing(around + 5 * (-1) ** step, 0) * (17.5 - 0.2 * step) + (0, 4.6 * step, 0)
                yield side.ball(place, 4.6 - 0.22 * step, paler(colour, 0.05 * ((step + around) % 3)))
