"""Connects ordering tests to their devices."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial

from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings
from goodfellow.kiosk.check.kiosks import KioskUnderTest, OpenKiosk
from goodfellow.kiosk.report import Checkout
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.screen.pixels.reader import PixelReader
from goodfellow.store.database import Store
from goodfellow.wiring.kiosk.agent import hold_kiosk
from goodfellow.wiring.kiosk.devices import device_address, open_device
from goodfellow.wiring.kiosk.runners import load_runner
from goodfellow.wiring.kiosk.vision import policy_for

MOST_DEVICES = 32


def kiosks_to_check(
    store: Store,
    settings: Settings,
    devices: Sequence[str],
    *,
    checkout: Checkout | None,
    pixels_only: bool,
    viewport: str | None,
    runner: str | None,
) -> list[KioskUnderTest]:
    """Raises InputError for a wrong name now, so that it is not taken for a dead device later."""
    addresses = [device_address(name, settings) for name in devices]
    kinds = [address.partition(":")[0] for address in addresses]
    if len(devices) > MOST_DEVICES:
        raise InputError(f"A check takes at most {MOST_DEVICES} devices.")
    if twice := next((address for address in addresses if addresses.count(address) > 1), None):
        raise InputError(f"The device {twice} is given twice.")
    load_runner(runner or settings.runner)

    @asynccontextmanager
    async def opened(request: Request, size: str | None) -> AsyncIterator[OpenKiosk]:
        async with hold_kiosk(store, settings, request.device, viewport=size, runner=runner) as held:
            reader = PixelReader(settings.cache)
            yield OpenKiosk(held.device, reader, policy_for(request.policy, settings, None), held.agent)

    kiosks = []
    for name, kind in zip(devices, kinds, strict=True):
        size = viewport if kind == "browser" or "browser" not in kinds else None
        open_device(name, size, settings)
        # Nothing that is ordered on a practice kiosk reaches a kitchen.
        at_order_button = checkout or ("press" if kind == "practice" else "stop")
        request = Request(text="", device=name, checkout=at_order_button, pixels_only=pixels_only)
        kiosks.append(KioskUnderTest(name, request, partial(opened, request, size), kind in ("practice", "browser")))
    return kiosks
