"""Where the lines of text are, looking again only at what changed since an earlier screen."""

import cv2
import numpy as np

from goodfellow.kiosk.geometry import Box, around
from goodfellow.kiosk.screen.pixels.paddle import LineFinder
from goodfellow.kiosk.screen.pixels.raster import Array, blobs, bounds, dilated, grown, moved, strongest_channel, window

BYTES_KEPT = 80_000_000
DETECTOR_BUDGET_PX = 520_000
CONTEXT_PX = 20


class LineTracker:
    def __init__(self, finder: LineFinder) -> None:
        self._finder = finder
        self._seen: list[tuple[Array, list[Box]]] = []

    def find(self, rgb: Array, area: Box) -> list[Box]:
        """The lines in one area of a screen."""
        scale = min(1.25, max(0.5, (DETECTOR_BUDGET_PX / bounds(rgb).area) ** 0.5))
        return [moved(line, area.left, area.top) for line in self._find(rgb[window(area)].copy(), scale)]

    def _find(self, rgb: Array, scale: float) -> list[Box]:
        whole = bounds(rgb)
        alike = [(earlier, lines) for earlier, lines in self._seen if earlier.shape == rgb.shape]
        patches, lines = [whole], list[Box]()
        if alike:
            earlier, lines = min(alike, key=lambda seen: np.count_nonzero(seen[0][::2, ::2] != rgb[::2, ::2]))
            patches = _changed_patches(earlier, rgb, lines)
            if not patches:
                return lines
            if sum(grown(patch, CONTEXT_PX).area for patch in patches) > 0.8 * whole.area:
                patches = [whole]
        lines = [line for line in lines if not any(patch.holds(line.centre) for patch in patches)]
        for patch in patches:
            view = grown(patch, CONTEXT_PX).intersection(whole)
            found = (moved(line, view.left, view.top) for line in self._finder.find(rgb[window(view)], scale))
            lines += [line for line in found if patch.holds(line.centre)]
        self._seen.append((rgb, lines))
        while sum(earlier.nbytes for earlier, _ in self._seen) > BYTES_KEPT:
            del self._seen[0]
        return lines


def _changed_patches(before: Array, after: Array, lines: list[Box]) -> list[Box]:
    """Boxes that hold every changed pixel, do not overlap, and cut none of the earlier lines."""
    _, changes = blobs(dilated(strongest_channel(cv2.absdiff(before, after)) > 0, CONTEXT_PX, CONTEXT_PX // 2))
    patches: list[Box] = []
    for patch in changes.values():
        while touched := [box for box in patches + lines if box.share_inside(patch) and box.share_inside(patch) < 1]:
            patch = around([patch, *touched])
        patches = [*(other for other in patches if not other.share_inside(patch)), patch]
    return patches
