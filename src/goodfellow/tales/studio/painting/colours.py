"""Colours, and what the light of each hour does to them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goodfellow.tales.studio.scene import INDOORS, Scene

Rgb = NDArray[np.floating[Any]]
Colour = str | Rgb
"""Either "#rrggbb", or red, green and blue from 0 to 1."""

LUMA = np.array([0.3, 0.55, 0.15], dtype=np.float32)


def rgb(colour: Colour) -> Rgb:
    if isinstance(colour, str):
        return np.array(list(bytes.fromhex(colour[1:])), dtype=np.float32) / 255
    return colour


def hexed(colour: Rgb) -> str:
    return "#" + np.rint(np.clip(colour, 0, 1) * 255).astype(np.uint8).tobytes().hex()


def mix(one: Colour, other: Colour, share: float) -> Rgb:
    return (rgb(one) * (1 - share) + rgb(other) * share).astype(np.float32, copy=False)


def shaded(colour: Colour, depth: float = 1) -> Rgb:
    """Darker and cooler, as a painter would mix it."""
    return (rgb(colour) ** (1 + 0.45 * depth) * mix("#ffffff", "#ccd2e6", depth)).astype(np.float32)


def density(colour: Colour) -> Rgb:
    """How much of each of red, green and blue a wash of this colour absorbs."""
    return -np.log(np.clip(rgb(colour), 0.03, 1), dtype=np.float32)


@dataclass(frozen=True)
class Light:
    sky: tuple[str, ...]
    """From the top down to the horizon."""
    haze: str
    tint: str = "#ffffff"
    grey: float = 0
    """How much of their own colour things lose."""
    cloud: str = "#ffffff"
    cloud_shade: str = "#d2d8ec"
    dark: bool = False
    shadow_length: float = 0.25

    def on(self, colour: Colour, far: float = 0, share: float = 1) -> Rgb:
        """How a colour, or a whole image, looks here. Distance, from 0 to 1, sinks it into the haze."""
        own = rgb(colour)
        lit = mix(own, (own @ LUMA)[..., None], self.grey * share) * mix("#ffffff", self.tint, share)
        return mix(lit, self.haze, far)


HOURS = {
    "day": Light(("#88c2e8", "#c4e4f2", "#fdf4d8"), "#cfe2ea", "#fffdf4"),
    "dawn": Light(("#a9bce6", "#f6cdd4", "#fde9b4"), "#ecd6dc", "#fff0e8", 0.1, "#fff4e6", "#e6c4d4", False, 0.6),
    "sunset": Light(
        ("#8f84c4", "#f0969a", "#fbb870", "#fde49a"), "#d0a0c4", "#ffe4d0", 0.12, "#fdd8b0", "#c890b0", False, 0.7
    ),
    "night": Light(("#28347c", "#3c5cac", "#94b4dc"), "#5878bc", "#84a8ec", 0.68, "#98acdc", "#5868ac", True),
}
_OVERCAST = Light(("#8c9cb8", "#b8c6d6", "#e6e8e0"), "#c4d0d8", "#e8eef2", 0.15, "#d4dae4", "#98a2bc")
_STORM = Light(("#4c5478", "#7c84a4", "#c8c8b8"), "#949cb0", "#bcc6d8", 0.25, "#8c92ac", "#585e84")
_ELSEWHERE = {
    "undersea": Light(("#bdeee6", "#5cc0d4", "#3c8cc0"), "#56aacc", "#d8f2f6"),
    "space": Light(("#1e2258", "#2c2c70", "#46388a"), "#46428c", "#e4e0f8", dark=True),
    "moon": Light(("#1c2256", "#2c3478", "#5458a0"), "#7c7cb4", "#e8e6f8", dark=True, shadow_length=0.6),
    "mars": Light(("#34306c", "#845c98", "#f0ac98"), "#d0949c", "#fff4f0", dark=True, shadow_length=0.6),
    "cave": Light(("#3c3868", "#5c5890", "#8c7ca0"), "#5c6498", "#f8f0f8", 0.05, dark=True),
}
_LAMPLIT = Light(HOURS["night"].sky, "#8c88b4", "#ecd4dc", 0.1, dark=True)


def light_of(scene: Scene) -> Light:
    night = scene.time == "night"
    if scene.setting == "undersea" and night:
        return Light(("#5c94c0", "#2c5c9c", "#243c7c"), "#30589c", "#94b4dc", 0.15, dark=True)
    if scene.setting in _ELSEWHERE:
        return _ELSEWHERE[scene.setting]
    if night and scene.season == "winter" and scene.setting not in INDOORS:
        return replace(HOURS["night"], tint="#b4c8f4", haze="#7894d0")
    if night:
        return _LAMPLIT if scene.setting in INDOORS else HOURS["night"]
    if "storm" in scene.weather:
        return _STORM
    if scene.time == "day" and not scene.weather & {"sun", "rainbow"}:
        if scene.weather & {"rain", "fog"}:
            return _OVERCAST
        if "snow" in scene.weather:
            return replace(HOURS["day"], sky=("#94aed8", "#c0cce8", "#f4e4e4"), haze="#d0d8ec")
    if scene.time == "day" and scene.setting == "sweetland":
        return replace(HOURS["day"], sky=("#a8dce8", "#f8d8ec", "#fdf0d0"), haze="#f4dcec", cloud_shade="#f6bcd8")
    return HOURS[scene.time]


@dataclass(frozen=True)
class Greenery:
    ground: tuple[str, str]
    """In the light, and in the shade."""
    foliage: tuple[str, ...]
    grass: str


SEASONS = {
    "summer": Greenery(("#e6eaa0", "#9cc880"), ("#9cc460", "#7cb46c", "#b4cc60", "#68a878"), "#5c9858"),
    "spring": Greenery(("#dcea98", "#9ccc7c"), ("#f8c4d4", "#a8d070", "#fad4dc", "#8cc474"), "#68a860"),
    "autumn": Greenery(("#eed890", "#c4ac60"), ("#f0a440", "#e4783c", "#f2c84c", "#d05c40"), "#a08440"),
    "winter": Greenery(("#fdfdff", "#d4e0f2"), ("#e8eef8", "#dce6f4", "#eef2fa", "#d4e0f0"), "#a4b0c8"),
}
