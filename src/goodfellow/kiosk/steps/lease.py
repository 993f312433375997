"""Holding a device, so that one run at a time touches it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Protocol

from goodfellow.core.errors import DeviceError, StorageError
from goodfellow.kiosk.devices.port import DeviceBusyError

LEASE_S = 30.0
"""How long a device stays held after its holder has died."""


class Leases(Protocol):
    def take(self, device: str, thread_id: str, holder: str, *, for_s: float) -> bool: ...

    def renew(self, device: str, holder: str, *, for_s: float) -> bool: ...

    def release(self, device: str, holder: str) -> None: ...


class Lease:
    def __init__(self, leases: Leases, device: str, holder: str) -> None:
        self._leases = leases
        self._device = device
        self._holder = holder

    @asynccontextmanager
    async def held(self, thread_id: str) -> AsyncIterator[None]:
        if not await asyncio.to_thread(self._leases.take, self._device, thread_id, self._holder, for_s=LEASE_S):
            raise DeviceBusyError("Another order is using this kiosk: wait for it to end, or stop it.")
        renewing = asyncio.create_task(self._keep_renewing())
        try:
            yield
        finally:
            renewing.cancel()
            await asyncio.wait([renewing])
            with suppress(StorageError):  # It runs out by itself.
                await asyncio.to_thread(self._leases.release, self._device, self._holder)

    def renew(self) -> None:
        """Blocks. It comes before each touch, since a process that was suspended may have lost the device."""
        if not self._leases.renew(self._device, self._holder, for_s=LEASE_S):
            raise DeviceError("Another order has taken this kiosk over.")

    async def _keep_renewing(self) -> None:
        while True:
            await asyncio.sleep(LEASE_S / 3)
            with suppress(StorageError, DeviceError):  # The run learns of either before its next touch.
                await asyncio.to_thread(self.renew)
