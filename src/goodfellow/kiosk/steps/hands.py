"""The one translator from touches to a device's commands."""

from typing import assert_never

from goodfellow.kiosk.actions import Back, Enter, Home, LongTap, Swipe, Tap, Touch
from goodfellow.kiosk.devices.port import Device
from goodfellow.kiosk.geometry import Point
from goodfellow.kiosk.screen.navigation import Scroll

# Less than the whole panel, so that what one view cuts off, the next shows whole.
_SWIPE_SHARE = 0.55


async def perform(touch: Touch, device: Device) -> None:
    match touch:
        case Tap():
            await device.tap(touch.target.box.centre)
        case LongTap():
            await device.long_press(touch.target.box.centre)
        case Enter():
            await device.enter(touch.target.box.centre, touch.text)
        case Swipe():
            await device.swipe(*_stroke(touch.target))
        case Back():
            await device.back()
        case Home():
            await device.home()
        case _:
            assert_never(touch)


def _stroke(scroll: Scroll) -> tuple[Point, Point]:
    """The finger moves against the direction in which more is wanted."""
    x, y = scroll.area.centre
    dx = scroll.area.width * _SWIPE_SHARE / 2 * {"right": 1, "left": -1}.get(scroll.towards, 0)
    dy = scroll.area.height * _SWIPE_SHARE / 2 * {"down": 1, "up": -1}.get(scroll.towards, 0)
    return Point(x + dx, y + dy), Point(x - dx, y - dy)
