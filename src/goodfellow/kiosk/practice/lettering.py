"""Measuring words and fitting them into boxes."""

from functools import lru_cache

from PIL import ImageFont

from goodfellow.core.assets import asset

ROW_HEIGHT = 1.3
"""As a multiple of the font's size."""
_MEASURING_SIZE = 200
_SMALLEST_SIZE = 12


@lru_cache(maxsize=128)
def font(size_px: float, bold: bool) -> ImageFont.FreeTypeFont:
    path = asset("fonts/Pretendard-Bold.otf" if bold else "fonts/Pretendard-Regular.otf")
    # Not every build of Pillow has the other engine, and a seed must lay out alike everywhere.
    return ImageFont.truetype(path, size_px, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=8192)
def _width_at_size_one(text: str, bold: bool) -> float:
    return font(_MEASURING_SIZE, bold).getlength(text) / _MEASURING_SIZE


def width_of(text: str, size: float, bold: bool) -> float:
    return _width_at_size_one(text, bold) * size


def wrap(text: str, width: float, size: float, bold: bool) -> tuple[str, ...]:
    rows: list[str] = []
    for word in text.split(" "):
        if rows and width_of(f"{rows[-1]} {word}", size, bold) <= width:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    return tuple(rows)


@lru_cache(maxsize=4096)
def fit(text: str, width: float, height: float, size: float, bold: bool) -> tuple[tuple[str, ...], float]:
    """The rows of the text, and the largest size up to the one asked for at which they fit."""
    while True:
        rows = wrap(text, width, size, bold)
        fits = len(rows) * size * ROW_HEIGHT <= height and all(width_of(row, size, bold) <= width for row in rows)
        if fits or size <= _SMALLEST_SIZE:
            return rows, size
        size -= 1
