"""The local painter of portraits."""

from dataclasses import replace
from functools import partial
from importlib.resources import files

import numpy as np
from numpy.random import Generator

from goodfellow.tales.studio.encoding import jpeg
from goodfellow.tales.studio.hero import Hero
from goodfellow.tales.studio.painting.colours import HOURS, density, hexed
from goodfellow.tales.studio.painting.figures.watercolor import repainted
from goodfellow.tales.studio.painting.sheet import Plane, Sheet, blurred, noise
from goodfellow.tales.studio.painting.svg import rasterised
from goodfellow.tales.studio.photo import features
from goodfellow.tales.studio.photo.colouring import skin_in_daylight
from goodfellow.tales.studio.photo.framing import HEIGHT, WIDTH
from goodfellow.tales.studio.photo.opening import Pixels, open_photo
from goodfellow.tales.studio.photo.subject import PhotoSubject, subject_in
from goodfellow.tales.studio.portrait.backdrop import paint_backdrop
from goodfellow.tales.studio.portrait.face import painted_head
from goodfellow.tales.studio.ports import MediaFile
from goodfellow.tales.studio.puppet.figure import flat_puppet
from goodfellow.tales.studio.puppet.outfits import colour_of
from goodfellow.tales.studio.puppet.poses import POSES
from goodfellow.tales.studio.scene import seed_of
from goodfellow.tales.studio.threads import in_thread

_HEADWEAR_PX = 340
"""The width of the head that costumes.svg is drawn for, and the height of its tallest hat."""
_CROWN_PX = 225
_OUTLINE = density("#8a6a5c")


class WatercolorPortraitist:
    async def portray(self, hero: Hero, photo: bytes | None) -> MediaFile:
        return await in_thread(
            lambda: MediaFile(jpeg(portrait(hero, subject_in(open_photo(photo)) if photo else None)), "jpg")
        )


def portrait(hero: Hero, subject: PhotoSubject | None) -> Pixels:
    rng = np.random.default_rng(seed_of(hero.style + hero.name))
    sheet = Sheet(rng, WIDTH, HEIGHT)
    paint_backdrop(sheet, rng, hero.style)
    if subject:
        _paint_subject(sheet, rng, hero, subject)
    else:
        zoom = 11.2 if hero.style != "wizard" else 10.2
        view = (-WIDTH / zoom / 2 + 1, -1 - HEIGHT / zoom, WIDTH / zoom, HEIGHT / zoom)
        _lay(sheet, rng, flat_puppet(hero, replace(POSES["waving"], yaw=-12), view, zoom))
    return sheet.dried()


def _paint_subject(sheet: Sheet, rng: Generator, hero: Hero, subject: PhotoSubject) -> None:
    drawn = partial(_costume, hero, hexed(skin_in_daylight(subject) ** 1.22))
    temples, chin, (_, brow) = subject.points(features.TEMPLES), *subject.points([features.CHIN, features.CROWN])
    across = (
        np.flatnonzero(subject.head[int(brow) - 10] > 0.5)
        if subject.head[int(brow) - 10].max() > 0.5
        else temples[:, 0]
    )
    middle, scale = (across[0] + across[-1]) / 2, float(np.clip((across[-1] - across[0]) / _HEADWEAR_PX, 0.88, 1.15))
    crown = int(np.argmax(subject.head[:, int(middle)] > 0.5))
    # A crown rests on the hair, however high that is, but a hat is pulled down over it.
    level, tall = min(brow, max(crown + 135, 34 + _CROWN_PX * scale)), scale
    if hero.style == "wizard":
        level, tall = brow, min(scale, (brow - 34) / _HEADWEAR_PX)
    headwear = drawn(f'<use href="#{hero.style}-head" transform="translate({middle} {level}) scale({scale} {tall})"/>')

    head = subject.head
    if hero.style == "wizard":
        head = head * (np.cumsum(headwear[::-1, :, 3], axis=0)[::-1] < 1)
    pigment = painted_head(sheet, rng, subject)
    rim = np.clip((head - blurred(head, 2.2)) * 3, 0, 1) * np.clip(0.7 + noise(rng, head.shape, (26, 0.35)), 0, 1)
    shade = blurred(np.roll(headwear[..., 3], 14, axis=0), 4) * 0.22
    pigment += (rim * 0.8 + shade)[..., None] * _OUTLINE
    sheet.inlay(0, 0, pigment * head[..., None], head)

    neck = (chin[0] + 2 * temples[:, 0].mean()) / 3
    body = drawn(f'<use href="#{hero.style}-body" x="{neck}" y="{chin[1] - 26}"/>')
    if hero.style == "elf":
        body = np.maximum(body, drawn(_pointed_ears(subject)))
    _lay(sheet, rng, body)
    face = subject.face * head
    sheet.inlay(0, 0, pigment * face[..., None], face)
    _lay(sheet, rng, headwear)


def _pointed_ears(subject: PhotoSubject) -> str:
    """The ear on the side that is turned away is foreshortened."""
    temples = subject.landmarks[list(features.TEMPLES)]
    turn = (temples[1, 2] - temples[0, 2]) / (temples[1, 0] - temples[0, 0])
    return "".join(
        f'<use href="#elf-ear" transform="translate({x} {y}) scale({side * np.clip(1 - side * turn, 0.45, 1)} 1)"/>'
        for side, (x, y, _) in zip((-1, 1), temples, strict=True)
    )


def _costume(hero: Hero, skin: str, parts: str) -> Plane:
    svg = files(__package__).joinpath("costumes.svg").read_text(encoding="utf-8")
    shapes = svg[svg.index(">") + 1 : svg.rindex("</svg>")]
    body = f'<style>.skin{{fill:{skin}}}</style><defs>{shapes}</defs><g color="{colour_of(hero)}">{parts}</g>'
    return rasterised(body, (0, 0, WIDTH, HEIGHT), (WIDTH, HEIGHT)) / np.float32(255)


def _lay(sheet: Sheet, rng: Generator, flat: Plane) -> None:
    pigment, mask = repainted(sheet, rng, flat, HOURS["day"], sun_side=-1, far=0, lit=0, bulk_px=320)
    sheet.inlay((WIDTH - mask.shape[1]) // 2, (HEIGHT - mask.shape[0]) // 2, pigment, mask)
