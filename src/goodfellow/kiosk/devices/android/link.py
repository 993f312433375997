"""The connection to one device: finding it, reconnecting, and running commands with deadlines."""

import asyncio
import contextlib
import re
import shlex
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass

from goodfellow.core.errors import DeviceError, InputError
from goodfellow.kiosk.devices.android.adb_client import AdbClient, CutOffError, NoServerError, NotSentError, Output

_LONGEST_SERIAL = 200
_NETWORK_SERIAL = re.compile(r"(?:[\w.-]+|\[[0-9a-fA-F:]+\]):[0-9]{1,5}")
_BARE_ADDRESS = re.compile(r"[0-9]{1,3}(?:\.[0-9]{1,3}){3}")
_PASSING_STATES = ("offline", "connecting", "authorizing")
_MOST_ATTEMPTS = 3
_POLL_S = 0.25
_REDIAL_S = 2.0
_UNANSWERED_REST_S = 120.0


@dataclass(frozen=True)
class Deadlines:
    command_s: float = 15
    """Longer than the 10 s for which a UI dump waits, and adb for a handshake."""
    capture_s: float = 20
    reconnect_s: float = 15
    blank_s: float = 4
    """How long a black screen may be a fade or a page that is loading."""


class DeadlineError(DeviceError):
    """A deadline passed."""


class DeclinedError(DeviceError):
    """The device is there, but hangs up on this command each time."""


class Link:
    def __init__(self, client: AdbClient, serial: str, deadlines: Deadlines) -> None:
        self.serial = serial
        self.deadlines = deadlines
        self._client = client
        self._has_shell_v2 = False
        self._ask_again_at_s: dict[tuple[str, ...], float] = {}

    async def connect(self, *, again: bool = False) -> None:
        """A device that was there is waited for. One that never was is reported at once."""
        give_up_at_s, dial_at_s = time.monotonic() + self.deadlines.reconnect_s, 0.0
        while True:
            state = await self._state()
            if state in (None, "offline") and time.monotonic() >= dial_at_s and _NETWORK_SERIAL.fullmatch(self.serial):
                await self._dial(hang_up_first=state is not None)
                state, dial_at_s = await self._state(), time.monotonic() + _REDIAL_S
            if state == "device" and await self._learn_features():
                return
            may_pass = state in _PASSING_STATES or state == "device" or again
            if not may_pass or time.monotonic() >= give_up_at_s:
                raise DeviceError(await self._trouble(state, again=again))
            await asyncio.sleep(_POLL_S)

    async def run(self, *words: str, within_s: float | None = None) -> Output:
        """For a command that does no harm if it runs twice."""
        for _ in range(_MOST_ATTEMPTS):
            try:
                return await self.run_once(*words, within_s=within_s)
            except (NotSentError, CutOffError):
                await self.connect(again=True)
        raise DeclinedError(f"The connection to {self.serial} keeps breaking: check its cable or its network.")

    async def run_optional(self, *words: str) -> str:
        """For a command that the run can do without: one that hangs, or that the device declines, says nothing."""
        if time.monotonic() >= self._ask_again_at_s.get(words, 0):
            try:
                return (await self.run(*words)).text
            except (DeclinedError, DeadlineError):
                self._ask_again_at_s[words] = time.monotonic() + _UNANSWERED_REST_S
        return ""

    async def run_once(self, *words: str, within_s: float | None = None) -> Output:
        # The device hands the line to its own shell, so this is the one place where words become a line.
        line = shlex.join(words)
        async with _within(within_s or self.deadlines.command_s, f"{self.serial} did not answer `{words[0]}`"):
            return await self._client.run(self.serial, line, shell_v2=self._has_shell_v2)

    async def _state(self) -> str | None:
        return (await _states(self._client, self.serial, self.deadlines)).get(self.serial)

    async def _dial(self, *, hang_up_first: bool) -> None:
        """The device's state afterwards says how it went."""
        with contextlib.suppress(NotSentError, DeadlineError):
            if hang_up_first:
                await self._ask(f"host:disconnect:{self.serial}")
            await self._ask(f"host:connect:{self.serial}")

    async def _learn_features(self) -> bool:
        try:
            self._has_shell_v2 = "shell_v2" in (await self._ask(f"host-serial:{self.serial}:features")).split(",")
        except NotSentError:
            return False
        return True

    async def _ask(self, request: str) -> str:
        async with _within(self.deadlines.command_s, "The adb server did not answer"):
            return await self._client.query(request)

    async def _trouble(self, state: str | None, *, again: bool) -> str:
        if state is None and again:
            return f"{self.serial} was lost and did not come back: check its cable or its network."
        if state is None and _NETWORK_SERIAL.fullmatch(self.serial):
            return f"No Android device answers at {self.serial}: check the address, and that network debugging is on."
        if state is None:
            others = ", ".join(await _states(self._client, self.serial, self.deadlines)) or "none"
            return f"The Android device {self.serial} was not found (connected: {others})."
        if state in ("unauthorized", "authorizing"):
            return f"{self.serial} is unauthorized: accept the “Allow USB debugging?” prompt on its screen."
        if state.startswith("no permissions"):
            return f"This user has no permission to open {self.serial}: add a udev rule for it, or join plugdev."
        if state in (*_PASSING_STATES, "device"):
            return f"{self.serial} is offline: plug it in again, or turn its debugging off and on."
        return f"{self.serial} is in {state} mode: restart it."


def check_serial(serial: str) -> str:
    """The serial as adb lists it."""
    serial = serial.strip()
    if len(serial) > _LONGEST_SERIAL or not serial.isprintable():
        raise InputError(f"An Android serial is up to {_LONGEST_SERIAL} printable characters, as `adb devices` lists.")
    return f"{serial}:5555" if _BARE_ADDRESS.fullmatch(serial) else serial


async def only_serial(client: AdbClient, deadlines: Deadlines) -> str:
    states = await _states(client, "", deadlines)
    # A network device stays on the list long after it has gone.
    present = [serial for serial, state in states.items() if state != "offline"] or list(states)
    if not present:
        raise DeviceError("No Android device is connected: plug one in with USB debugging on, or use adb:HOST:PORT.")
    if len(present) > 1:
        raise InputError(f"More than one Android device is connected ({', '.join(present)}): use adb:SERIAL.")
    return present[0]


async def _states(client: AdbClient, wanted: str, deadlines: Deadlines) -> dict[str, str]:
    async with _within(deadlines.command_s, "The adb server did not answer"):
        try:
            return await client.states()
        except NoServerError:
            await client.start(find_emulators=wanted.startswith("emulator-"))
        except NotSentError:
            await asyncio.sleep(_POLL_S)  # It is being restarted.
        return await client.states()


@contextlib.asynccontextmanager
async def _within(seconds: float, failure: str) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise DeadlineError(f"{failure} within {seconds:g} seconds.") from None
