"""Knows Hangul syllables by the directions of their strokes, learnt on first use from the font that the page uses.

Tesseract's Korean model has only about 1,100 syllables, without the 짬, 뽕, 팥 or 귤 of many menus.
"""

import hashlib
import io
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase, digits
from typing import NamedTuple
from zipfile import BadZipFile

import cv2
import numpy as np
from PIL import ImageFont

from goodfellow.core.assets import asset
from goodfellow.core.files import write_atomically
from goodfellow.kiosk.screen.pixels.raster import Array

FONTS = ("fonts/Pretendard-Regular.otf", "fonts/Pretendard-Bold.otf")
DECOYS = (
    *digits,
    *ascii_uppercase,
    *"₩₹$%&#+",
    "E)",
    "L)",
    "(H",
    *(first + second for first in digits + "(" for second in digits + ")"),
)
"""What stands beside Hangul in prices and counts, and could be taken for it."""
DRAWN_PX = 36
GRID = 32
ZONES = 8
DIRECTIONS = 8
DIMENSIONS = 160
NOISE_FLOOR = 1.0
WORN_EVERY = 4
WARP_PX = 0.8


class _Learnt(NamedTuple):
    centre: Array
    projection: Array
    templates: Array
    decoys: Array


class SyllableMatcher:
    def __init__(self, cache_folder: Path | None = None) -> None:
        """Learning takes seconds, so what was learnt is kept in the folder."""
        # The syllables of everyday Korean are those to which EUC-KR gives two bytes.
        self.syllables = [s for s in map(chr, range(ord("가"), ord("힣") + 1)) if len(s.encode("euc-kr")) == 2] + ["똠"]
        self._learnt = _cached(self.syllables, cache_folder) if cache_folder else _learn(self.syllables)

    def likeness(self, inks: list[Array]) -> tuple[Array, Array]:
        """For each ink, how like it each syllable is, up to 1, and how like it the closest decoy is."""
        centre, projection, templates, decoys = self._learnt
        # Unlike @, einsum starts no threads, which for products this small cost more than they save.
        seen = _unit(np.einsum("if,fd->id", _features(inks) - centre, projection))
        return np.einsum("id,sd->is", seen, templates), np.einsum("id,sd->is", seen, decoys).max(axis=1)


def _cached(syllables: list[str], folder: Path) -> _Learnt:
    sources = b"".join(path.read_bytes() for path in (Path(__file__), *map(asset, FONTS)))
    path = folder / f"syllables-{hashlib.sha256(sources).hexdigest()[:16]}.npz"
    with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), np.load(io.BytesIO(path.read_bytes())) as kept:
        return _Learnt(*(kept[name] for name in _Learnt._fields))
    learnt, packed = _learn(syllables), io.BytesIO()
    np.savez(packed, **learnt._asdict())
    with suppress(OSError):  # The next process learns it again.
        write_atomically(path, packed.getvalue())
    return learnt


def _learn(syllables: list[str]) -> _Learnt:
    fonts = [ImageFont.truetype(asset(name), DRAWN_PX, layout_engine=ImageFont.Layout.BASIC) for name in FONTS]
    drawn = [[_draw(font, syllable) for syllable in syllables] for font in fonts]
    clean = np.mean([_features(inks) for inks in drawn], axis=0)
    random = np.random.default_rng(0)
    worn = [
        _features([_wear(ink, random) for ink in inks[n::WORN_EVERY]]) - clean[n::WORN_EVERY]
        for n, inks in enumerate(drawn)
    ]
    noise, centre = np.concatenate(worn), clean.mean(axis=0)
    projection = _discriminants(clean - centre, noise - noise.mean(axis=0))
    decoys = _features([_draw(font, decoy) for font in fonts for decoy in DECOYS])
    return _Learnt(centre, projection, _unit((clean - centre) @ projection), _unit((decoys - centre) @ projection))


def _draw(font: ImageFont.FreeTypeFont, text: str) -> Array:
    mask = font.getmask(text)
    return np.frombuffer(bytes(mask), np.uint8).reshape(mask.size[::-1])


def _wear(ink: Array, random: np.random.Generator) -> Array:
    """A syllable as another typeface, at a small size, might show it."""
    ink = np.pad(ink, 4)
    height, width = ink.shape
    shifts = cv2.resize(
        random.normal(0, WARP_PX, (5, 5, 2)).astype(np.float32), (width, height), interpolation=cv2.INTER_CUBIC
    )
    down, across = np.mgrid[:height, :width].astype(np.float32)
    bent = cv2.remap(ink, across + shifts[..., 0], down + shifts[..., 1], cv2.INTER_LINEAR)
    scale = random.uniform(0.3, 0.7)
    return cv2.resize(bent, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _on_grid(ink: Array) -> Array:
    """Centres ink and evens out its spread, which differs between typefaces more than its strokes do."""
    if len(ink) > 1.5 * GRID:
        ink = cv2.resize(ink, (max(1, ink.shape[1] * GRID // len(ink)), GRID), interpolation=cv2.INTER_AREA)
    moments = cv2.moments(ink)
    mass = moments["m00"] or 1
    steps = [4.2 * (moments[name] / mass + 0.25) ** 0.5 / GRID for name in ("mu20", "mu02")]
    starts = [moments[name] / mass - step * (GRID - 1) / 2 for name, step in zip(("m10", "m01"), steps, strict=True)]
    matrix = np.array([[steps[0], 0, starts[0]], [0, steps[1], starts[1]]])
    return cv2.warpAffine(ink, matrix, (GRID, GRID), flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP)


def _features(inks: list[Array]) -> Array:
    """How much edge faces each direction in each zone."""
    strip = np.concatenate([_on_grid(ink) for ink in inks])
    strength, angle = cv2.cartToPolar(cv2.Sobel(strip, cv2.CV_32F, 1, 0), cv2.Sobel(strip, cv2.CV_32F, 0, 1))
    turn = angle * np.float32(DIRECTIONS / (2 * np.pi))
    zone_px = GRID / ZONES
    away = (np.arange(GRID) + 0.5)[:, None] - (np.arange(ZONES) + 0.5) * zone_px
    pool = np.exp(-((away / (0.65 * zone_px)) ** 2)).astype(np.float32)
    planes = []
    for direction in range(DIRECTIONS):
        off = np.abs(turn - direction)
        facing = strength * np.maximum(0, 1 - np.minimum(off, DIRECTIONS - off))
        planes.append((pool.T @ (facing @ pool).reshape(-1, GRID, ZONES)).reshape(len(inks), -1))
    return _unit(np.sqrt(np.hstack(planes)))


def _discriminants(signal: Array, noise: Array) -> Array:
    """The directions along which syllables differ most from one another, and least from themselves."""
    variances, axes = np.linalg.eigh(noise.T @ noise)
    whitening = axes / np.sqrt(variances + NOISE_FLOOR * variances.mean())
    whitened = signal @ whitening
    projection: Array = whitening @ np.linalg.eigh(whitened.T @ whitened)[1][:, -DIMENSIONS:]
    return projection


def _unit(rows: Array) -> Array:
    scaled: Array = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    return scaled
