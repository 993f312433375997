"""The local animator: the puppet waves, leaps and twirls in a painted scene."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from goodfellow.tales.studio.hero import Hero, Style
from goodfellow.tales.studio.painting.painter import painted
from goodfellow.tales.studio.painting.shapes import star
from goodfellow.tales.studio.ports import VIDEO_SECONDS, MediaFile
from goodfellow.tales.studio.puppet.figure import SOLES, flat_puppet
from goodfellow.tales.studio.puppet.poses import POSES, Pose, between
from goodfellow.tales.studio.puppet.views import inked
from goodfellow.tales.studio.scene import Scene
from goodfellow.tales.studio.threads import in_thread
from goodfellow.tales.studio.video import mp4

FRAMES_PER_S = 12
"""As in drawn cartoons."""

_SIDE_PX = 640
_GROUND_PX = 596
_ZOOM = 4.1
_VIEW = (-49, -92, 98, 126)
_SCENES: dict[Style, Scene] = {
    "elf": Scene("forest", season="spring", seed=3),
    "wizard": Scene("mountains", time="night", weather=frozenset({"stars", "moon"}), seed=3),
    "royal": Scene("castle", time="dawn", seed=3),
    "critter": Scene("forest", time="sunset", season="autumn", seed=5),
}
_WAVE = replace(POSES["waving"], yaw=-8)
_WAVE_OUT = replace(_WAVE, arms=(((1, -0.1, 0.25), (1, -0.35, 0.2)), _WAVE.arms[1]), roll=-1, head_roll=-3)
_CROUCH = replace(POSES["crouching"], yaw=-14, head_yaw=0, legs=(((0.6, 0.7, 0.8), (-0.1, 1, -0.6)),) * 2)
_TWIRL = replace(POSES["balancing"], wind=1, face="laughing")
# Seconds, pose, and height off the ground. The last is the first, one turn later.
_KEYS = (
    (0.0, _WAVE, 0),
    (0.25, _WAVE_OUT, 0),
    (0.5, _WAVE, 0),
    (0.75, _WAVE_OUT, 0),
    (1.08, _CROUCH, 0),
    (1.42, POSES["jumping"], 22),
    (1.75, _CROUCH, 0),
    (2.0, replace(_TWIRL, yaw=-30), 0),
    (3.25, replace(_TWIRL, yaw=350), 0),
    (3.6, replace(POSES["dancing"], yaw=345), 2),
    (VIDEO_SECONDS, replace(_WAVE, yaw=352), 0),
)


class PuppetAnimator:
    async def animate(self, hero: Hero, portrait: MediaFile) -> MediaFile:
        return await in_thread(lambda: MediaFile(mp4(_frames(hero), (_SIDE_PX, _SIDE_PX), FRAMES_PER_S), "mp4"))


def moment(time_s: float) -> tuple[Pose, float]:
    """The pose, and how high it is off the ground."""
    index = next(index for index, key in enumerate(_KEYS[1:]) if time_s <= key[0])
    (start, one, low), (end, other, high) = _KEYS[index : index + 2]
    share = float(1 - np.cos(np.pi * (time_s - start) / (end - start))) / 2
    return between(one, other, share), low + (high - low) * share


def _frames(hero: Hero) -> Iterator[NDArray[np.uint8]]:
    page = painted(_SCENES[hero.style])
    left = (page.shape[1] - _SIDE_PX) // 2
    backdrop = page[70 : 70 + _SIDE_PX, left : left + _SIDE_PX]
    for number in range(VIDEO_SECONDS * FRAMES_PER_S):
        pose, height = moment(number / FRAMES_PER_S)
        colours, mask = inked(flat_puppet(hero, pose, _VIEW, _ZOOM))
        frame = _shadowed(backdrop, 1 - height / 60)
        top = round(_GROUND_PX - (SOLES - pose.sag() + height - _VIEW[1]) * _ZOOM)
        left = (_SIDE_PX - mask.shape[1]) // 2
        place = frame[top : top + mask.shape[0], left : left + mask.shape[1]]
        # In a crouch, the empty foot of the drawing is below the frame.
        place[:] = place + (colours[: len(place)] * 255 - place) * mask[: len(place), :, None]
        _sparkle(frame, number / FRAMES_PER_S / VIDEO_SECONDS)
        yield frame


def _shadowed(backdrop: NDArray[np.uint8], size: float) -> NDArray[np.uint8]:
    shadow = cv2.ellipse(backdrop.copy(), ((_SIDE_PX / 2, _GROUND_PX), (190 * size, 30 * size), 0), (50, 50, 90), -1)
    return np.asarray(cv2.addWeighted(backdrop, 0.76, shadow, 0.24, 0))


def _sparkle(frame: NDArray[np.uint8], phase: float) -> None:
    """Each star rises, swells and fades in one loop."""
    for x, y, start in np.random.default_rng(1).uniform((-1, 120, 0), (1, 580, 1), (22, 3)):
        age = (phase + start) % 1
        across = _SIDE_PX / 2 + np.sign(x) * 150 + x * 145 + 12 * np.sin(4 * np.pi * age)
        outline = star(across, y - 90 * age, 14 * np.sin(np.pi * age) ** 2, 4, 0.35)
        cv2.fillPoly(frame, [np.rint(outline * 8).astype(np.int32)], (255, 240, 170), cv2.LINE_AA, 3)
