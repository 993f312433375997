"""Tales' routes around one store, whoever calls."""

from contextlib import asynccontextmanager, nullcontext
from dataclasses import fields

from goodfellow.access.per_owner import PerOwner
from goodfellow.core.settings import Settings
from goodfellow.tales.family.family import Family
from goodfellow.tales.live.pictures.gallery import MemoryGallery
from goodfellow.tales.routes.household import Household
from goodfellow.tales.routes.mirror.router import story_router
from goodfellow.tales.routes.mirror.seats import Seats
from goodfellow.wiring.tales.routes import open_tales_routes
from tests.support.server.serving import client_of, unlock


def households_of(store, **parts):
    """A part that is not given is None."""
    missing = dict.fromkeys(field.name for field in fields(Household))
    household = Household(**missing | {"store": store, "family": Family(store), "gallery": MemoryGallery()} | parts)
    return PerOwner(lambda _owner_id: nullcontext(household))


def stories_of(store, gather_cast, seats=None, **parts):
    return story_router(households_of(store, gather_cast=gather_cast, **parts), seats or Seats(4))


@asynccontextmanager
async def wired_tales(database, models, engine):
    """A client of Tales as the server wires it, from the environment's settings. It has entered the PIN."""
    async with (
        open_tales_routes(Settings(), database, models, engine) as tales,
        client_of(tales.router, database=database) as client,
    ):
        await unlock(client)
        yield client
