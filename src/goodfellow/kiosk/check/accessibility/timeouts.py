"""Finding timeouts that are too short, by watching a kiosk without touching it."""

import re
import time
from collections import Counter
from dataclasses import dataclass

from PIL.Image import Image

from goodfellow.kiosk.check.accessibility.notes import LEAST_TIME_LIMIT_S, LEAST_WARNING_S, Finding
from goodfellow.kiosk.devices.port import Device
from goodfellow.kiosk.policies.awake import is_idle_warning
from goodfellow.kiosk.screen.outline import Part
from goodfellow.kiosk.screen.screen import Screen
from goodfellow.kiosk.spreadsheets.grid import quoted
from goodfellow.kiosk.steps.eyes import Eyes, PixelReader

_LOOK_EVERY_S = 1
_TO_SEE_IT_TICK_S = 2
_LEAST_TO_WAIT_BESIDE_S = 10
_MOST_PAUSES = 4
_TIME = re.compile(
    r"(?<![\d:])(\d{1,2}) ?[:분] ?(\d\d?)(?![\d:])|(?<![\d.,])(\d{1,4}) ?(?:초|s\b|sec)|^(\d{2,3})$", re.IGNORECASE
)

_Spot = tuple[int, str]


@dataclass(frozen=True)
class Timeout:
    finding: Finding
    screenshot: Image
    step: int | None = None
    """None if it was seen after the order's last step."""


@dataclass(frozen=True)
class _Warning:
    at_s: float
    stated_s: int | None
    screenshot: Image


class IdleObserver:
    """Looks at a kiosk and counts the time: a practice kiosk skips waits, and a real one's passes during a look."""

    def __init__(self, device: Device, reader: PixelReader, *, pixels_only: bool) -> None:
        # The run's own eyes would not read a screen again when only a time on it has changed.
        self.eyes = Eyes(device, reader, pixels_only=pixels_only)
        self.passed_s = 0.0
        self._device = device

    async def look_after(self, seconds: float) -> Screen:
        started_s, settling_s = time.monotonic(), 0.0

        def is_awaited(_: Screen, waited_s: float) -> bool:
            nonlocal settling_s
            settling_s = waited_s
            return True

        await self._device.wait(seconds)
        screen = await self.eyes.look(is_awaited)
        self.passed_s += max(seconds + settling_s, time.monotonic() - started_s)
        return screen


class TimeoutDetector:
    def __init__(self) -> None:
        self._tries: Counter[_Spot] = Counter()
        self._pauses = 0
        self._countdown: Timeout | None = None

    async def notice(self, screen: Screen, step: int, observer: IdleObserver) -> None:
        """Pauses at a time that is new on the screen, which is a countdown only once it has been seen to fall."""
        times = {_spot(text): seconds for text, seconds in _times(screen) if self._tries[_spot(text)] < 2}
        self._tries.update(times.keys())  # Twice, since a countdown may start only with the first touch.
        short = {spot: seconds for spot, seconds in times.items() if _is_short(seconds)}
        if not short or self._countdown or self._pauses == _MOST_PAUSES or screen.is_attract or is_idle_warning(screen):
            return
        self._pauses += 1
        for text, seconds in _times(await observer.look_after(_TO_SEE_IT_TICK_S)):
            if seconds < (first_s := short.get(_spot(text), 0)):
                detail = f"{quoted(text.text)} counts down, and stood at {first_s} seconds when it was first seen."
                finding = Finding("short_timeout", "countdown", LEAST_TIME_LIMIT_S / first_s, detail, text.ink)
                self._countdown = Timeout(finding, await observer.eyes.picture(), step)

    async def conclude(self, observer: IdleObserver, idle_wait_s: float) -> Timeout | None:
        """A fair warning excuses a short countdown."""
        first = await observer.look_after(0) if idle_wait_s else None
        warning = None
        while first and observer.passed_s < idle_wait_s:
            screen = await observer.look_after(_LOOK_EVERY_S)
            if is_idle_warning(screen):
                warning = warning or _Warning(observer.passed_s, _stated_s(screen), await observer.eyes.picture())
            elif _has_started_over(first, screen):
                if warning:
                    return _if_too_short(warning, warning.stated_s or round(observer.passed_s - warning.at_s))
                detail = f"Left alone for about {observer.passed_s:.0f} seconds, it started over with no warning."
                finding = Finding("short_timeout", "unwarned", LEAST_WARNING_S, detail)
                return Timeout(finding, await observer.eyes.picture())
        return _if_too_short(warning, warning.stated_s) if warning and warning.stated_s else self._countdown


def _times(screen: Screen) -> list[tuple[Part, int]]:
    listed = {part for entry in screen.cards + screen.rows for part in entry.parts}
    found = [(text, _TIME.search(text.text)) for text in screen.root.texts if text not in listed]
    return [(text, int(at[1] or 0) * 60 + int(at[2] or at[3] or at[4])) for text, at in found if at]


def _is_short(seconds: int) -> bool:
    """It has been running for a moment by the time that it is read."""
    return _LEAST_TO_WAIT_BESIDE_S <= seconds < LEAST_TIME_LIMIT_S * 0.9


def _stated_s(warning: Screen) -> int | None:
    """Only in a sentence, since the page behind may show a count or a clock of its own."""
    return max((seconds for text, seconds in _times(warning) if len(text.text.split()) > 2), default=None)


def _spot(text: Part) -> _Spot:
    """A countdown's text grows shorter, but stays on its line."""
    return round(text.ink.centre.y / 8), re.sub(r"\d", "", text.text)


def _has_started_over(first: Screen, now: Screen) -> bool:
    has_lost_the_order = not (now.rows or now.bill.total or now.is_payment)
    had_an_order = bool(first.rows or first.bill.total)
    return has_lost_the_order and (now.is_attract or (had_an_order and not now.is_notice and now.marks != first.marks))


def _if_too_short(warning: _Warning, length_s: int) -> Timeout | None:
    # It may have been up for a look's length before it was seen.
    if length_s + 2 * _LOOK_EVERY_S >= LEAST_WARNING_S:
        return None
    detail = f"Left alone for about {warning.at_s:.0f} seconds, it warns, and allows about {length_s} more to answer."
    return Timeout(Finding("short_timeout", "warning", LEAST_WARNING_S / max(1, length_s), detail), warning.screenshot)
