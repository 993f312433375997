"""The space in which a device takes touches, and how a capture maps onto it."""

import re
from dataclasses import dataclass

from PIL import Image

from goodfellow.kiosk.devices.android.link import Link
from goodfellow.kiosk.devices.android.screencap import LONGEST_SIDE_PX

Size = tuple[int, int]

_SIZE = re.compile(r"size: *([0-9]{1,5})x([0-9]{1,5})")
# The viewport's orientation also counts a panel that is mounted sideways, so the logical rotation comes first.
# Each search ends where the next record begins, or a long report would take quadratic time.
_ROTATIONS = (
    r"mOverrideDisplayInfo=(?:(?!mOverride).)*?\brotation ([0-3])",
    r"DisplayViewport\{[^{\n]*?\borientation=([0-3])",
)
_DEFAULT_DISPLAY = r"DisplayViewport\{[^{}]*?displayId=0, uniqueId='local:([0-9]+)'"
_TURNS = {1: Image.Transpose.ROTATE_90, 3: Image.Transpose.ROTATE_270}


@dataclass(frozen=True)
class Display:
    size: Size | None
    """As `wm size` gives it, which rotation does not change."""
    rotation: int | None

    def fit(self, capture: Image.Image) -> Image.Image:
        """One pixel to each unit of a touch's position."""
        if not self.size:
            return capture
        width, height = self.size
        # Some builds capture the panel as it is mounted.
        if self.rotation in _TURNS and width != height and _lie_alike(capture.size, self.size):
            capture = capture.transpose(_TURNS[self.rotation])
        # Only black bars tell an upright override on a wide panel from a rotation.
        is_boxed = self.rotation in (0, 2) and _without_bars(capture, self.size) is not capture
        if not _lie_alike(capture.size, self.size) and not is_boxed:
            width, height = height, width
        if capture.size == (width, height):
            return capture
        return _without_bars(capture, (width, height)).resize((width, height), Image.Resampling.BICUBIC)


async def read_display(link: Link) -> Display:
    # An override is listed last.
    sizes = [(int(width), int(height)) for width, height in _SIZE.findall((await link.run("wm", "size")).text)]
    sizes = [size for size in sizes if min(size) > 0 and max(size) <= LONGEST_SIDE_PX]
    report = await link.run_optional("dumpsys", "display")
    turns = next(filter(None, (re.search(pattern, report) for pattern in _ROTATIONS)), None)
    return Display(sizes[-1] if sizes else None, int(turns[1]) if turns else None)


async def touched_display_id(link: Link) -> str | None:
    """Of several displays, the physical id of the one that `input` reaches."""
    report = await link.run_optional("dumpsys", "SurfaceFlinger", "--display-id")
    listed: list[tuple[str, str]] = re.findall(r"^Display ([0-9]+)(.*)", report, re.MULTILINE)
    default = re.search(_DEFAULT_DISPLAY, await link.run_optional("dumpsys", "display"))
    listed.sort(key=lambda row: (not default or row[0] != default[1], "HWC display 0)" not in row[1]))
    return listed[0][0] if listed else None


def _lie_alike(one: Size, other: Size) -> bool:
    return (one[0] > one[1]) == (other[0] > other[1])


def _without_bars(capture: Image.Image, size: Size) -> Image.Image:
    """An override of another shape than the panel is shown in its middle, between black bars."""
    scale = min(capture.width / size[0], capture.height / size[1])
    across, down = int((capture.width - size[0] * scale) / 2), int((capture.height - size[1] * scale) / 2)
    middle = (across, down, capture.width - across, capture.height - down)
    if not across and not down:
        return capture
    bars = capture.copy()
    bars.paste(0, middle)
    return capture if bars.getbbox() else capture.crop(middle)
