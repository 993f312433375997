"""Everything that a running server holds."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass

from fastapi import APIRouter

from goodfellow.core.logs import redacted_logs
from goodfellow.core.settings import Settings
from goodfellow.store.database import Database
from goodfellow.tales.routes.chat_stream import chat_router
from goodfellow.wiring.housekeeping import housekeeping
from goodfellow.wiring.kiosk.routes import open_kiosk_routes
from goodfellow.wiring.models import Models
from goodfellow.wiring.store import database_from
from goodfellow.wiring.tales.routes import open_tales_routes
from goodfellow.wiring.tales.story import open_story_engine

# Most of these only wait for the store. With asyncio's usual six, the gate and the voice would queue behind them.
_THREADS = 64


@dataclass(frozen=True)
class Services:
    database: Database
    models: Models
    routers: tuple[APIRouter, ...]
    stop_work: Callable[[], Awaitable[None]]


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
    with redacted_logs(), await asyncio.to_thread(database_from, settings) as database:
        async with (
            housekeeping(database),
            aclosing(Models(settings)) as models,
            open_story_engine(settings, models) as engine,
            open_tales_routes(settings, database, models, engine) as tales,
            open_kiosk_routes(settings, database, models) as kiosk,
        ):
            routers = (tales.router, chat_router(engine), *kiosk.routers)

            async def stop_work() -> None:
                engine.stop_writing()
                await kiosk.stop_work()

            yield Services(database, models, routers, stop_work)
