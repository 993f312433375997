"""Screenshots of an Android device, by whichever way it gives them fastest."""

import asyncio
import contextlib
import math
import time
from typing import Literal

from PIL.Image import Image

from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.devices.android.display import Display, Size, read_display, touched_display_id
from goodfellow.kiosk.devices.android.link import DeadlineError, DeclinedError, Link
from goodfellow.kiosk.devices.android.screencap import decode, is_black
from goodfellow.kiosk.devices.port import ProtectedScreenError

Form = Literal["png", "raw"]

_SEVERAL_DISPLAYS = b"Multiple displays"
_TRIALS_OF_EACH = 2
_DISPLAY_FRESH_S = 5.0
_RETRY_S = 0.3
_WAKE_UP_KEY = "224"


class Screenshots:
    """A raw frame spares the device its compression and a PNG spares the link, so both are timed."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self.times_s: dict[Form, list[float]] = {"png": [], "raw": []}
        self._display_option: list[str] | None = None
        self._display: tuple[Display, Size, float] | None = None

    @property
    def fastest(self) -> Form:
        return min(self.times_s, key=lambda form: min(self.times_s[form], default=math.inf))

    async def capture(self) -> Image:
        give_up_at_s = None
        while True:
            shot = await self._shoot()
            if shot and not is_black(shot):
                return await asyncio.to_thread((await self._display_of(shot)).fit, shot)
            if give_up_at_s is None:
                await self._wake()
                give_up_at_s = time.monotonic() + self._link.deadlines.blank_s
            elif time.monotonic() >= give_up_at_s:
                raise ProtectedScreenError(
                    "The kiosk's screen is protected: its screenshots are black or empty, so a person must take over."
                )
            await asyncio.sleep(_RETRY_S)

    def forget_display(self) -> None:
        """A touch may open an app that turns the screen."""
        self._display = None

    async def _shoot(self) -> Image | None:
        png_s, raw_s = self.times_s["png"], self.times_s["raw"]
        if len(raw_s) < len(png_s) and math.inf not in raw_s:
            # Once it has taken longer than a PNG it has lost, and a slow link need not carry the rest.
            with contextlib.suppress(DeadlineError, DeclinedError):
                if shot := await self._timed("raw", min(png_s[-1] * 2 + 0.5, self._link.deadlines.capture_s)):
                    return shot
            raw_s.append(math.inf)
        is_on_trial = len(png_s) < _TRIALS_OF_EACH and math.inf not in raw_s
        first: Form = "png" if is_on_trial else self.fastest
        deadline_s = self._link.deadlines.capture_s
        return await self._timed(first, deadline_s) or await self._timed("raw" if first == "png" else "png", deadline_s)

    async def _timed(self, form: Form, within_s: float) -> Image | None:
        started_s = time.monotonic()
        options = [*(self._display_option or ()), *(["-p"] if form == "png" else ())]
        output = await self._link.run("screencap", *options, within_s=within_s)
        shot = await asyncio.to_thread(decode, output.stdout)
        if not shot and output.is_missing:
            raise DeviceError(f"{self._link.serial} has no `screencap` command, so its screen cannot be seen.")
        if self._display_option is None and _SEVERAL_DISPLAYS in output.stderr + output.stdout[:200]:
            return await self._pin_display(form, within_s) or shot
        if shot and len(self.times_s[form]) < _TRIALS_OF_EACH:
            self.times_s[form].append(time.monotonic() - started_s)
        return shot

    async def _pin_display(self, form: Form, within_s: float) -> Image | None:
        """Unless one is named, each capture may be of a different display."""
        display_id = await touched_display_id(self._link)
        self._display_option = ["-d", display_id] if display_id else []
        if not (shot := await self._timed(form, within_s)):
            self._display_option = []
        return shot

    async def _display_of(self, shot: Image) -> Display:
        if not self._display or self._display[1] != shot.size or time.monotonic() > self._display[2]:
            self._display = await read_display(self._link), shot.size, time.monotonic() + _DISPLAY_FRESH_S
        return self._display[0]

    async def _wake(self) -> None:
        power = await self._link.run_optional("dumpsys", "power")
        if "mWakefulness=Asleep" in power or "mWakefulness=Dozing" in power:
            await self._link.run("input", "keyevent", _WAKE_UP_KEY)
