"""Cropping a picture for a printed page, and softening its edges."""

import io
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

Framing = Literal["whole", "close", "bled"]
"""With the wandering edge of a wash; an oval of its busiest part; or to be printed to the page's edges."""

PAPER = (253, 248, 236)

_SIZE_PX = (1280, 800)
_BARE_EDGE_PX = 24
"""The painter leaves this much of its own paper showing."""
_CLOSE_PX = (900, 620)
_THINNING_PX = 56


def framed(jpeg: bytes, framing: Framing, seed: int) -> Image.Image:
    with Image.open(io.BytesIO(jpeg)) as opened:
        picture = ImageOps.fit(opened.convert("RGB"), _SIZE_PX)
    if framing == "bled":
        return ImageOps.crop(picture, _BARE_EDGE_PX)
    if framing == "close":
        picture = _busiest_part(picture)
    across, down = (np.abs(np.linspace(-1, 1, size)) for size in picture.size)
    # A superellipse: nearly an oval for a low power, and nearly a rectangle for a high one.
    power = 2.8 if framing == "close" else 16
    inside = (
        (1 - (across[None, :] ** power + down[:, None] ** power) ** (1 / power)) * picture.height / 2 / _THINNING_PX
    )
    rng = np.random.default_rng(seed)
    for cells, strength in ((12, 0.09), (45, 0.04), (240, 0.018)):
        inside += strength * _smooth_noise(rng, cells, picture.size)
    cover = 0.35 * np.clip((inside - 0.25) * 25, 0, 1) + 0.65 * np.clip((inside - 0.37) * 3.5, 0, 1)
    mask = Image.fromarray((255 * cover).astype(np.uint8))
    return Image.composite(picture, Image.new("RGB", picture.size, PAPER), mask)


def _busiest_part(picture: Image.Image) -> Image.Image:
    """Figures stand in the lower middle, and have the sharpest edges there."""
    (width, height), top = _CLOSE_PX, 110
    band = np.asarray(picture.convert("L"), dtype=np.float32)[400:640]
    edges = (np.diff(band, axis=1) ** 2).sum(axis=0) * np.hanning(picture.width - 1)
    middle = np.average(np.arange(len(edges)), weights=edges + 1e-6)
    left = int(np.clip(middle - width / 2, _BARE_EDGE_PX, picture.width - width - _BARE_EDGE_PX))
    return picture.crop((left, top, left + width, top + height))


def _smooth_noise(rng: np.random.Generator, cells: int, size_px: tuple[int, int]) -> NDArray[np.float32]:
    coarse = Image.fromarray(rng.standard_normal((cells * 2 // 3, cells)).astype(np.float32))
    return np.asarray(coarse.resize(size_px, Image.Resampling.BICUBIC))
