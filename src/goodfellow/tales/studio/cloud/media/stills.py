"""Pictures on their way to a service and back. Only their pixels pass, either way."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from goodfellow.core.errors import StorageError
from goodfellow.tales.studio.cloud.errors import UnusableError
from goodfellow.tales.studio.encoding import jpeg

MAX_MEGAPIXELS = 20
_SHORTEST_SIDE_PX = 256
_MOST_OBLONG = 3
_SENT_PX = (1024, 1024)
_FORMATS = ("PNG", "JPEG", "WEBP")


def received(content: bytes, size_px: tuple[int, int]) -> NDArray[np.uint8]:
    """Cut to the size that the local maker gives. Raises UnusableError."""
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            short, long = sorted(image.size)
            if short * long > MAX_MEGAPIXELS * 1_000_000 or short < max(_SHORTEST_SIDE_PX, long / _MOST_OBLONG):
                raise UnusableError(f"the picture is {image.width} by {image.height} pixels")
            pixels = np.asarray(ImageOps.fit(_opaque(image), size_px, Image.Resampling.LANCZOS))
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError) as error:
        raise UnusableError("the picture is damaged") from error
    if np.ptp(pixels[::8, ::8], axis=(0, 1)).max() < 8:
        raise UnusableError("the picture is blank")
    return pixels


def to_send(content: bytes) -> bytes:
    """A small JPEG of one of the studio's own pictures."""
    image = opened(content)
    image.thumbnail(_SENT_PX)
    return jpeg(np.asarray(image))


def opened(content: bytes) -> Image.Image:
    """One of the studio's own pictures, on white. Raises StorageError."""
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            return _opaque(image)
    except OSError as error:
        raise StorageError("The saved picture is damaged, so it was not sent to Google.") from error


def _opaque(image: Image.Image) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
