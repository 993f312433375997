"""A made-up person, as landmarks and as a picture.

`doing("jump")` gives the frames of a whole challenge and `standing()` those of a child who does nothing. Each frame is
one pose, so feed a watch `[pose]`.
"""

import math
import random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from goodfellow.tales.moves.catalogue import MOVES
from goodfellow.tales.moves.demonstration import KeyPose, key
from goodfellow.tales.moves.pose import Pose

DOWN, UP = 15, 160
"""An arm's angle from hanging straight down, in degrees."""

_SKIN, _HAIR, _SHIRT, _TROUSERS = (224, 172, 138), (62, 40, 26), (190, 50, 50), (40, 60, 110)


def _swung(start, length, out_deg, forward_deg=0):
    out, forward = math.radians(out_deg), math.radians(forward_deg)
    down = math.cos(out) * math.cos(forward)
    return start + length * np.array([math.sin(out), down, math.cos(out) * math.sin(forward)])


def skeleton(at, *, seated=False):
    """A key pose's joints in body heights, from the point between the feet, with y down and z towards the camera."""
    tilt_deg = 105 * at.bend + 25 * at.crouch
    neck = _swung(np.zeros(3), -0.3, at.lean_deg, -tilt_deg)
    found = {"nose": 1.35 * neck + (0, 0, 0.04)}
    for side, sign, arm, lift in (("left", 1, at.left_arm, at.left_knee), ("right", -1, at.right_arm, at.right_knee)):
        shoulder, hip = neck + np.array([sign * 0.105, 0, 0]), np.array([sign * 0.055, 0, 0])
        elbow = _swung(shoulder, 0.17, sign * arm[0])
        knee = _swung(hip, 0.23, sign * at.legs_apart_deg, 85 if seated else 80 * max(lift, at.crouch))
        wrist = _swung(elbow, 0.15, sign * arm[1])
        ankle = _swung(knee, 0.23, sign * at.legs_apart_deg, -35 * at.crouch)
        parts = {"shoulder": shoulder, "elbow": elbow, "wrist": wrist, "hip": hip, "knee": knee, "ankle": ankle}
        found |= {f"{side}_{part}": point for part, point in parts.items()}
    _, floor_y, floor_z = max(found["left_ankle"], found["right_ankle"], key=lambda point: point[1])
    cos, sin = math.cos(math.radians(at.turn_deg)), math.sin(math.radians(at.turn_deg))
    return {
        name: (cos * x + sin * (z - floor_z), y - floor_y - 0.04 - at.hop, cos * (z - floor_z) - sin * x)
        for name, (x, y, z) in found.items()
    }


def _joints(arms_deg):
    at = key(0, arms=(arms_deg, arms_deg))
    return {name: point[:2] for name, point in skeleton(at).items()}


def _placed(points, *, height=0.7, feet=(0.5, 0.95), aspect=4 / 3, mirrored=False):
    across = -height / aspect if mirrored else height / aspect
    return {name: (feet[0] + across * x, feet[1] + height * y, 0.99) for name, (x, y, *_) in points.items()}


def key_pose_at(key_poses, t):
    """Between two key poses, eased. The first is reached from standing at ease."""
    before = key(0)
    for after in key_poses:
        if t < after.reach_s:
            share = (1 - math.cos(math.pi * t / after.reach_s)) / 2
            start, end = before.model_dump(exclude={"telling"}), after.model_dump()
            return KeyPose(
                **{
                    part: (np.add(value, share * np.subtract(end[part], value))).tolist()
                    for part, value in start.items()
                }
            )
        t -= after.reach_s + after.hold_s
        if t < 0:
            return after
        before = after
    return before


def acting(key_poses, *, fps=15, start_t=0.0, seated=False, jitter=0.0, missing=0.0, seed=0, walk=None, **placing):
    """Frames of someone passing through key poses.

    `jitter` is in frame heights, and `missing` is the share of joints lost. `walk(t)` gives the `height` and `feet` of
    someone who does not stay in one place.
    """
    chance, aspect = random.Random(seed), placing.get("aspect", 4 / 3)
    frames = []
    for frame in range(round(fps * sum(at.reach_s + at.hold_s for at in key_poses))):
        t = frame / fps
        placed = _placed(skeleton(key_pose_at(key_poses, t), seated=seated), **placing | (walk(t) if walk else {}))
        landmarks = {
            name: (chance.gauss(x, jitter / aspect), chance.gauss(y, jitter), visibility)
            for name, (x, y, visibility) in placed.items()
            if chance.random() >= missing
        }
        frames.append(Pose(t=start_t + t, aspect=aspect, landmarks=landmarks))
    return frames


def doing(name, *, times=None, **filming):
    """Someone copies a move's demonstration: by default, just often enough to finish its challenge."""
    move = MOVES[name]
    loops = times or (move.repetitions // 2 if name == "march" else move.repetitions + 2 * (name == "wave"))
    return acting([key(0, hold_s=0.6), *move.demonstration.key_poses * loops, key(0.4, hold_s=0.4)], **filming)


def standing(seconds=3.0, **filming):
    return acting([key(0, hold_s=seconds)], **filming)


def draw_figure(arms_deg):
    """A 640 by 480 picture, lifelike enough for the real pose model."""
    picture = Image.new("RGB", (1280, 960), (214, 216, 210))
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 800, 1280, 960), fill=(168, 140, 108))
    height_px = 740

    def at(x, y):
        return 640 + height_px * x, 930 + height_px * y

    def oval(x, y, half_width, half_height, colour):
        draw.ellipse((*at(x - half_width, y - half_height), *at(x + half_width, y + half_height)), fill=colour)

    def limb(start, end, width, colour):
        draw.line((at(*start), at(*end)), fill=colour, width=round(width * height_px))
        for point in (start, end):
            oval(*point, width / 2, width / 2, colour)

    body = _joints(arms_deg)
    limb((0, -0.88), (0, -0.8), 0.055, (200, 148, 116))
    for side in ("left", "right"):
        limb(body[f"{side}_hip"], body[f"{side}_knee"], 0.09, _TROUSERS)
        limb(body[f"{side}_knee"], body[f"{side}_ankle"], 0.07, _TROUSERS)
        oval(body[f"{side}_ankle"][0], -0.015, 0.045, 0.025, (30, 30, 30))
        limb(body[f"{side}_elbow"], body[f"{side}_wrist"], 0.044, _SKIN)
        limb(body[f"{side}_shoulder"], body[f"{side}_elbow"], 0.058, _SHIRT)
        oval(*body[f"{side}_wrist"], 0.03, 0.038, _SKIN)
    draw.polygon([at(-0.11, -0.825), at(0.11, -0.825), at(0.095, -0.5), at(-0.095, -0.5)], fill=_SHIRT)
    oval(0, -0.94, 0.06, 0.062, _HAIR)
    oval(0, -0.912, 0.052, 0.064, _SKIN)
    for sign in (1, -1):
        oval(sign * 0.022, -0.925, 0.012, 0.006, "white")
        oval(sign * 0.022, -0.925, 0.006, 0.006, _HAIR)
        limb((sign * 0.012, -0.94), (sign * 0.035, -0.94), 0.005, _HAIR)
    oval(0, -0.9, 0.009, 0.006, (186, 130, 102))
    oval(0, -0.877, 0.018, 0.006, (160, 70, 70))
    return picture.filter(ImageFilter.GaussianBlur(2)).reduce(2)
