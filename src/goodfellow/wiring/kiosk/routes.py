"""Kiosk's routes: the agent's API, its hearing and speech, and the console."""

import asyncio
import importlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING

from fastapi import APIRouter

from goodfellow.access.per_owner import PerOwner
from goodfellow.core.once import Once
from goodfellow.core.settings import Settings
from goodfellow.kiosk.hosting.capacity import Capacity
from goodfellow.kiosk.hosting.context import ShopContext
from goodfellow.kiosk.hosting.holds import HoldKeeper
from goodfellow.kiosk.hosting.notifier import Notifier
from goodfellow.kiosk.hosting.redaction import redact_addresses
from goodfellow.kiosk.hosting.staff_bell import StaffBell
from goodfellow.kiosk.hosting.staff_webhook import post_call
from goodfellow.kiosk.hosting.threads import Threads
from goodfellow.kiosk.hosting.upkeep import Upkeep
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.routes.agent import agent_router
from goodfellow.kiosk.routes.catalog import Catalog
from goodfellow.kiosk.routes.console import aside_router, bell_router, nickname_router, overview_router
from goodfellow.kiosk.routes.shop import Shop, ShopDependencies
from goodfellow.kiosk.routes.speech import hearing_router, speaking_router
from goodfellow.kiosk.speech.announcer import Announcer, Voices
from goodfellow.store.database import Database, Store
from goodfellow.wiring.kiosk.devices import offered_devices, settings_of_shop
from goodfellow.wiring.kiosk.speech import open_speech
from goodfellow.wiring.kiosk.vision import offered_models
from goodfellow.wiring.models import Models

if TYPE_CHECKING:
    from goodfellow.kiosk.runners.base import BaseAgent


@dataclass(frozen=True)
class KioskRoutes:
    routers: tuple[APIRouter, ...]
    stop_work: Callable[[], Awaitable[None]]


@asynccontextmanager
async def open_kiosk_routes(settings: Settings, database: Database, models: Models) -> AsyncIterator[KioskRoutes]:
    capacity = Capacity(settings.max_orders, settings.max_orders_per_shop)
    async with AsyncExitStack() as owner:
        speech = await owner.enter_async_context(open_speech(settings, models))
        per_owner = PerOwner(
            lambda owner_id: _open_shop(
                settings_of_shop(owner_id, settings), database.of(owner_id), capacity, speech.voices
            ),
            is_busy=lambda shop: shop.threads.is_busy or shop.bell.has_unsaved_calls,
        )
        owner.push_async_callback(per_owner.aclose)
        owner.push_async_callback(capacity.close)
        upkeep = await owner.enter_async_context(AsyncExitStack())
        keep_for = timedelta(hours=settings.keep_orders_hours)
        Once(Upkeep(database, partial(_recover, per_owner), keep_for).run_forever, upkeep).begin()

        async def stop_work() -> None:
            await upkeep.aclose()
            await capacity.close()

        shops = ShopDependencies(per_owner)
        makers = (agent_router, speaking_router, overview_router, bell_router, aside_router, nickname_router)
        yield KioskRoutes((*(make(shops) for make in makers), hearing_router(shops, speech.transcriber)), stop_work)


async def _recover(shops: PerOwner[Shop], owner_id: str, thread_id: str) -> None:
    async with shops.of(owner_id) as shop:
        await shop.threads.find(thread_id)  # Finding a thread that no server has takes it over.


@asynccontextmanager
async def _open_shop(settings: Settings, store: Store, capacity: Capacity, voices: Voices) -> AsyncIterator[Shop]:
    holds, announcer = HoldKeeper(store), Announcer(voices, store.sentences)
    context = ShopContext(store, holds, announcer, Notifier(), partial(redact_addresses, settings.devices))
    webhook = settings.staff_webhook_url.get(store.owner_id)
    bell = StaffBell(context, partial(post_call, webhook.get_secret_value()) if webhook else None)
    threads = Threads(partial(_open_agent, store, settings), context, capacity, bell.ring)
    catalog = Catalog(offered_devices(settings), offered_models(settings))
    try:
        yield Shop(catalog, threads, bell, Menus(store.atlases, store.preferences), context)
    finally:
        await holds.close()


@asynccontextmanager
async def _open_agent(
    store: Store, settings: Settings, thread_id: str, request: Request | None
) -> AsyncIterator["BaseAgent"]:
    # The agent's libraries take seconds to load, which must hold up neither the start nor a story being told.
    await asyncio.to_thread(importlib.import_module, "goodfellow.wiring.kiosk.agent")
    from goodfellow.wiring.kiosk.agent import open_agent

    async with open_agent(store, settings, thread_id, request, watched=True) as agent:
        yield agent
