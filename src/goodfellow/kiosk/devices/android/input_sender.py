"""Touches and keys as Android's `input` commands. None is ever sent twice."""

import asyncio
import math
import re

from PIL.Image import Image

from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.devices.android.adb_client import CutOffError, NotSentError
from goodfellow.kiosk.devices.android.link import Link
from goodfellow.kiosk.devices.android.screencap import difference
from goodfellow.kiosk.devices.android.screenshots import Screenshots
from goodfellow.kiosk.geometry import Point

HOME, BACK, TAB, DELETE, FORWARD_DELETE, MOVE_HOME, MOVE_END = 3, 4, 61, 67, 112, 122, 123

_LONG_PRESS_MS = 1100  # The longest "touch and hold delay" that an ordinary user may have set is 1 s.
_SWIPE_MS = (300, 1200)
_SWIPE_SCREENS_PER_S = 0.5  # Any faster and the list flings on, past items that were never seen.
_EDGE_SHARE = 0.06  # A swipe from nearer the edge is the system's: back, home or the notifications.
_SHORTEST_SWIPE_SHARE = 0.025
_LANDING_S = 1.0


class InputSender:
    def __init__(self, link: Link, screenshots: Screenshots) -> None:
        self._link = link
        self._screenshots = screenshots

    async def tap(self, point: Point, screen: Image) -> None:
        await self.send("tap", *_place(point, screen), aimed_at=screen)

    async def long_press(self, point: Point, screen: Image) -> None:
        await self.send("swipe", *_place(point, screen), *_place(point, screen), _LONG_PRESS_MS, aimed_at=screen)

    async def swipe(self, start: Point, end: Point, screen: Image) -> None:
        # A thin strip along an edge is swiped where it is, so only the axis of travel keeps its distance.
        is_sideways = abs(end.x - start.x) > abs(end.y - start.y)
        across, down = (screen.width * _EDGE_SHARE, 0.0) if is_sideways else (0.0, screen.height * _EDGE_SHARE)
        first, last = (
            (round(min(max(x, across), screen.width - 1 - across)), round(min(max(y, down), screen.height - 1 - down)))
            for x, y in (start, end)
        )
        distance_px = math.dist(first, last)
        if distance_px < min(screen.size) * _SHORTEST_SWIPE_SHARE:
            return  # Android would take it for a tap, which nobody has approved.
        duration_ms = round(1000 * distance_px / max(screen.size) / _SWIPE_SCREENS_PER_S)
        await self.send("swipe", *first, *last, min(max(duration_ms, _SWIPE_MS[0]), _SWIPE_MS[1]), aimed_at=screen)

    async def press(self, *keys: int) -> None:
        await self.send("keyevent", *keys)

    async def send(self, *words: str | int, aimed_at: Image | None = None) -> None:
        self._screenshots.forget_display()
        try:
            output = await self._link.run_once("input", *map(str, words))
        except NotSentError:
            await self._link.connect(again=True)
            # The screen may have changed while the device was away.
            if aimed_at and not difference(aimed_at, await self._screenshots.capture()).getbbox():
                await self.send(*words)
            return
        except CutOffError:
            # It may have landed, so the next look decides what to do.
            await self._link.connect(again=True)
            await asyncio.sleep(_LANDING_S)
            return
        if "SecurityException" in output.text or "INJECT_EVENTS" in output.text:
            raise DeviceError(
                f"{self._link.serial} refuses touches (SecurityException): in its developer options, also turn on "
                "“USB debugging (Security settings)”, and restart it."
            )
        if output.code or output.is_missing or re.search(r"Exception|^Error|^Killed", output.text, re.MULTILINE):
            cause = next((line for line in output.text.splitlines() if line.strip()), f"exit code {output.code}")
            raise DeviceError(f"{self._link.serial} could not carry out `input {words[0]}` ({cause[:120]}).")


def _place(point: Point, screen: Image) -> tuple[int, int]:
    """Android does not check."""
    if not (0 <= point.x <= screen.width and 0 <= point.y <= screen.height):
        raise DeviceError(f"({point.x:.0f}, {point.y:.0f}) is off the {screen.width}x{screen.height} screen.")
    return min(round(point.x), screen.width - 1), min(round(point.y), screen.height - 1)
