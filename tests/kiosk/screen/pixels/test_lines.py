import numpy as np

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.screen.pixels.lines import LineTracker
from goodfellow.kiosk.screen.pixels.raster import blobs, window

SCREEN = Box(0, 0, 600, 800)
TITLE, TOTAL = Box(50, 40, 500, 70), Box(100, 700, 400, 720)


class BarFinder:
    """Takes each black bar for a line, and counts the pixels that it is shown."""

    pixels_seen = 0

    def find(self, rgb, scale):
        self.pixels_seen += rgb[..., 0].size
        return list(blobs(rgb[..., 0] == 0)[1].values())


def screen_with(*bars):
    rgb = np.full((800, 600, 3), 255, np.uint8)
    for bar in bars:
        rgb[window(bar)] = 0
    return rgb


def test_a_screen_seen_before_is_not_searched_again():
    finder = BarFinder()
    tracker = LineTracker(finder)
    tracker.find(screen_with(TITLE), SCREEN)
    tracker.find(screen_with(TOTAL), SCREEN)
    finder.pixels_seen = 0
    assert tracker.find(screen_with(TITLE), SCREEN) == [TITLE]
    assert finder.pixels_seen == 0


def test_a_line_that_grows_is_found_whole_without_searching_the_rest():
    finder = BarFinder()
    tracker = LineTracker(finder)
    tracker.find(screen_with(TITLE, TOTAL), SCREEN)
    finder.pixels_seen = 0
    longer = TOTAL._replace(right=420)
    assert sorted(tracker.find(screen_with(TITLE, longer), SCREEN)) == [TITLE, longer]
    assert finder.pixels_seen < SCREEN.area / 10
