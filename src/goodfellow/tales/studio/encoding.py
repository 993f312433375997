"""Pixels in, files out. They carry no metadata."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image


def png(pixels: NDArray[np.uint8]) -> bytes:
    return _saved(pixels, "PNG", compress_level=1)


def jpeg(pixels: NDArray[np.uint8]) -> bytes:
    return _saved(pixels, "JPEG", quality=92, subsampling=0)


def webp(pixels: NDArray[np.uint8]) -> bytes:
    return _saved(pixels, "WEBP", quality=90, method=1)


def _saved(pixels: NDArray[np.uint8], kind: str, **options: int) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, **options)
    return file.getvalue()
