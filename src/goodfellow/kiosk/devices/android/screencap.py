"""Decoding the output of `screencap`, and comparing screenshots."""

import io
import re
import struct

from PIL import Image, ImageChops

LONGEST_SIDE_PX = 8192

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_LONGEST_WARNING_BYTES = 2048
_RAW_HEADER = struct.Struct("<3I")
_RAW_HEADER_BYTES = (16, 12)  # With and without the colour space.
_RAW_FORMATS = {1: ("RGBX", 4), 2: ("RGBX", 4), 3: ("RGB", 3), 4: ("BGR;16", 2), 5: ("BGRX", 4)}
_SYSTEM_BAR_SHARE = 0.08
_BRIGHTEST_BLACK = 3


def decode(output: bytes) -> Image.Image | None:
    """A PNG or a raw frame, after any warning. None if it is neither, or is cut short."""
    start = output.find(_PNG_SIGNATURE, 0, _LONGEST_WARNING_BYTES)
    if start >= 0:
        return _png(output[start:])
    line_ends = (found.end() for found in re.finditer(rb"\n", output[:_LONGEST_WARNING_BYTES]))
    return next(filter(None, (_raw(memoryview(output)[start:]) for start in (0, *line_ends))), None)


def is_black(picture: Image.Image) -> bool:
    """The system's bars are windows of their own, and still show around a protected one."""
    across, down = (round(side * _SYSTEM_BAR_SHARE) for side in picture.size)
    sideways = across if picture.width > picture.height else 0
    window = picture.crop((sideways, down, picture.width - sideways, picture.height - down))
    return window.point(lambda level: level > _BRIGHTEST_BLACK).getbbox() is None


def difference(one: Image.Image, other: Image.Image) -> Image.Image:
    """A mask of where two pictures differ."""
    if one.size != other.size:
        return Image.new("L", other.size, 255)
    return ImageChops.difference(one, other).convert("L").point(lambda level: 255 * (level > 8))


def _png(content: bytes) -> Image.Image | None:
    try:
        picture = Image.open(io.BytesIO(content), formats=["PNG"])
        return picture.convert("RGB") if max(picture.size) <= LONGEST_SIDE_PX else None
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None


def _raw(frame: memoryview) -> Image.Image | None:
    if len(frame) < _RAW_HEADER.size:
        return None
    width, height, pixel_format = _RAW_HEADER.unpack_from(frame)
    if pixel_format not in _RAW_FORMATS or not all(0 < side <= LONGEST_SIDE_PX for side in (width, height)):
        return None
    mode, pixel_bytes = _RAW_FORMATS[pixel_format]
    header_bytes = len(frame) - width * height * pixel_bytes
    if header_bytes not in _RAW_HEADER_BYTES:
        return None
    return Image.frombytes("RGB", (width, height), bytes(frame[header_bytes:]), "raw", mode)
