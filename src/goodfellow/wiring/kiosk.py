"""Connects the kiosk agent to a device, a policy and the store."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from uuid import uuid4

from goodfellow.core.errors import GoodfellowError, InputError, StorageError
from goodfellow.core.settings import Settings
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.order.understand import check_order
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.runners.base import BaseAgent
from goodfellow.kiosk.runners.langgraph import LangGraphAgent
from goodfellow.kiosk.screen.pixels.reader import PixelReader
from goodfellow.kiosk.steps.lease import Lease
from goodfellow.kiosk.steps.record import RunRecord
from goodfellow.kiosk.steps.run import OrderRun
from goodfellow.store.database import Store
from goodfellow.wiring.devices import device_address, open_device
from goodfellow.wiring.vision import policy_for

# Each run gets one of its own.
_PRIVATE_DEVICES = ("practice", "browser")


@asynccontextmanager
async def open_agent(
    store: Store,
    settings: Settings,
    thread_id: str | None,
    request: Request | None = None,
    *,
    watched: bool = False,
    viewport: str | None = None,
) -> AsyncIterator[BaseAgent]:
    """Starts the request, or with none, restores the thread. A run with no thread leaves no record."""
    is_restored = request is None
    request = request or _record(await asyncio.to_thread(_document, store, thread_id)).request
    check_order(request.text)
    policy = policy_for(request.policy, settings, request.model)
    opening = open_device(request.device, viewport, settings, watched=watched)
    holder, address = uuid4().hex, device_address(request.device, settings)
    lease = None if address.partition(":")[0] in _PRIVATE_DEVICES else Lease(store.leases, address, holder)
    is_begun = is_restored

    def keep(record: RunRecord) -> None:
        nonlocal is_begun
        if thread_id and not is_begun:
            store.runs.begin(thread_id, holder, record.model_dump_json(), record.report.status)
            is_begun = True
        elif thread_id and not store.runs.save(thread_id, holder, record.model_dump_json(), record.report.status):
            raise StorageError("This order has been taken over by another server, or replaced by a new one.")
        if lease and record.report.status in ("running", "needs_human"):
            lease.renew()

    async with AsyncExitStack() as stack:
        if lease:
            await stack.enter_async_context(lease.held(thread_id or holder))
        device = await stack.enter_async_context(opening)
        menus = Menus(store.atlases, store.preferences)
        run = OrderRun(request, device, PixelReader(), menus, policy, keep if thread_id or lease else None)
        if thread_id and is_restored:
            await run.restore(_record(await asyncio.to_thread(store.runs.claim, thread_id, holder)))
        else:
            await run.save()
        try:
            yield LangGraphAgent(run)
        finally:
            with suppress(GoodfellowError):  # Only a stop can still be unsaved, and the last save stands without it.
                await run.save()


def _document(store: Store, thread_id: str | None) -> str | None:
    stored = store.runs.load(thread_id) if thread_id else None
    return stored.document if stored else None


def _record(document: str | None) -> RunRecord:
    if document is None:
        raise InputError("This order is not known here: start a new one.")
    return RunRecord.read(document)
