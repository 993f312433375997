"""The programs of an Android device whose one app is a kiosk."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable

from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.devices.port import Device
from goodfellow.kiosk.practice.adb.faults import Fault
from goodfellow.kiosk.practice.adb.input_commands import InputCommands
from goodfellow.kiosk.practice.adb.screen_commands import ScreenCommands
from goodfellow.kiosk.practice.adb.shell import Result, failed, said
from goodfellow.kiosk.practice.adb.touchscreen import Touchscreen
from goodfellow.kiosk.practice.adb.window_dump import PACKAGE

PROPERTIES = {
    "ro.product.name": "practice",
    "ro.product.model": "Practice_Kiosk",
    "ro.product.device": "practice",
    "ro.build.version.release": "14",
    "ro.build.version.sdk": "34",
}

_FAULTS_PROPERTY = "debug.faults"
_REMEMBERED_COMMANDS = 1000

Program = Callable[[list[str]], Awaitable[Result]]


class Android:
    def __init__(self, kiosk: Device, faults: Iterable[Fault] = ()) -> None:
        self.faults = set(faults)
        self.files: dict[str, bytes] = {}
        self.history: deque[list[str]] = deque(maxlen=_REMEMBERED_COMMANDS)
        self.unplug: Callable[[], None] = lambda: None
        self.screen = Touchscreen(kiosk)
        self.controls = InputCommands(self.screen, self.faults)
        self._screen_commands = ScreenCommands(self.screen, self.faults, self.files)
        self._one_at_a_time = asyncio.Lock()
        self.programs: dict[str, Program] = {
            "screencap": self._screen_commands.screencap,
            "uiautomator": self._screen_commands.uiautomator,
            "wm": self._screen_commands.wm,
            "input": self._input,
            "ime": self.controls.ime,
            "am": self.controls.am,
            "dumpsys": self._dumpsys,
        }

    async def run(self, words: list[str]) -> Result:
        self.history.append(words)
        name = words[0].removeprefix("/system/bin/")
        if name not in self.programs:
            return self._run_small(name, words[1:])
        try:
            async with self._one_at_a_time:
                return await self.programs[name](words[1:])
        except DeviceError as error:
            return failed(f"Error: {error}")

    def _run_small(self, name: str, words: list[str]) -> Result:
        match name, words:
            case "echo", _:
                return said(" ".join(words))
            case "cat", [path]:
                return Result(self.files[path]) if path in self.files else _no_file(name, path)
            case "rm", [*options, path]:
                return _no_file(name, path) if self.files.pop(path, None) is None and not options else Result()
            case "getprop", [key]:
                return said((PROPERTIES | {_FAULTS_PROPERTY: ",".join(sorted(self.faults))}).get(key, ""))
            case "setprop", [key, listed] if key == _FAULTS_PROPERTY:
                return self._set_faults(set(listed.split(",")) - {"", "none"})
            case "settings", ["get", _, key]:
                return said(self.controls.keyboard if key == "default_input_method" else "null")
            case "pm", ["list", "packages", *wanted]:
                packages = [PACKAGE, *(keyboard.partition("/")[0] for keyboard in self.controls.installed)]
                return said("\n".join(f"package:{one}" for one in packages if all(part in one for part in wanted)))
            case "cmd", [service, *_]:
                return failed(f"cmd: Can't find service: {service}", code=20)
        return failed(f"/system/bin/sh: {name}: inaccessible or not found", code=127)

    async def _input(self, words: list[str]) -> Result:
        result = await self.controls.input(words)
        if Fault.drop_after_touch in self.faults:
            self.faults.remove(Fault.drop_after_touch)
            self.unplug()
        return result

    async def _dumpsys(self, words: list[str]) -> Result:
        match words:
            case ["display"]:
                return await self._screen_commands.display_report()
            case ["SurfaceFlinger", "--display-id"]:
                return self._screen_commands.display_ids()
            case ["input_method"]:
                return said(f"  mInputShown={str(self.screen.shows_keyboard).lower()}")
            case ["power"]:
                return said(f"  mWakefulness={'Asleep' if Fault.asleep in self.faults else 'Awake'}")
        return failed(f"Can't find service: {' '.join(words[:1])}", code=0)

    def _set_faults(self, names: set[str]) -> Result:
        if unknown := names - set(Fault):
            return failed(f"No fault is called {min(unknown)}. There are: {', '.join(Fault)}.")
        self.faults.clear()
        self.faults.update(map(Fault, names))
        if self.faults & {Fault.unauthorized, Fault.offline}:
            self.unplug()
        return Result()


def _no_file(program: str, path: str) -> Result:
    return failed(f"{program}: {path}: No such file or directory")
