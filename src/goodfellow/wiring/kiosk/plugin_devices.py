"""Devices that other packages add."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from PIL.Image import Image

from goodfellow.core.errors import DeviceError
from goodfellow.core.plugins import load_plugin, plugin_errors
from goodfellow.kiosk.devices.port import Device
from goodfellow.kiosk.geometry import Point
from goodfellow.kiosk.tree import Node

_DEADLINE_S = 60


@asynccontextmanager
async def open_added_device(kind: str, address: str) -> AsyncIterator[Device]:
    opening, held = load_plugin("device", kind), AsyncExitStack()
    async with _with_deadline(kind, "could not be opened"):
        device = await held.enter_async_context(opening(address))
    try:
        yield _AddedDevice(kind, device)
    finally:
        async with _with_deadline(kind, "could not be closed"):
            await held.aclose()


@asynccontextmanager
async def _with_deadline(kind: str, trouble: str = "failed", extra_s: float = 0) -> AsyncIterator[None]:
    with plugin_errors("device", kind, DeviceError, trouble):
        async with asyncio.timeout(_DEADLINE_S + extra_s):
            yield


class _AddedDevice:
    """Holds another package's device to the port's terms: every call ends, and fails only with DeviceError."""

    def __init__(self, kind: str, device: Device) -> None:
        self._kind = kind
        self._device = device

    async def tree(self) -> Node | None:
        async with _with_deadline(self._kind):
            if not isinstance(tree := await self._device.tree(), Node | None):
                raise TypeError("its tree is not a Node")
            return tree

    async def screenshot(self) -> Image:
        async with _with_deadline(self._kind):
            return (await self._device.screenshot()).convert("RGB")

    async def tap(self, point: Point) -> None:
        async with _with_deadline(self._kind):
            await self._device.tap(point)

    async def long_press(self, point: Point) -> None:
        async with _with_deadline(self._kind):
            await self._device.long_press(point)

    async def swipe(self, start: Point, end: Point) -> None:
        async with _with_deadline(self._kind):
            await self._device.swipe(start, end)

    async def enter(self, point: Point, text: str) -> None:
        async with _with_deadline(self._kind):
            await self._device.enter(point, text)

    async def back(self) -> None:
        async with _with_deadline(self._kind):
            await self._device.back()

    async def home(self) -> None:
        async with _with_deadline(self._kind):
            await self._device.home()

    async def wait(self, seconds: float) -> None:
        async with _with_deadline(self._kind, extra_s=seconds):
            await self._device.wait(seconds)
