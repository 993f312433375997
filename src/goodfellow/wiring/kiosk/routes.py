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
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.routes.bell import Bell, post_call
from goodfellow.kiosk.routes.changes import Changes
from goodfellow.kiosk.routes.console import aside_router, bell_router, nickname_router, overview_router
from goodfellow.kiosk.routes.discretion import discreetly
from goodfellow.kiosk.routes.event_log import Outlets
from goodfellow.kiosk.routes.keeper import Keeper
from goodfellow.kiosk.routes.offers import Offers
from goodfellow.kiosk.routes.room import Room
from goodfellow.kiosk.routes.rounds import Rounds
from goodfellow.kiosk.routes.router import kiosk_router
from goodfellow.kiosk.routes.shop import Shop, Shops
from goodfellow.kiosk.routes.speech import hearing_router, speaking_router
from goodfellow.kiosk.routes.threads import Threads
from goodfellow.kiosk.speech.announcer import Announcer, Voices
from goodfellow.store.database import Database, Store
from goodfellow.wiring.kiosk.devices import offered_devices, settings_of_shop
from goodfellow.wiring.kiosk.vision import offered_models
from goodfellow.wiring.models import Models
from goodfellow.wiring.voice import open_speech

if TYPE_CHECKING:
    from goodfellow.kiosk.runners.base import BaseAgent


@dataclass(frozen=True)
class Console:
    routers: tuple[APIRouter, ...]
    stop_work: Callable[[], Awaitable[None]]


@asynccontextmanager
async def open_console(settings: Settings, database: Database, models: Models) -> AsyncIterator[Console]:
    room = Room(settings.max_orders, settings.max_orders_per_shop)
    async with AsyncExitStack() as owner:
        speech = await owner.enter_async_context(open_speech(settings, models))
        per_owner = PerOwner(
            lambda owner_id: _open_shop(
                settings_of_shop(owner_id, settings), database.of(owner_id), room, speech.voices
            ),
            is_busy=lambda shop: shop.threads.is_busy or shop.bell.has_unsaved_calls,
        )
        owner.push_async_callback(per_owner.aclose)
        owner.push_async_callback(room.close)
        rounds = await owner.enter_async_context(AsyncExitStack())
        Once(Rounds(database, per_owner, timedelta(hours=settings.keep_orders_hours)).go_on, rounds).begin()

        async def stop_work() -> None:
            await rounds.aclose()
            await room.close()

        shops = Shops(per_owner)
        makers = (kiosk_router, speaking_router, overview_router, bell_router, aside_router, nickname_router)
        yield Console((*(make(shops) for make in makers), hearing_router(shops, speech.transcriber)), stop_work)


@asynccontextmanager
async def _open_shop(settings: Settings, store: Store, room: Room, voices: Voices) -> AsyncIterator[Shop]:
    keeper, announcer = Keeper(store), Announcer(voices, store.sentences)
    outlets = Outlets(store, keeper, announcer, Changes(), partial(discreetly, settings.devices))
    webhook = settings.staff_webhook_url.get(store.owner_id)
    bell = Bell(outlets, partial(post_call, webhook.get_secret_value()) if webhook else None)
    threads = Threads(partial(_open_agent, store, settings), outlets, room, bell.ring)
    offers = Offers(offered_devices(settings), offered_models(settings))
    try:
        yield Shop(offers, threads, bell, Menus(store.atlases, store.preferences), outlets)
    finally:
        await keeper.close()


@asynccontextmanager
async def _open_agent(
    store: Store, settings: Settings, thread_id: str, request: Request | None
) -> AsyncIterator["BaseAgent"]:
    # The agent's libraries take seconds to load, which must hold up neither the start nor a story being told.
    await asyncio.to_thread(importlib.import_module, "goodfellow.wiring.kiosk.agent")
    from goodfellow.wiring.kiosk.agent import open_agent

    async with open_agent(store, settings, thread_id, request, watched=True) as agent:
        yield agent
