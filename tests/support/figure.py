"""A made-up person, as landmarks and as a picture."""

import math

from PIL import Image, ImageDraw, ImageFilter

from goodfellow.tales.moves.pose import Pose

DOWN, LEVEL, UP = 15, 90, 160
"""An arm's angle from hanging straight down, in degrees."""

_SKIN, _HAIR, _SHIRT, _TROUSERS = (224, 172, 138), (62, 40, 26), (190, 50, 50), (40, 60, 110)


def joints(left_deg, right_deg):
    """In body heights, from the point between the feet, with y downwards."""
    found = {"nose": (0, -0.905)}
    for side, sign, angle_deg in (("left", 1, left_deg), ("right", -1, right_deg)):
        across, down = sign * math.sin(math.radians(angle_deg)), math.cos(math.radians(angle_deg))
        found |= {
            f"{side}_shoulder": (sign * 0.105, -0.8),
            f"{side}_elbow": (sign * 0.105 + 0.17 * across, -0.8 + 0.17 * down),
            f"{side}_wrist": (sign * 0.105 + 0.32 * across, -0.8 + 0.32 * down),
            f"{side}_hip": (sign * 0.055, -0.5),
            f"{side}_knee": (sign * 0.07, -0.27),
            f"{side}_ankle": (sign * 0.08, -0.04),
        }
    return found


def pose(t, left_deg, right_deg, *, height=0.7, feet=(0.5, 0.95), aspect=4 / 3, **replaced):
    landmarks = {
        name: (feet[0] + height * x / aspect, feet[1] + height * y, 0.99)
        for name, (x, y) in joints(left_deg, right_deg).items()
    }
    return Pose(t=t, aspect=aspect, landmarks=landmarks | replaced)


def holding(left_deg, right_deg, *, seconds=1.0, fps=15, **placing):
    return [pose(frame / fps, left_deg, right_deg, **placing) for frame in range(round(seconds * fps))]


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

    body = joints(arms_deg, arms_deg)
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


def write_camera_clip(path, arm_angles_deg, *, fps):
    """A .y4m file, which Chromium loops as its camera."""
    with path.open("wb") as clip:
        clip.write(f"YUV4MPEG2 W640 H480 F{fps}:1 Ip A1:1 C420jpeg\n".encode())
        for angle_deg in arm_angles_deg:
            luma, blue, red = draw_figure(angle_deg).convert("YCbCr").split()
            clip.write(b"FRAME\n" + luma.tobytes() + blue.reduce(2).tobytes() + red.reduce(2).tobytes())
