"""Puts the puppet together, and draws it."""

from collections.abc import Iterator
from functools import lru_cache

import cv2
import numpy as np

from goodfellow.tales.studio.hero import Hero
from goodfellow.tales.studio.painting.sheet import Plane
from goodfellow.tales.studio.puppet.head import head, skin_paint
from goodfellow.tales.studio.puppet.outfits import GOLD, LEATHER, OUTFITS, colour_of
from goodfellow.tales.studio.puppet.poses import LEG_BONE, Limb, Pose
from goodfellow.tales.studio.puppet.renderer import View, drawn
from goodfellow.tales.studio.puppet.solids import Frame, Solid, Vector

TALL = 92
"""From its soles to the top of its hair. The hips are at the origin."""
SOLES = 29.5
_ANYWHERE = (-90, -100, 180, 170)
_CAMERA = Frame().turned(pitch=6)


def flat_puppet(hero: Hero, pose: Pose, view: View, zoom: float, *, hatted: bool = True) -> Plane:
    """Rows of red, green, blue and opacity."""
    return drawn(list(_solids(hero, pose, hatted=hatted)), view, zoom)


@lru_cache(maxsize=64)
def bounds(hero: Hero, pose: Pose) -> View:
    rough = flat_puppet(hero, pose, _ANYWHERE, 1)
    left, top, width, height = cv2.boundingRect((rough[..., 3] > 0.05).astype(np.uint8))
    return left + _ANYWHERE[0] - 1, top + _ANYWHERE[1] - 1, width + 2, height + 1


def _solids(hero: Hero, pose: Pose, *, hatted: bool) -> Iterator[Solid]:
    hero = hero.model_copy(update={"skin": skin_paint(hero)})
    outfit, colour = OUTFITS[hero.style], colour_of(hero)
    hips = _CAMERA.turned(roll=pose.roll).turned(yaw=pose.yaw, pitch=pose.lean)
    neck = hips.at((0, -28, 0)).turned(yaw=pose.head_yaw, pitch=pose.head_nod - 5, roll=pose.head_roll)
    skull = neck.at((0, -14, 0.5))
    yield from head(hero, skull, pose.face)
    if hatted:
        yield from outfit.crown(hero, colour, skull)
    yield from hips.tube([(0, -31, 0), (0, -25, 0)], (3.6, 3.8), hero.skin)
    yield from outfit.dress(colour, hips, pose)
    for side, arm, leg in zip((-1, 1), pose.arms, pose.legs, strict=True):
        yield from _arm(hero, hips.mirrored(side), arm, wand=hero.style == "wizard" and side < 0)
        yield from _leg(hero, hips.mirrored(side), leg)


def _joints(root: tuple[float, float, float], limb: Limb, bone: float) -> Vector:
    ways = np.array(limb, dtype=float)
    return np.cumsum([root, *(bone * ways / np.linalg.norm(ways, axis=1, keepdims=True))], axis=0)


def _arm(hero: Hero, side: Frame, limb: Limb, *, wand: bool) -> Iterator[Solid]:
    shoulder, elbow, wrist = _joints((7, -20.5, 0), limb, 10)
    cuff, onward = OUTFITS[hero.style].cuff, (wrist - elbow) / 10
    yield from side.tube([shoulder, elbow, wrist - onward * (cuff - 1.5)], (3.3, 3.2, cuff), colour_of(hero))
    hand = wrist + onward * 2.8
    yield from side.tube([wrist + onward, hand + onward * 0.8], (2.3, 2.7), hero.skin)
    thumb = np.array([-abs(onward[1]), -abs(onward[0]), 0.5])
    yield from side.tube([hand - onward, hand + thumb * 2.9], (1.3, 1.05), hero.skin)
    if wand:
        tip = hand + onward * 7 + (6, -7, 5)
        yield from side.tube([hand, tip], (0.8, 0.6), LEATHER)
        for ray in range(5):
            yield from side.at(tip).turned(roll=72 * ray).tube([(0, 0, 0), (0, -3.8, 0)], (1.7, 0.3), GOLD)


def _leg(hero: Hero, side: Frame, limb: Limb) -> Iterator[Solid]:
    outfit = OUTFITS[hero.style]
    hip, knee, ankle = _joints((4.8, 0, 0), limb, LEG_BONE)
    girth = (4, 3.2, 2.7) if outfit.legs else (5.6, 4.4, 3.6)
    yield from side.tube([hip, knee, ankle], girth, outfit.legs or colour_of(hero))
    shin = ankle - knee
    foot = side.at(ankle).turned(pitch=-float(np.degrees(np.arctan2(shin[2], shin[1])))).turned(yaw=18)
    yield from foot.tube([(0, -2.5, 0), (0, 1, 0)], (girth[2] + 0.6, 3.3), outfit.shoes)
    if hero.style == "elf":
        yield from foot.tube([(0, 1.2, 0), (0, 2.4, 7), (0, -1.8, 10)], (3.1, 2.2, 0.5), outfit.shoes)
        yield foot.ball((0, -2.4, 10), 1.1, GOLD)
    else:
        yield from foot.tube([(0, 1.2, 0), (0, 1.5, 4.4)], (3.1, 2.9), outfit.shoes)
