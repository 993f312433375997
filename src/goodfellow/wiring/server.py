"""Everything that a running server holds."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass

from fastapi import APIRouter

from goodfellow.core.settings import Settings
from goodfellow.store.database import open_store
from goodfellow.tales.story.route import chat_router
from goodfellow.wiring.console import open_console
from goodfellow.wiring.models import Models
from goodfellow.wiring.story import open_story_engine
from goodfellow.wiring.tales import tales_router


@dataclass(frozen=True)
class Services:
    models: Models
    routers: tuple[APIRouter, ...]
    stop_work: Callable[[], Awaitable[None]]


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    with await asyncio.to_thread(open_store, settings.home) as store:
        async with (
            aclosing(Models(settings)) as models,
            open_story_engine(settings, models) as engine,
            open_console(settings, store, models) as console,
        ):
            routers = (tales_router(settings, models, store, engine), chat_router(engine), *console.routers)

            async def stop_work() -> None:
                engine.stop_writing()
                await console.stop_work()

            yield Services(models, routers, stop_work)
