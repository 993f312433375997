"""The sky, and what hangs in it."""

import numpy as np

from goodfellow.tales.studio.painting.colours import mix, shaded
from goodfellow.tales.studio.painting.easel import Easel
from goodfellow.tales.studio.painting.shapes import WIDTH, blob, box, limb, oval, ribbon, ridge, scatter, star

_RAINBOW = ("#f47c78", "#f9b064", "#f8e478", "#94d48c", "#7cb8ec", "#b094e0")


def sky(easel: Easel, horizon: float = 480, *, clouds: int = 4, sun_at: float = 0.74) -> None:
    light, weather = easel.light, easel.scene.weather
    easel.sheet.wash([box(0, 0, WIDTH, horizon)], light.sky, cover=0)
    dull = bool(weather & {"rain", "storm", "fog"})
    bleeds = [
        blob(easel.rng, x, y, easel.between(120, 260), 45, rough=0.3)
        for x, y in scatter(easel.rng, 3, 0, 0, WIDTH, 170)
    ]
    easel.glaze(bleeds, mix(light.sky[0], "#e8c8f0", 0.45), wet=22, strength=0.4)
    if "stars" in weather or (light.dark and not dull and easel.shows("stars")):
        stars(easel, horizon - 90)
    if "aurora" in weather:
        for height, colour in ((130, "#c49ce8"), (190, "#8cf0c0")):
            easel.sheet.wash(
                [ribbon(ridge(easel.rng, height, 50, 2), (30, 110, 50, 100))], [colour], wet=18, strength=0.7
            )
    if not dull or weather & {"sun", "moon"}:
        _sun_or_moon(easel, easel.x(sun_at + easel.between(-0.03, 0.03)), horizon)
    if "rainbow" in weather:
        turn = np.linspace(-1.45, 1.45, 60)
        for band, colour in enumerate(_RAINBOW):
            radius = horizon - 60 - 19 * band
            arc = np.column_stack([easel.x(0.46) + 1.15 * radius * np.sin(turn), horizon + 10 - radius * np.cos(turn)])
            easel.sheet.wash(
                [ribbon(arc, (22, 22))], [colour], wet=2.5, strength=0.8, fade=(horizon - 200, horizon + 40)
            )
    if easel.shows("clouds"):
        heavy = dull or "clouds" in weather
        count = clouds + 2 if heavy else clouds // 2 if light.dark else clouds
        for share in (np.arange(count) + easel.rng.uniform(0, 0.8, count)) / max(count, 1):
            y = easel.between(70, horizon - 190)
            if heavy or abs(share * WIDTH - easel.x(sun_at)) > 210:
                cloud(easel, share * WIDTH, y, easel.between(110, 190) * (1.3 - y / 520) * (1 + 0.4 * heavy))


def cloud(easel: Easel, x: float, y: float, reach: float, *, melting: bool = True) -> None:
    """Crisp along its top. Its underside either melts into the sky or is firm enough to stand on."""
    rng, light = easel.rng, easel.light
    puffs = [blob(rng, x, y, reach * 1.1, reach * 0.15, rough=0.2)]
    for along in np.linspace(-0.7, 0.7, 5) + rng.uniform(-0.1, 0.1, 5):
        radius = reach * (0.36 - 0.26 * abs(along)) * easel.between(0.8, 1.2)
        puffs.append(blob(rng, x + along * reach, y - radius * 0.45, radius * 1.15, radius * 0.85, lobes=9))
    fade = (y - reach * 0.15, y + reach * 0.2) if melting else None
    easel.sheet.wash(puffs, [light.cloud], fade=fade, strength=0.8 if light.dark and melting else 0.96)
    under = [
        blob(rng, x + reach * along, y - reach * 0.02, reach * 0.42, reach * 0.1, rough=0.3) for along in (-0.4, 0.35)
    ]
    easel.sheet.wash(under, [light.cloud_shade], wet=reach * 0.05, strength=0.8, within=puffs)


def stars(easel: Easel, lowest: float) -> None:
    rng = easel.rng
    specks = [oval(x, y, easel.between(0.6, 1.9)) for x, y in scatter(rng, 130, 0, 0, WIDTH, lowest)]
    bright = [
        star(x, y, easel.between(5, 11), *easel.pick(((4, 0.3), (5, 0.45))))
        for x, y in scatter(rng, 16, 30, 30, WIDTH - 30, lowest)
    ]
    easel.sheet.wash(specks + bright, ["#fff4c4"], strength=0.95)


def _sun_or_moon(easel: Easel, x: float, horizon: float) -> None:
    scene = easel.scene
    if scene.time == "night" or "moon" in scene.weather:
        if easel.shows("moon"):
            moon(easel, x, 135, 52)
    elif easel.shows("sun") and scene.time != "day":
        easel.glow(x, horizon - 130, 300, "#fde6a0", 0.85)
        easel.sheet.wash([oval(x, horizon - 150, 62)], ["#fff6c8", "#fdd070"])
    elif "sun" in scene.weather:
        easel.glow(x, 125, 190, "#fff6c8", 0.9)
        turns = np.linspace(0, 2 * np.pi, 14, endpoint=False)
        rays = [
            limb([(x + r * np.sin(t), 125 + r * np.cos(t)) for r in (64, easel.between(84, 102))], 7, 2) for t in turns
        ]
        easel.sheet.wash([oval(x, 125, 52), *rays], ["#fde470"], "#fbc050")


def moon(easel: Easel, x: float, y: float, radius: float) -> None:
    easel.glow(x, y, radius * 3.6, "#b4ccf4", 0.7)
    disc = oval(x, y, radius)
    easel.sheet.wash([disc], ["#fffbe0", "#fcecb0"])
    seas = [
        blob(easel.rng, *spot, *[radius * easel.between(0.1, 0.24)] * 2)
        for spot in (x, y) + easel.rng.uniform(-0.6, 0.6, (5, 2)) * radius
    ]
    easel.glaze(seas, shaded("#faf4e4", 0.35), within=[disc])
