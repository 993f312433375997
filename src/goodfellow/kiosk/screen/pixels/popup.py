"""Finds a pop-up by the dimming of what is behind it."""

import numpy as np

from goodfellow.kiosk.geometry import Box, around
from goodfellow.kiosk.screen.pixels.raster import (
    Array,
    blobs,
    bounds,
    extent,
    grown,
    strongest_channel,
    window,
)
from goodfellow.kiosk.screen.pixels.shapes import Shape

DIMMED = 0.82
"""The lightest backdrops in use take a fifth off the brightness."""
LEAST_SHARE = 0.03
MOST_SHARE = 0.92


def popup_on_dimmed_screen(rgb: Array, shapes: list[Shape]) -> Box | None:
    """The panel that holds everything bright, when the whole of the rest is dim."""
    screen = bounds(rgb)
    bright = extent(_bright(rgb))
    panels = [shape.box for shape in shapes if not shape.is_photo and shape.box.area > LEAST_SHARE * screen.area / 2]
    holding = [panel for panel in panels if bright.share_inside(grown(panel, 3)) > 0.98]
    # A pop-up with a header or footer of another colour may be found only as its parts.
    parts = [panel for panel in panels if panel.share_inside(bright) > 0.5 and panel.width > 0.9 * bright.width]
    if not holding and not parts:
        return None
    popup = holding[-1] if holding else around(parts)
    is_solid = holding or sum(part.area for part in parts) > 0.85 * popup.area
    holds_all = bright.share_inside(grown(popup, 3)) > 0.98
    return popup if is_solid and holds_all and _placed_like_popup(popup, screen) else None


def popup_on_dimmed_part(rgb: Array, lines: list[Box]) -> Box | None:
    """A bright panel amid dimmed text, for a backdrop that leaves a frame or a status bar as it was."""
    screen, bright = bounds(rgb), _bright(rgb)
    dim = [line for line in lines if not bright[window(line)].any()]
    for panel in sorted(blobs(bright)[1].values(), key=lambda box: -box.area)[:4]:
        if not _placed_like_popup(panel, screen) or bright[window(panel)].mean() < 0.5:
            continue
        surround = grown(panel, 16).intersection(screen)
        bright_nearby = np.count_nonzero(bright[window(surround)]) - np.count_nonzero(bright[window(panel)])
        outside = [line for line in lines if line.share_inside(panel) < 0.5]
        behind = [line for line in outside if line in dim]
        if bright_nearby < 0.02 * (surround.area - panel.area) and len(behind) >= max(2, len(outside) / 3):
            return panel
    return None


def _bright(rgb: Array) -> Array:
    brightness = strongest_channel(rgb)
    bright: Array = brightness > DIMMED * int(brightness.max())
    return bright


def _placed_like_popup(panel: Box, screen: Box) -> bool:
    """In the middle, or a sheet along the bottom or a side."""
    is_centred = abs(panel.centre.x - screen.centre.x) < 0.06 * screen.width and panel.bottom > 0.3 * screen.height
    is_drawer = panel.height > 0.97 * screen.height and (panel.left < 3 or panel.right > screen.right - 3)
    return (is_centred or is_drawer) and LEAST_SHARE < panel.area / screen.area < MOST_SHARE
