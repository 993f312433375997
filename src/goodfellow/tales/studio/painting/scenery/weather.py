"""Fog, lightning, and whatever falls or blows."""

import numpy as np

from goodfellow.tales.studio.painting.easel import Easel
from goodfellow.tales.studio.painting.shapes import WIDTH, blob, leaves, oval, ribbon, scatter, smooth
from goodfellow.tales.studio.scene import INDOORS

_SHELTERED = (*INDOORS, "undersea", "cave", "space", "moon", "mars")


def weather_behind(easel: Easel) -> None:
    scene, rng = easel.scene, easel.rng
    if scene.setting in _SHELTERED:
        return
    if "fog" in scene.weather:
        banks = [blob(rng, x, y, 380, 42, rough=0.3) for x, y in scatter(rng, 9, 0, 250, WIDTH, 600)]
        easel.wash(banks, "#f8fafc", wet=34, strength=0.72)
    if "storm" in scene.weather:
        bolt = np.array([(0, 0), (-42, 95), (-12, 90), (-48, 200), (34, 62), (2, 68), (36, 0)]) + np.array(
            [easel.x(0.72), 110]
        )
        easel.glow(easel.x(0.72), 190, 150, strength=0.45)
        easel.sheet.wash([bolt], ["#fff8c8", "#fce070"])


def weather_in_front(easel: Easel) -> None:
    scene, rng = easel.scene, easel.rng
    if scene.setting in _SHELTERED:
        return
    if scene.weather & {"rain", "storm"} and easel.shows("rain"):
        drops = leaves(scatter(rng, 340, 0, 0, WIDTH, 660), rng.uniform(18, 44, 340), np.pi + 0.22, 0.03)
        easel.wash(drops[::2], "#f4faff", strength=0.7)
        easel.glaze(drops[1::2], "#b0c4e0")
    if "snow" in scene.weather:
        easel.sheet.wash(
            [oval(x, y, easel.between(1.5, 4.6)) for x, y in scatter(rng, 230, 0, 0, WIDTH, 700)],
            ["#ffffff"],
            strength=0.92,
        )
    if "wind" in scene.weather:
        curl = smooth([(0, 0), (110, -22), (230, 8), (290, -30), (255, -64), (226, -36), (250, -24)])
        easel.wash(
            [ribbon(curl + spot, (0, 5, 3, 1)) for spot in scatter(rng, 4, 0, 120, 980, 400)], "#ffffff", dry=0.25
        )
    if "wind" in scene.weather or scene.season in ("autumn", "spring"):
        blown = leaves(scatter(rng, 34, 0, 80, WIDTH, 640), rng.uniform(11, 20, 34), rng.uniform(0, 7, 34), 0.27)
        easel.wash(blown, easel.greenery.foliage[0], stray=easel.greenery.foliage[2])
