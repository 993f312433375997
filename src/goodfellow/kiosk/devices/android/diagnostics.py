"""What `doctor` tries on an Android device. None of it changes what is on the screen."""

import math
from collections.abc import Awaitable, Callable

from goodfellow.kiosk.devices.android.device import AndroidDevice
from goodfellow.kiosk.devices.android.keyboard import missing_helper

_CAPTURES = 4
_NO_KEY = 0

Outcome = tuple[bool, str]
"""Whether all is well, and what was found. What makes ordering impossible raises DeviceError instead."""


async def _identity(device: AndroidDevice) -> Outcome:
    outputs = [await device.link.run("getprop", key) for key in ("ro.product.model", "ro.build.version.release")]
    model, release = ("?" if output.is_missing else output.text.strip()[:60] for output in outputs)
    return True, f"{device.link.serial} is a {model} with Android {release}"


async def _screenshots(device: AndroidDevice) -> Outcome:
    for _ in range(_CAPTURES):
        picture = await device.screenshot()
    best_s = {form: min(times_s, default=math.inf) for form, times_s in device.screenshots.times_s.items()}
    timed = ", ".join(f"{form} {seconds:.2f} s" for form, seconds in best_s.items() if seconds < math.inf)
    return True, f"{picture.width}x{picture.height}; {timed}; {device.screenshots.fastest} is used"


async def _tree(device: AndroidDevice) -> Outcome:
    if not (tree := await device.tree()):
        return False, "This screen gives none, so its pixels will be read."
    return True, f"{sum(bool(node.text) for node in tree.walk())} texts in {device.dumper.cost_s:.2f} s"


async def _touches(device: AndroidDevice) -> Outcome:
    await device.sender.press(_NO_KEY)
    return True, "Input is allowed"


async def _hangul(device: AndroidDevice) -> Outcome:
    if await device.keyboard.has_helper():
        return True, "ADBKeyboard is installed"
    return False, f"{missing_helper()} Only a kiosk that asks for a name needs it."


CHECKS: dict[str, Callable[[AndroidDevice], Awaitable[Outcome]]] = {
    "Device": _identity,
    "Screenshots": _screenshots,
    "UI tree": _tree,
    "Touches": _touches,
    "Hangul": _hangul,
}
