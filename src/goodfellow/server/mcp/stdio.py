"""Serving one client on standard input and output."""

import asyncio
import signal
from collections.abc import Sequence
from functools import partial

from goodfellow.core.settings import Settings
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.report import Checkout
from goodfellow.server.mcp.service import OrderService, ServiceOptions
from goodfellow.server.mcp.tools import build_server
from goodfellow.wiring.kiosk.agent import hold_kiosk
from goodfellow.wiring.kiosk.devices import device_address, open_device
from goodfellow.wiring.kiosk.vision import policy_for
from goodfellow.wiring.store import local_store

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def serve(
    settings: Settings, devices: Sequence[str], checkout: Checkout, *, viewport: str | None, pixels_only: bool
) -> None:
    offered = list(dict.fromkeys(device.strip() for device in devices or settings.devices or ["practice"]))
    browsers = [device for device in offered if device_address(device, settings).startswith("browser:")]
    viewports = dict.fromkeys(browsers or offered, viewport)
    for device in offered:
        open_device(device, viewports.get(device), settings)  # Not entered: a wrong name is the operator's to hear of.
    with local_store(settings) as store:
        service = OrderService(
            ServiceOptions(offered, checkout, pixels_only),
            Menus(store.atlases, store.preferences),
            lambda device: hold_kiosk(store, settings, device, viewport=viewports.get(device)),
            partial(policy_for, "auto", settings, None),
        )
        asyncio.run(_serve(service))


async def _serve(service: OrderService) -> None:
    """A client that leaves may signal as well as hang up. Either way the carts are emptied first."""
    loop = asyncio.get_running_loop()
    signalled: asyncio.Queue[int] = asyncio.Queue(maxsize=1)

    def note(number: int, _: object) -> None:
        for each in _SIGNALS:
            signal.signal(each, signal.SIG_DFL)
        loop.call_soon_threadsafe(signalled.put_nowait, number)

    async def end_when_signalled() -> None:
        number = await signalled.get()
        await service.close()
        signal.raise_signal(number)  # The thread that reads standard input cannot be cancelled.

    earlier = {number: signal.signal(number, note) for number in _SIGNALS}
    ending = asyncio.create_task(end_when_signalled())
    try:
        await build_server(service).run_stdio_async()
    finally:
        ending.cancel()
        for number, handler in earlier.items():
            signal.signal(number, handler)
