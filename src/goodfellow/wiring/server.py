"""Everything that a running server holds."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from fastapi import APIRouter

from goodfellow.core.settings import Settings
from goodfellow.store.database import open_store


@dataclass(frozen=True)
class Services:
    routers: tuple[APIRouter, ...]
    stop_orders: Callable[[], None]


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    async with AsyncExitStack() as stack:
        stack.enter_context(open_store(settings.home))
        yield Services(routers=(), stop_orders=lambda: None)
