"""What the agent asks of a kiosk. Every method raises DeviceError when the kiosk cannot be reached."""

from typing import Protocol, runtime_checkable

from PIL.Image import Image

from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.geometry import Point
from goodfellow.kiosk.tree import Node


class DeviceBusyError(DeviceError):
    """Another run holds the device."""


class ProtectedScreenError(DeviceError):
    """The kiosk hides its screen from capture, so a person must take over."""


class TypingError(DeviceError):
    """A field does not hold the text that was meant for it."""


class Device(Protocol):
    """A touch that returns may still have done nothing: only the next look tells."""

    async def tree(self) -> Node | None:
        """The UI tree, or None if the device has none just now."""

    async def screenshot(self) -> Image:
        """The screen in RGB, one pixel to each unit of a touch's position."""

    async def tap(self, point: Point) -> None: ...

    async def long_press(self, point: Point) -> None: ...

    async def swipe(self, start: Point, end: Point) -> None:
        """Drag a finger. To see what lies further down, it moves up."""

    async def enter(self, point: Point, text: str) -> None:
        """Make the field or select at this point hold this text."""

    async def back(self) -> None:
        """Close what is in front, or go to the screen before. A kiosk may ignore it."""

    async def home(self) -> None:
        """Go to the device's first screen, which may forget the cart. A kiosk may ignore it."""

    async def wait(self, seconds: float) -> None:
        """Let the kiosk's time pass. A simulated one may skip ahead."""


@runtime_checkable
class SlowTree(Protocol):
    """A device whose tree costs more than its picture, so that pictures are what is watched for movement."""

    async def tree_of(self, picture: Image) -> Node | None:
        """The tree of the screen in this, the latest screenshot, or None if its pixels are better read."""
