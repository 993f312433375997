"""The commands that tell of the screen: `screencap`, `uiautomator`, `wm` and part of `dumpsys`."""

import asyncio
import io
import struct

from PIL import Image

from goodfellow.kiosk.practice.adb.faults import Fault
from goodfellow.kiosk.practice.adb.shell import Result, failed, said
from goodfellow.kiosk.practice.adb.touchscreen import Touchscreen
from goodfellow.kiosk.practice.adb.window_dump import window_dump

_SLOW_CAPTURE_S = 6.0

_OWN_DISPLAY, _OTHER_DISPLAY = "4619827259835644672", "4619827551948147201"
_RGBA_8888, _SRGB = 1, 1
_MOST_FILES = 8
_WARNING = (
    b"[Warning] Multiple displays were found, but no display id was specified! Defaulting to the first display found,"
    b" however this default is not guaranteed to be consistent across captures.\n"
    b"A display ID can be specified with the [-d display-id] option.\n"
    b'See "dumpsys SurfaceFlinger --display-id" for valid display IDs.\n'
)


class ScreenCommands:
    def __init__(self, screen: Touchscreen, faults: set[Fault], files: dict[str, bytes]) -> None:
        self._screen = screen
        self._faults = faults
        self._files = files
        self._size: tuple[int, int] | None = None
        self._is_built_wide: bool | None = None
        self._unnamed_captures = 0
        self._last_dump = b""

    async def screencap(self, words: list[str]) -> Result:
        if Fault.slow_capture in self._faults:
            await asyncio.sleep(_SLOW_CAPTURE_S)
        display, warning = "".join(words[words.index("-d") + 1 :][:1]) if "-d" in words else None, b""
        paths = [word for word in words if word.startswith("/")]
        if display is None and Fault.two_displays in self._faults:
            display, warning = self._displays[self._unnamed_captures % 2], _WARNING
            self._unnamed_captures += 1
        if Fault.empty_capture in self._faults or display not in (None, *self._displays):
            return Result(code=1)
        picture = await self._captured()
        if display == _OTHER_DISPLAY:
            picture = Image.new("RGB", (800, 480), "teal")
        as_png = "-p" in words or "".join(paths).endswith(".png")
        content = await asyncio.to_thread(_png if as_png else self._raw, picture)
        if paths:
            self._save(paths[0], content)
        return Result(b"" if paths else content, warning)

    async def uiautomator(self, words: list[str]) -> Result:
        if words[:1] != ["dump"]:
            return failed("Usage: uiautomator <subcommand> [options]")
        path = next((word for word in words[1:] if not word.startswith("-")), "/sdcard/window_dump.xml")
        if Fault.failing_dump in self._faults:
            return failed("ERROR: could not get idle state.", code=0)
        if not (window := await self._screen.window()):
            return failed("ERROR: null root node returned by UiTestAutomationBridge.", code=0)
        if not self._last_dump or Fault.stale_dump not in self._faults:
            self._last_dump = window_dump(window, rotation=await self._rotation(), focus=self._screen.focus)
        done = f"UI hierchary dumped to: {path}\n".encode()
        if path in ("/dev/tty", "/dev/stdout"):
            return Result(self._last_dump + done)
        self._save(path, self._last_dump)
        return Result(done)

    async def wm(self, words: list[str]) -> Result:
        if words == ["density"]:
            return said("Physical density: 160")
        if words != ["size"]:
            return failed(f"Unknown command: {' '.join(words)}", code=255)
        width, height = (await self._upright_size())[:: -1 if await self._rotation() else 1]
        if Fault.size_override in self._faults:
            return said(f"Physical size: {width * 3 // 2}x{height * 3 // 2}\nOverride size: {width}x{height}")
        return said(f"Physical size: {width}x{height}")

    async def display_report(self) -> Result:
        (width, height), rotation = await self._upright_size(), await self._rotation()
        return said(
            "DISPLAY MANAGER (dumpsys display)\n"
            f"  mViewports=[DisplayViewport{{type=INTERNAL, valid=true, displayId=0, uniqueId='local:{_OWN_DISPLAY}', "
            f"orientation={rotation}, logicalFrame=Rect(0, 0 - {width}, {height})}}]\n"
            f'    mOverrideDisplayInfo=DisplayInfo{{"Built-in Screen", real {width} x {height}, rotation {rotation}}}'
        )

    def display_ids(self) -> Result:
        rows = (f"Display {one} (HWC display {int(one == _OTHER_DISPLAY)}): pnpId=GGL" for one in self._displays)
        return said("\n".join(rows))

    @property
    def _displays(self) -> tuple[str, ...]:
        return (_OTHER_DISPLAY, _OWN_DISPLAY) if Fault.two_displays in self._faults else (_OWN_DISPLAY,)

    async def _captured(self) -> Image.Image:
        picture = await self._screen.picture()
        self._size = picture.size
        if self._faults & {Fault.black_capture, Fault.asleep}:
            picture = Image.new("RGB", picture.size)
        if Fault.size_override in self._faults:
            picture = picture.resize((picture.width * 3 // 2, picture.height * 3 // 2))
        if Fault.small_capture in self._faults:
            picture = picture.resize((picture.width // 2, picture.height * 2 // 5))
        if await self._rotation() and Fault.unturned_capture in self._faults:
            picture = picture.transpose(Image.Transpose.ROTATE_270)
        return picture

    async def _upright_size(self) -> tuple[int, int]:
        self._size = self._size or (await self._screen.picture()).size
        return self._size

    async def _rotation(self) -> int:
        """A page whose window is turned from upright to wide, or back, has rotated."""
        width, height = await self._upright_size()
        if self._is_built_wide is None:
            self._is_built_wide = width > height
        return int((self._is_built_wide != (width > height)) != (Fault.rotated in self._faults))

    def _raw(self, picture: Image.Image) -> bytes:
        colour_space = () if Fault.old_android in self._faults else (_SRGB,)
        header = (*picture.size, _RGBA_8888, *colour_space)
        return struct.pack(f"<{len(header)}I", *header) + picture.convert("RGBA").tobytes()

    def _save(self, path: str, content: bytes) -> None:
        self._files[path] = content
        if len(self._files) > _MOST_FILES:
            del self._files[next(iter(self._files))]


def _png(picture: Image.Image) -> bytes:
    content = io.BytesIO()
    picture.convert("RGBA").save(content, "PNG", compress_level=1)
    return content.getvalue()
