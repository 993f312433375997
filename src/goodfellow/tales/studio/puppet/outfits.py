"""What each style of hero wears."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from goodfellow.tales.studio.hero import Hero, Style
from goodfellow.tales.studio.puppet.head import SKULL, hair_thickness
from goodfellow.tales.studio.puppet.patterns import all_round, band, both_sides, darker, fill, line, paler, spot
from goodfellow.tales.studio.puppet.poses import Pose
from goodfellow.tales.studio.puppet.solids import Frame, Solid, bearing

GOLD, CREAM, LEATHER = "#f4c64e", "#fff6e2", "#8a5236"
_STAR = "M0 -9L2.4 -3L9 -2.6L4 1.6L5.6 8L0 4.4L-5.6 8L-4 1.6L-9 -2.6L-2.4 -3Z"


@dataclass(frozen=True)
class Outfit:
    colour: str
    dress: Callable[[str, Frame, Pose], Iterator[Solid]]
    """Given the colour, the frame of the hips, and the pose."""
    crown: Callable[[Hero, str, Frame], Iterator[Solid]]
    cuff: float = 3.1
    """The radius of a sleeve's end."""
    legs: str | None = None
    shoes: str = LEATHER


def colour_of(hero: Hero) -> str:
    return hero.clothes or OUTFITS[hero.style].colour


def _tunic(colour: str, hips: Frame, pose: Pose) -> Iterator[Solid]:
    leaf = fill("M-23 -90H23V40Q16 72 0 90Q-16 72 -23 40Z", colour) + line("M0 36V72", darker(colour), 1.4)
    belt = band(LEATHER, 2, 22) + fill("M-15 -2H15V26H-15Z", GOLD) + fill("M-8 6H8V18H-8Z", LEATHER)
    yield hips.cone((-25, 7), (pose.hem(7), 14), colour, all_round(leaf, 8) + belt, depth=0.8)
    collar = fill("M-26 -90H26Q26 30 0 90Q-26 30 -26 -90Z", "#e4dc78") + line("M0 -60V50", "#a8b050", 2)
    yield hips.cone((-28, 4.5), (-18, 12.4), "#e4dc78", all_round(collar, 8), depth=0.82)


def _robe(colour: str, hips: Frame, pose: Pose) -> Iterator[Solid]:
    star = f'<g transform="scale(1 .55)">{fill(_STAR, GOLD)}</g>'
    stars = all_round(star, 5, -30, 0.5) + all_round(star, 7, 14, 0.5) + all_round(star, 8, 52, 0.3)
    yield hips.cone(
        (-25, 7), (pose.hem(14), 16), colour, band(colour) + stars + band(GOLD, 78) + line("M0 -90V90", GOLD, 7), 0.85
    )
    yield hips.cone((-28, 5), (-17, 12.6), colour, band(darker(colour)) + band(GOLD, 66), depth=0.85)
    yield hips.ball((0, -21.5, 8.4), 1.9, "#f08c8c")


def _cloak(colour: str, hips: Frame, pose: Pose) -> Iterator[Solid]:
    buttons = "".join(spot(0, y, 6, 5, GOLD) for y in (-36, -18))
    coat = band("#fdf0d4") + band(colour, 4, 22) + band(GOLD, 74) + buttons + all_round(spot(0, 50, 4, 6, GOLD), 12)
    yield hips.cone((-25, 7), (pose.hem(8), 13.5), "#fdf0d4", coat, depth=0.8)
    cape = (
        fill("M84 -90H180V90H92Z", colour)
        + fill("M91 72H180V90H92Z", CREAM)
        + line("M130 -50V62M162 -20V66", darker(colour), 2)
    )
    yield (
        hips.at((0, -23, 0))
        .turned(pitch=4 + 34 * pose.wind)
        .cone((0, 7.5), (23 + pose.hem(16), 21), colour, both_sides(cape), depth=0.7)
    )
    fur = band(CREAM, -90, 50) + all_round(spot(0, 48, 19, 42, CREAM) + spot(0, 22, 2.4, 14, "#4a3838"), 10, shift=0.5)
    yield hips.cone((-28, 5.5), (-18.5, 13), CREAM, fur, depth=0.82)
    yield hips.ball((0, -21.5, 8.6), 1.9, colour)


def _fur(colour: str, hips: Frame, pose: Pose) -> Iterator[Solid]:
    yield hips.ball((0, -10, 0), (12, 17, 10), colour, band(colour) + spot(0, 6, 40, 38, CREAM))
    ruff = all_round(fill("M-20 -90H20Q20 30 0 90Q-20 30 -20 -90Z", CREAM), 10)
    yield hips.cone((-28, 5), (-20, 11), CREAM, ruff, depth=0.85)
    tail = hips.at((0, 0, -7)).turned(yaw=-35, pitch=-25 * pose.wind)
    yield from tail.tube([(0, 0, 0), (0, 4, -12), (0, -6, -20), (0, -12, -20)], (2.5, 6, 7, 5.4), colour)
    yield from tail.tube([(0, -13.5, -20), (0, -19, -20), (0, -23, -23)], (5.3, 3.6, 0.5), CREAM)


def _wreath(hero: Hero, _colour: str, head: Frame) -> Iterator[Solid]:
    reach = SKULL + hair_thickness(hero) + 0.8
    for step in range(18):
        stem = head.turned(pitch=-8).at(bearing(20 * step, -33 + 4 * (-1) ** step) * reach).turned(yaw=20 * step)
        yield stem.turned(roll=28 * (-1) ** step).ball((0, 0, 0), (4, 1.9, 1), ("#6cac58", "#a8cc60")[step % 2])
        if step % 3 == 1:
            for petal in range(5):
                yield stem.turned(roll=72 * petal).ball((0, 1.8, 1.2), (1.4, 1.5, 0.7), (CREAM, "#f8a8bc")[step % 2])
            yield stem.ball((0, 0, 1.8), 1, GOLD)
    if hero.hair_style != "scarf":
        for side in (-1, 1):
            yield from head.mirrored(side).tube([(16.5, 5, 2), (21, 3, 2), (28, -4, 0)], (2.8, 3.2, 0.3), hero.skin)


def _hat(hero: Hero, colour: str, head: Frame) -> Iterator[Solid]:
    thickness = hair_thickness(hero)
    hat, radius = head.turned(pitch=-13, roll=6).at((0, -9 - thickness, 0)), 15 + thickness / 2
    star = fill(_STAR, GOLD)
    yield hat.cone((-1.5, radius - 2), (2, radius + 11), colour)
    felt = band(colour) + band(GOLD, 46, 76) + all_round(star, 5, 12) + all_round(star, 3, -44, 0.3)
    yield hat.cone((-19, 5.4), (0, radius), colour, felt)
    yield from hat.tube([(0, -17.5, 0), (1, -26, -1), (8, -29, -3), (13, -24, -4)], (5.6, 3.4, 2, 0.7), colour)
    yield hat.ball((13.4, -22.6, -4), 1.7, GOLD)


def _crown(hero: Hero, colour: str, head: Frame) -> Iterator[Solid]:
    crown = head.turned(pitch=-7, roll=-7).at((0, -12.5 - hair_thickness(hero), 0))
    point = fill("M-27 90V0Q-8 -10 0 -76Q8 -10 27 0V90Z", GOLD) + spot(0, -70, 6, 18, GOLD) + spot(0, 30, 7, 20, colour)
    yield crown.cone((-12, 14), (0, 11.5), GOLD, all_round(point, 7) + band("#e0a038", 68))


def _ears(hero: Hero, colour: str, head: Frame) -> Iterator[Solid]:
    inside = fill("M-46 90L-30 -50H30L46 90Z", "#fbd4c4")
    for side in (-1, 1):
        ear = head.mirrored(side).turned(roll=32).at((0, -14 - hair_thickness(hero), 2))
        yield ear.cone((-14, 0.5), (0, 7.4), colour, band(colour) + inside + band("#5a3c34", -90, -46), depth=0.5)


OUTFITS: dict[Style, Outfit] = {
    "elf": Outfit("#58a060", _tunic, _wreath, legs=paler("#c8a050", 0.4)),
    "wizard": Outfit("#6a68c4", _robe, _hat, cuff=4.6, legs="#54548c"),
    "royal": Outfit("#d04858", _cloak, _crown, legs="#6c84bc"),
    "critter": Outfit("#ec8c40", _fur, _ears, shoes="#5a3c34"),
}
