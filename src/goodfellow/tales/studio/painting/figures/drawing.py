"""The flat drawing of a figure, at a given size and in its own colours."""

import json
import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import cast

import cv2
import numpy as np

from goodfellow.core.assets import asset
from goodfellow.tales.studio.catalogue import things
from goodfellow.tales.studio.painting.colours import LUMA, rgb
from goodfellow.tales.studio.painting.sheet import Plane
from goodfellow.tales.studio.painting.svg import rasterised
from goodfellow.tales.studio.puppet.figure import TALL, bounds, flat_puppet
from goodfellow.tales.studio.puppet.poses import POSES, Pose
from goodfellow.tales.studio.scene import Figure

_SKINS = ("#fbd9bc", "#f2c49c", "#dca87a", "#c88e60", "#ac744c")
_HAIRS = ("#3e261c", "#34262c", "#7a4c30", "#c8703a", "#e4b858")
_BRIGHTS = ("#e2574a", "#f0b23c", "#48a59a", "#5a8fd0", "#e884a4", "#9a7cc8", "#f08c48")
_OF_ANY_COLOUR = ("boy", "girl", "child", "man", "woman", "balloon", "flower")
_GROWN = ("tree", "fir", "palm")
"""These have no drawing: each is painted afresh."""
_WHOLE_VIEW = (-30.0, -30.0, 160.0, 160.0)


def flat_drawing(figure: Figure, size_px: float, *, front_only: bool = False) -> Plane:
    """Rows of red, green, blue and opacity, cut close round the figure, whose longer side is `size_px`.

    For the puppet that is its height when standing, so that it does not grow as it crouches.
    """
    if figure.puppet:
        pose = _pose(figure)
        return flat_puppet(figure.puppet, pose, bounds(figure.puppet, pose), size_px / TALL)
    name = figure.thing.name
    view = _view(name, aloft=figure.doing == "flying")
    own = name in _drawings()
    style = _style(figure) + ".behind{display:none}" * front_only
    image = _render(name, view, size_px / max(view[2:]), style)
    if not own:
        colours = _recoloured(image, figure.colour) if figure.colour else image[..., :3]
        # The package's colours are made for screens, and are louder than any in a paintbox.
        loudness = np.ptp(colours, axis=2, keepdims=True) ** 2
        image[..., :3] = 0.07 + 0.93 * colours + (0.4 + 0.55 * (colours @ LUMA)[..., None] - colours) * loudness * 0.38
    return image


def extent(figure: Figure, size_px: float) -> tuple[float, float]:
    """The width and height of its flat drawing."""
    if figure.puppet:
        _, _, width, height = bounds(figure.puppet, _pose(figure))
        return size_px * width / TALL, size_px * height / TALL
    if figure.thing.name in _GROWN:
        return size_px * 0.75, size_px
    _, _, width, height = _view(figure.thing.name, aloft=figure.doing == "flying")
    return size_px * width / max(width, height), size_px * height / max(width, height)


def _pose(figure: Figure) -> Pose:
    if figure.aboard and figure.doing != "sleeping":
        return POSES["riding" if things()[figure.aboard].alive else "sitting"]
    return POSES[figure.doing or ("standing", "waving", "walking", "pointing")[figure.look % 4]]


def _style(figure: Figure) -> str:
    pick = np.random.default_rng(figure.look)
    tone = pick.integers(len(_SKINS))
    # The hair must stand out from the skin.
    hair = _HAIRS[pick.integers(len(_HAIRS) if tone < 2 and not figure.skin else 2)]
    hidden = [
        ".straight" if pick.random() < 0.2 + 0.12 * tone else ".curly",
        ".awake" if figure.doing == "sleeping" else ".asleep",
        *[".aloft"] * (figure.doing != "flying"),
    ]
    style = f".skin{{fill:{figure.skin or _SKINS[tone]}}}.hair{{fill:{figure.hair or hair}}}"
    everyday = _BRIGHTS[figure.look % len(_BRIGHTS)] if figure.thing.name in _OF_ANY_COLOUR else None
    if colour := figure.colour or everyday:
        style += f"#{figure.thing.name}{{color:{colour}}}"
    return style + ",".join(hidden) + "{display:none}"


def _recoloured(image: Plane, colour: str) -> Plane:
    """Changes the colour that covers most of a drawing, in all its shades, and leaves the eyes and trimmings."""
    colours = image[..., :3]
    solid = colours[image[..., 3] > 0.5]
    bins = (solid * 4.99).astype(int) @ (25, 5, 1)
    # Between a red hull and its white sails, it is the hull that has a colour to change.
    main = solid[bins == np.bincount(bins, 0.4 + np.ptp(solid, axis=1)).argmax()].mean(axis=0)
    light, main_light = colours @ LUMA, float(main @ LUMA)
    hue_gap = np.linalg.norm(colours / (light[..., None] + 0.15) - main / (main_light + 0.15), axis=2)
    share = np.clip(2.2 - 2.6 * hue_gap - 3.2 * np.abs(light - main_light), 0, 1) * np.clip(light * 12 - 2.2, 0, 1)
    target = np.clip(rgb(colour) + 0.7 * (light - main_light)[..., None], 0, 1)
    return cast(Plane, colours + (target - colours) * share[..., None])


@lru_cache(maxsize=512)
def _view(name: str, *, aloft: bool) -> tuple[float, float, float, float]:
    whole = _render(name, _WHOLE_VIEW, 1, "" if aloft else ".aloft{display:none}")
    x, y, width, height = cv2.boundingRect((whole[..., 3] > 0.1).astype(np.uint8))
    return x + _WHOLE_VIEW[0] - 0.5, y + _WHOLE_VIEW[1] - 0.5, width + 1, height + 1


def _render(name: str, view: tuple[float, float, float, float], zoom: float, style: str) -> Plane:
    body = f'<defs>{_drawings()[name]}</defs><use href="#{name}"/>' if name in _drawings() else _package()[name]
    size = max(2, round(view[2] * zoom)), max(2, round(view[3] * zoom))
    return rasterised(f"<style>{style}</style>{body}", view, size) / np.float32(255)


@cache
def _drawings() -> dict[str, str]:
    """For each of our own figures, the whole file that it is in, since figures share parts."""
    found: dict[str, str] = {}
    for sheet in ("people", "creatures", "things"):
        svg = files(__package__).joinpath(f"drawings/{sheet}.svg").read_text(encoding="utf-8")
        inner = svg[svg.index(">") + 1 : svg.rindex("</svg>")]
        found |= dict.fromkeys(re.findall(r'<g id="([a-z-]+)" color=', inner), inner)
    return found


@cache
def _package() -> dict[str, str]:
    return cast(dict[str, str], json.loads(asset("art/noto.json").read_bytes()))
