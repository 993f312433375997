"""The one translator from touches to a device's commands."""

from typing import assert_never

from goodfellow.kiosk.actions import Back, Enter, Home, LongTap, Swipe, Tap, Touch
from goodfellow.kiosk.devices.port import Device


async def perform(touch: Touch, device: Device) -> None:
    match touch:
        case Tap():
            await device.tap(touch.target.box.centre)
        case LongTap():
            await device.long_press(touch.target.box.centre)
        case Enter():
            await device.enter(touch.target.box.centre, touch.text)
        case Swipe():
            await device.swipe(*touch.target.stroke)
        case Back():
            await device.back()
        case Home():
            await device.home()
        case _:
            assert_never(touch)
