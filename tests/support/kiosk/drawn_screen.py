"""Small screens drawn with Pillow, for tests that read pixels."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from goodfellow.core.assets import asset
from goodfellow.kiosk.geometry import Box

# Drawn large and shrunk, so that edges are smooth, as a browser's are.
ZOOM = 3


class DrawnScreen:
    def __init__(self, width, height, colour="white"):
        self._canvas = Image.new("RGB", (width * ZOOM, height * ZOOM), colour)
        self._draw = ImageDraw.Draw(self._canvas, "RGBA")

    @property
    def image(self):
        return self._canvas.reduce(ZOOM)

    def text(self, x, y, words, size=18, colour="#222", anchor="mm"):
        font = ImageFont.truetype(asset("fonts/Pretendard-Regular.otf"), size * ZOOM)
        self._draw.text((x * ZOOM, y * ZOOM), words, colour, font, anchor)

    def plate(self, box, fill=None, outline=None, radius=8, label="", colour="#222"):
        left, top, right, bottom = (side * ZOOM for side in box)
        self._draw.rounded_rectangle((left, top, right - 1, bottom - 1), radius * ZOOM, fill, outline, 2 * ZOOM)
        self.text(*Box(*box).centre, label, colour=colour)

    def stroke(self, *points, colour="#222", width=2):
        self._draw.line([(x * ZOOM, y * ZOOM) for x, y in points], colour, width * ZOOM, joint="curve")

    def polygon(self, *points, colour="#222"):
        self._draw.polygon([(x * ZOOM, y * ZOOM) for x, y in points], colour)

    def photo(self, box, brightest=255):
        left, top, right, bottom = box
        blotches = np.random.default_rng(0).integers(0, brightest, ((bottom - top) // 9, (right - left) // 9, 3))
        photo = Image.fromarray(blotches.astype(np.uint8)).resize(((right - left) * ZOOM, (bottom - top) * ZOOM))
        self._canvas.paste(photo, (left * ZOOM, top * ZOOM))

    def dim(self, box, opacity):
        self._draw.rectangle([side * ZOOM for side in box], (0, 0, 0, round(255 * opacity)))
