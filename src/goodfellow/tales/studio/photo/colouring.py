"""Reads a hero's colours, hair and glasses from a photo. They are guesses, which the child can change."""

import cv2
import numpy as np

from goodfellow.tales.studio.hero import HairStyle, Hero
from goodfellow.tales.studio.painting.colours import LUMA, hexed
from goodfellow.tales.studio.painting.shapes import oval
from goodfellow.tales.studio.painting.sheet import Plane, blurred
from goodfellow.tales.studio.photo.features import BRIDGE, CHIN, CROWN, LOWER_LIDS, NOSE_BASE, UPPER_LIDS
from goodfellow.tales.studio.photo.masks import area, grown, usual_colour
from goodfellow.tales.studio.photo.subject import PhotoSubject

_DARK_BROWN, _BROWN, _GREEN, _BLUE = "#3a2418", "#6a4226", "#5c8450", "#5888b8"
_DYED_CHROMA = 25
"""Below this, any green or blue in hair is the light's."""


def resembling(hero: Hero, subject: PhotoSubject) -> Hero:
    looks = {
        "skin": hexed(skin_in_daylight(subject)),
        "hair": hexed(hair_colour(subject)),
        "hair_style": _hair_style(subject),
        "eyes": _eye_colour(subject),
        "glasses": _wears_glasses(subject),
    }
    return hero.model_copy(update=looks)


def skin_in_daylight(subject: PhotoSubject) -> Plane:
    """Skin of every depth lies in a narrow band of hues, so a hue outside it is the lamp's."""
    light, a, b = _lab(_skin_as_lit(subject))
    # A coloured lamp dims two channels of the three, which would pass for darker skin.
    light = np.clip(light + 0.6 * max(0, np.hypot(a, b) - 42), 27, 88)
    hue = np.clip(np.arctan2(b, max(a, 1)), np.radians(55), np.radians(62))
    chroma = np.clip(np.hypot(a, b), *(np.interp(light, (30, 60, 88), edge) for edge in ((23, 31, 17), (28, 37, 21))))
    return _rgb(light, chroma * np.cos(hue), chroma * np.sin(hue))


def lamp_filter(subject: PhotoSubject) -> Plane:
    """What to multiply the photo's colours by, to take the lamp's colour out of them."""
    ratio = (skin_in_daylight(subject) + 0.03) / (_skin_as_lit(subject) + 0.03)
    # A pale face is warmed to flatter it, and its hair need not follow.
    return np.asarray((ratio / (ratio @ LUMA)) ** (1 if ratio[2] > ratio[0] else 0.3), dtype=np.float32)


def _lab(colour: Plane) -> Plane:
    return np.asarray(cv2.cvtColor(colour.astype(np.float32)[None, None], cv2.COLOR_RGB2Lab)[0, 0])


def _rgb(light: float, a: float, b: float) -> Plane:
    return np.asarray(cv2.cvtColor(np.array([[[light, a, b]]], dtype=np.float32), cv2.COLOR_Lab2RGB)[0, 0])


def _skin_as_lit(subject: PhotoSubject) -> Plane:
    """Over all but the shadows: deep skin shines on the cheeks, and by those alone would come out too light."""
    bare, light = subject.face * (1 - subject.hair), subject.colours @ LUMA
    shadow = np.percentile(light[subject.face > 0.5], 36)
    return usual_colour(subject.colours, bare * (light >= shadow))


def hair_colour(subject: PhotoSubject) -> Plane:
    """Fair hair is known by its lit strands, and dark hair by its depths, since its shine is the sky's colour."""
    top = slice(int(subject.landmarks[BRIDGE, 1]))
    colours, hair = subject.colours[top], subject.hair[top]
    usual = usual_colour(colours, hair)
    lit, deep = (usual_colour(colours, hair * (way * (colours @ LUMA - usual @ LUMA) >= 0)) for way in (1, -1))
    fairness = np.clip((float(usual @ LUMA) - 0.2) / 0.2, 0, 1)
    light, a, b = _lab(np.clip((deep + (lit - deep) * fairness) * lamp_filter(subject) * 1.08, 0, 1))
    if np.hypot(a, b) < _DYED_CHROMA:
        a, b = max(a, 4), max(b, 3)
    return _rgb(max(light, 13), a, b)


def _hair_style(subject: PhotoSubject) -> HairStyle:
    brow, ear_lobes, chin = subject.landmarks[[BRIDGE, NOSE_BASE, CHIN], 1].astype(int)
    outside = subject.head * (1 - subject.face)
    beside_brow, beside_jaw, below = (
        outside[rows].sum(axis=1).mean() / 2
        for rows in (slice(brow - 70, brow - 30), slice(ear_lobes + 30, ear_lobes + 60), slice(chin + 20, chin + 50))
    )
    on_top = outside[: int(subject.landmarks[CROWN, 1]), 350:450].sum(axis=0).mean()
    curly = has_curls(subject)
    if beside_jaw > 22:
        return "ringlets" if curly else "long" if below > 60 else "bob"
    if beside_brow > 85 and curly:
        return "afro"
    if beside_brow < 30 and on_top < 105:
        return "cropped"
    return "curly" if curly else "short"


def has_curls(subject: PhotoSubject) -> bool:
    """Whether the strands lie every way, rather than side by side."""
    grey = blurred(np.log(subject.colours @ LUMA + 0.1), 1.5)
    inner = grown(subject.hair, -10)
    inner[int(subject.landmarks[NOSE_BASE, 1]) :] = 0  # Lower down, some of it is neck and collar.
    down, across = (slope * inner for slope in np.gradient(grey))
    agreeing = np.hypot(blurred(across**2 - down**2, 30), blurred(2 * across * down, 30))
    energy = blurred(across**2 + down**2, 30)
    return bool((agreeing * inner).sum() < 0.45 * (energy * inner).sum())


def _eye_colour(subject: PhotoSubject) -> str:
    irises = np.zeros_like(subject.face)
    for upper, lower in zip(UPPER_LIDS, LOWER_LIDS, strict=True):
        lids = subject.points([*upper, *lower])
        x, y = lids.mean(axis=0)
        irises += grown(area(lids), -2) * area(oval(x, y + 4, 11, 7))
    light, a, b = _lab(np.clip(usual_colour(subject.colours, irises) * lamp_filter(subject), 0, 1))
    if light < 22:
        return _DARK_BROWN
    return _BLUE if b < 3 and a < 4 else _GREEN if a < 3 else _BROWN


def _wears_glasses(subject: PhotoSubject) -> bool:
    """Their bridge makes an edge right across the top of the nose, where a bare face is smooth."""
    x, y = subject.landmarks[BRIDGE, :2].astype(int)
    strip = np.log(blurred(subject.colours[y - 22 : y + 38, x - 8 : x + 8], 1.2) @ LUMA + 0.08).mean(axis=1)
    ridge = np.minimum(strip[:-20] - strip[10:-10], strip[20:] - strip[10:-10])
    return bool(ridge.max() > 0.11)
