"""Connects the kiosk agent to a device, a policy and the store."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from uuid import uuid4

from goodfellow.core.errors import GoodfellowError, InputError, StorageError
from goodfellow.core.settings import Settings
from goodfellow.kiosk.devices.port import Device
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.order.understand import check_order
from goodfellow.kiosk.policies.situation import Policy
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.runners.base import BaseAgent
from goodfellow.kiosk.steps.lease import Lease
from goodfellow.kiosk.steps.record import RunRecord
from goodfellow.kiosk.steps.run import OrderRun
from goodfellow.store.database import Store
from goodfellow.wiring.kiosk.devices import device_address, open_device
from goodfellow.wiring.kiosk.pixels import LazyPixelReader
from goodfellow.wiring.kiosk.runners import MakeAgent, load_runner
from goodfellow.wiring.kiosk.vision import policy_for
from goodfellow.wiring.store import local_store

Keep = Callable[[RunRecord], None]

# Each run gets one of its own.
_PRIVATE_DEVICES = ("practice", "browser")


@dataclass(frozen=True)
class HeldKiosk:
    """An open device that no other run may touch. It takes one order after another."""

    device: Device
    menus: Menus
    lease: Lease | None
    make_agent: MakeAgent
    cache_folder: Path | None = None

    def agent(self, request: Request, policy: Policy, visit: Visit | None = None) -> BaseAgent:
        """Its run leaves no record."""
        return self.make_agent(self.order_run(request, policy, visit))

    def order_run(self, request: Request, policy: Policy, visit: Visit | None, keep: Keep | None = None) -> OrderRun:
        def keep_and_hold(record: RunRecord) -> None:
            if keep:
                keep(record)
            if self.lease and record.report.status in ("running", "needs_human"):
                self.lease.renew()

        saving = keep_and_hold if keep or self.lease else None
        reader = LazyPixelReader(self.cache_folder)
        return OrderRun(request, self.device, reader, self.menus, policy, saving, visit=visit)


@asynccontextmanager
async def hold_kiosk(
    store: Store,
    settings: Settings,
    device: str,
    *,
    viewport: str | None = None,
    runner: str | None = None,
    watched: bool = False,
    thread_id: str | None = None,
    holder: str | None = None,
) -> AsyncIterator[HeldKiosk]:
    opening = open_device(device, viewport, settings, watched=watched)
    make_agent = await asyncio.to_thread(load_runner, runner or settings.runner)
    holder, address = holder or uuid4().hex, device_address(device, settings)
    lease = None if address.partition(":")[0] in _PRIVATE_DEVICES else Lease(store.leases, address, holder)
    async with lease.held(thread_id or holder) if lease else nullcontext(), opening as opened:
        menus = Menus(store.atlases, store.preferences)
        yield HeldKiosk(lease.fenced(opened) if lease else opened, menus, lease, make_agent, settings.cache)


@asynccontextmanager
async def open_agent(
    store: Store,
    settings: Settings,
    thread_id: str | None,
    request: Request | None = None,
    *,
    watched: bool = False,
    viewport: str | None = None,
    runner: str | None = None,
    visit: Visit | None = None,
    policy: Policy | None = None,
) -> AsyncIterator[BaseAgent]:
    """Starts the request, or with none, restores the thread. A run with no thread leaves no record."""
    is_begun = is_restored = request is None
    request = request or _record(await asyncio.to_thread(_document, store, thread_id)).request
    check_order(request.text)
    policy, holder = policy or policy_for(request.policy, settings, request.model), uuid4().hex

    def keep(thread_id: str, record: RunRecord) -> None:
        nonlocal is_begun
        if not is_begun:
            store.runs.begin(thread_id, holder, record.model_dump_json(), record.report.status)
            is_begun = True
        elif not store.runs.save(thread_id, holder, record.model_dump_json(), record.report.status):
            raise StorageError("This order has been taken over by another server, or replaced by a new one.")

    holding = hold_kiosk(
        store,
        settings,
        request.device,
        viewport=viewport,
        runner=runner,
        watched=watched,
        thread_id=thread_id,
        holder=holder,
    )
    async with holding as kiosk:
        run = kiosk.order_run(request, policy, visit, partial(keep, thread_id) if thread_id else None)
        agent = kiosk.make_agent(run)
        if thread_id and is_restored:
            await run.restore(_record(await asyncio.to_thread(store.runs.claim, thread_id, holder)))
        else:
            await run.save()
        try:
            yield agent
        finally:
            with suppress(GoodfellowError):  # Only a stop can still be unsaved, and the last save stands without it.
                await run.save()


@asynccontextmanager
async def open_order(
    request: Request, settings: Settings, *, viewport: str | None = None, runner: str | None = None
) -> AsyncIterator[BaseAgent]:
    """An order outside any server: it remembers menus in this machine's store, and leaves no record."""
    with local_store(settings) as store:
        async with open_agent(store, settings, None, request, viewport=viewport, runner=runner) as agent:
            yield agent


def _document(store: Store, thread_id: str | None) -> str | None:
    stored = store.runs.load(thread_id) if thread_id else None
    return stored.document if stored else None


def _record(document: str | None) -> RunRecord:
    if document is None:
        raise InputError("This order is not known here: start a new one.")
    return RunRecord.read(document)
