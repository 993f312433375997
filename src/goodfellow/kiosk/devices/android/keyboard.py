"""Android's keyboards: `input text` for ASCII, and the ADBKeyboard app for the rest."""

import asyncio
import base64
import contextlib
import re
from collections.abc import AsyncIterator

from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.devices.android.adb_client import CutOffError, NotSentError
from goodfellow.kiosk.devices.android.input_sender import BACK, InputSender
from goodfellow.kiosk.devices.android.link import Link
from goodfellow.kiosk.devices.port import TypingError

HELPER = "com.android.adbkeyboard/.AdbIME"

_BINDING_S = 0.5
_NAME = r"^[\w.]+/[\w.$]+(?=\s*$)"


class Keyboard:
    def __init__(self, link: Link, sender: InputSender) -> None:
        self._link = link
        self._sender = sender

    async def has_helper(self) -> bool:
        package = HELPER.partition("/")[0]
        for listing in (("ime", "list", "-a", "-s"), ("pm", "list", "packages", package)):
            if re.search(rf"^(package:)?{package}\b", await self._link.run_optional(*listing), re.MULTILINE):
                return True
        return False

    async def type_ascii(self, text: str) -> None:
        # To `input text`, "%s" is a space, with no way to escape it.
        for piece in re.split(r"(?<=%)(?=s)", text):
            await self._sender.send("text", piece.replace(" ", "%s"))

    async def type_with_helper(self, text: str) -> None:
        """The broadcast reports success whether or not anything was typed."""
        encoded = base64.b64encode(text.encode()).decode()
        try:
            await self._link.run_once("am", "broadcast", "-a", "ADB_INPUT_B64", "--es", "msg", encoded)
        except (NotSentError, CutOffError):
            await self._link.connect(again=True)  # The field is read back, which tells whether it arrived.

    @contextlib.asynccontextmanager
    async def helper_in_use(self) -> AsyncIterator[None]:
        """The helper draws no keys, so the next customer needs the kiosk's own keyboard back."""
        earlier = (await self._link.run_optional("settings", "get", "secure", "default_input_method")).strip()
        if earlier == HELPER:
            yield
            return
        enabled = re.findall(_NAME, await self._link.run_optional("ime", "list", "-s"), re.MULTILINE)
        try:
            await self._link.run_optional("ime", "enable", HELPER)
            said = await self._link.run_optional("ime", "set", HELPER)
            if re.search(r"Unknown (input method|id)|SecurityException", said):
                raise missing_helper()
            await asyncio.sleep(_BINDING_S)
            yield
        finally:
            with contextlib.suppress(DeviceError):
                if re.match(_NAME, earlier):
                    await self._link.run("ime", "set", earlier)
                if enabled and HELPER not in enabled:
                    await self._link.run("ime", "disable", HELPER)

    async def put_away(self) -> bool:
        """Whether it was up. Back is pressed only then, since otherwise it would leave the screen."""
        if is_shown := "mInputShown=true" in await self._link.run_optional("dumpsys", "input_method"):
            await self._sender.press(BACK)
        return is_shown


def missing_helper() -> TypingError:
    return TypingError(
        "Android cannot type Hangul, or anything else outside ASCII, by itself: install the ADBKeyboard app "
        "(github.com/senzhk/ADBKeyBoard) on the kiosk."
    )
