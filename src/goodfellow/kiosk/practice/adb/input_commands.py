"""The commands that touch and type: `input`, and `ime` and `am` for the ADBKeyboard app."""

import base64
import contextlib
import math
import sys

from goodfellow.kiosk.geometry import Point
from goodfellow.kiosk.practice.adb.faults import Fault
from goodfellow.kiosk.practice.adb.shell import Result, failed, said
from goodfellow.kiosk.practice.adb.touchscreen import Touchscreen

OWN_KEYBOARD = "com.android.inputmethod.latin/.LatinIME"

_HELPER = "com.android.adbkeyboard/.AdbIME"
_SOURCES = ("touchscreen", "keyboard", "mouse", "touchpad", "stylus", "dpad")
_KEYS = {
    "3": "HOME",
    "4": "BACK",
    "61": "TAB",
    "66": "ENTER",
    "67": "DEL",
    "112": "FORWARD_DEL",
    "122": "MOVE_HOME",
    "123": "MOVE_END",
    "224": "WAKEUP",
}
_REFUSAL = "java.lang.SecurityException: Injecting to another application requires INJECT_EVENTS permission"


class InputCommands:
    def __init__(self, screen: Touchscreen, faults: set[Fault]) -> None:
        self._screen = screen
        self._faults = faults
        self.keyboard = OWN_KEYBOARD
        self._enabled = {OWN_KEYBOARD}

    @property
    def installed(self) -> list[str]:
        return [OWN_KEYBOARD] if Fault.no_keyboard_helper in self._faults else [OWN_KEYBOARD, _HELPER]

    async def input(self, words: list[str]) -> Result:
        words = words[1:] if words and words[0] in _SOURCES else words
        command, *values = (words[2:] if words[:1] == ["-d"] else words) or [""]
        if Fault.refused_input in self._faults:
            return _exception(command, _REFUSAL)
        if command == "text" and values:
            if not (values[0].isascii() and values[0].isprintable()):
                return _exception(command, "java.lang.NullPointerException: Attempt to get length of null array")
            self._type(values[0].replace("%s", " "))
        elif command == "keyevent" and values:
            for key in values:
                await self._press(_KEYS.get(key, key.removeprefix("KEYCODE_")))
        elif command == "tap" and len(numbers := _numbers(values)) == 2:
            await self._screen.touch(Point(*numbers), Point(*numbers), 0)
        elif command == "swipe" and len(numbers := _numbers(values)) in (4, 5):
            await self._screen.touch(Point(*numbers[:2]), Point(*numbers[2:4]), int([*numbers, 300][4]))
        else:
            return _exception(command, f"java.lang.IllegalArgumentException: Invalid arguments for command: {command}")
        await self._screen.show_edits()
        return Result()

    async def ime(self, words: list[str]) -> Result:
        match words:
            case ["list", *options]:
                return said("\n".join(one for one in self.installed if "-a" in options or one in self._enabled))
            case ["enable", name] if name in self.installed:
                self._enabled.add(name)
                return said(f"Input method {name}: now enabled for user #0")
            case ["disable", name] if name in self.installed:
                self._enabled.discard(name)
                return said(f"Input method {name}: now disabled for user #0")
            case ["set", name] if name in self._enabled:
                self.keyboard = name
                return said(f"Input method {name} selected for user #0")
            case [verb, name]:
                done = "selected" if verb == "set" else f"{verb}d"
                return failed(f"Unknown input method {name} cannot be {done} for user #0", code=255)
        return failed("Unknown command", code=255)

    async def am(self, words: list[str]) -> Result:
        if words[:2] != ["broadcast", "-a"] or len(words) < 3:
            return failed("Unknown command", code=255)
        action, message = words[2], words[-1] if words[3:5] == ["--es", "msg"] else ""
        if self.keyboard == _HELPER:
            if action == "ADB_CLEAR_TEXT":
                self._screen.edit(before=sys.maxsize, after=sys.maxsize)
            elif action == "ADB_INPUT_TEXT":
                self._type(message)
            elif action == "ADB_INPUT_B64":
                with contextlib.suppress(ValueError):
                    self._type(base64.b64decode(message).decode())
            await self._screen.show_edits()
        return said(f"Broadcasting: Intent {{ act={action} flg=0x400000 }}\nBroadcast completed: result=0")

    def _type(self, text: str) -> None:
        if Fault.deaf_keyboard not in self._faults:
            self._screen.edit(text)

    async def _press(self, key: str) -> None:
        match key:
            case "HOME":
                await self._screen.home()
            case "BACK":
                await self._screen.back()
            case "TAB" | "ENTER":
                await self._screen.blur()
            case "DEL" | "FORWARD_DEL":
                self._screen.edit(before=key == "DEL", after=key != "DEL")
            case "MOVE_HOME" | "MOVE_END":
                self._screen.move_cursor(to_end=key == "MOVE_END")
            case "WAKEUP":
                self._faults.discard(Fault.asleep)


def _numbers(words: list[str]) -> list[float]:
    try:
        numbers = [float(word) for word in words]
    except ValueError:
        return []
    return numbers if all(map(math.isfinite, numbers)) else []


def _exception(command: str, exception: str) -> Result:
    return failed(f"\nException occurred while executing '{command}':\n{exception}", code=255)
