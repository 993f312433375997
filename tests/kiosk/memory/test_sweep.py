import pytest

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.memory.sweep import Sweep
from goodfellow.kiosk.screen.navigation import Scroll


@pytest.mark.parametrize(
    ("towards", "views", "goes_on"),
    [
        ("down", ["middle", "top", "middle"], True),
        ("down", ["middle", "end", "end"], False),
        ("right", ["first", "second", "first"], False),
    ],
)
def test_a_view_seen_before_ends_a_carousel_but_not_a_list_that_jumped_back(towards, views, goes_on):
    sweep, scroll = Sweep("on"), Scroll(Box(0, 0, 400, 800), towards)

    sweep.record(scroll, "on", views[0], views[1])
    sweep.record(scroll, "on", views[1], views[2])

    assert bool(sweep.next_move(lambda _: [scroll])) == goes_on
