"""The device port for a practice kiosk: a screenshot, a UI tree and touches."""

import asyncio
import time

from PIL.Image import Image

from goodfellow.kiosk.geometry import Point
from goodfellow.kiosk.practice.kiosk import PracticeKiosk
from goodfellow.kiosk.practice.paint import paint
from goodfellow.kiosk.practice.ui_tree import tree_of
from goodfellow.kiosk.tree import Node

_SIMULATED_CALL_S = 0.05
_WATCHABLE_TOUCH_S = 0.5


class PracticeDevice:
    """In real time the kiosk follows the wall clock. Otherwise its time is simulated, and nothing sleeps."""

    def __init__(self, kiosk: PracticeKiosk, *, real_time: bool = False) -> None:
        self._kiosk = kiosk
        self._real_time = real_time
        self._caught_up_at_s = time.monotonic()

    async def tree(self) -> Node:
        await self._spend(real_s=0)
        return tree_of(self._kiosk.screen[-1], self._kiosk.traits)

    async def screenshot(self) -> Image:
        await self._spend(real_s=0)
        return await asyncio.to_thread(paint, self._kiosk.screen, self._kiosk.traits)

    async def tap(self, point: Point) -> None:
        await self._spend(real_s=_WATCHABLE_TOUCH_S)
        self._kiosk.tap(point)

    async def long_press(self, point: Point) -> None:
        # As on Android, a control with no use for a long press takes it as a tap.
        await self.tap(point)

    async def swipe(self, start: Point, end: Point) -> None:
        await self._spend(real_s=_WATCHABLE_TOUCH_S)
        self._kiosk.swipe(start, end)

    async def enter(self, point: Point, text: str) -> None:
        await self._spend(real_s=_WATCHABLE_TOUCH_S)
        self._kiosk.enter(point, text)

    async def back(self) -> None:
        await self._spend(real_s=_WATCHABLE_TOUCH_S)
        self._kiosk.press_back()

    async def home(self) -> None:
        await self._spend(real_s=_WATCHABLE_TOUCH_S)
        self._kiosk.press_home()

    async def wait(self, seconds: float) -> None:
        await self._spend(real_s=seconds, simulated_s=seconds)

    async def _spend(self, *, real_s: float, simulated_s: float = _SIMULATED_CALL_S) -> None:
        # Even a sleep of no length lets a run be cancelled before its next touch.
        await asyncio.sleep(real_s if self._real_time else 0)
        now_s = time.monotonic()
        self._kiosk.pass_time(now_s - self._caught_up_at_s if self._real_time else simulated_s)
        self._caught_up_at_s = now_s
