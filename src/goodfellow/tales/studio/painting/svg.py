"""SVG in, pixels out."""

from collections.abc import Sequence
from typing import cast

import cv2
import numpy as np
import resvg_py
from numpy.typing import NDArray


def rasterised(body: str, view: Sequence[float], size_px: tuple[int, int]) -> NDArray[np.uint8]:
    """Rows of red, green, blue and opacity. The view is a left, a top, a width and a height."""
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size_px[0]}" height="{size_px[1]}" '
        f'viewBox="{" ".join(map(str, view))}">{body}</svg>'
    )
    png = np.frombuffer(resvg_py.svg_to_bytes(svg, skip_system_fonts=True), dtype=np.uint8)
    pixels = cast(NDArray[np.uint8], cv2.imdecode(png, cv2.IMREAD_UNCHANGED))
    return cast(NDArray[np.uint8], cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA))
