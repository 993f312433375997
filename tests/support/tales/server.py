"""The real server and page around a scripted engine and scripted models, for a test or a browser to visit."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import contextmanager

from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.tales.family.heroes.workshop import Workshop, WorkshopQueues
from goodfellow.tales.family.privacy.providers import Providers
from goodfellow.tales.family.storybook.bookcase import Bookcase
from goodfellow.tales.live.pictures.gallery import MemoryGallery
from goodfellow.tales.routes.books import books_router
from goodfellow.tales.routes.grown_ups.corner import CornerServices, corner_router
from goodfellow.tales.routes.grown_ups.providers import providers_router
from goodfellow.tales.routes.mirror.router import story_router
from goodfellow.tales.routes.mirror.seats import Seats
from goodfellow.tales.routes.workshop import workshop_router
from tests.support.server.serving import client_of
from tests.support.tales.households import households_of
from tests.support.tales.scripted import scripted_cast


def client_of_tales(database, *, parts=None, **cast):
    """All of Tales' routes for the local owner, with a workshop that makes nothing. `parts` are the household's."""
    store, gallery = database.of(LOCAL_OWNER), MemoryGallery()
    first = scripted_cast(gallery=gallery, **cast)

    async def gather_cast():
        return scripted_cast(gallery=gallery, **cast)

    households = households_of(
        store,
        gather_cast=gather_cast,
        gallery=gallery,
        bookcase=Bookcase(store, first.studio.painter),
        workshop=Workshop(store, None, WorkshopQueues()),
        providers=Providers(store.preferences, {"narrator": None}),
        **parts or {},
    )
    return client_of(
        story_router(households, Seats(4)),
        books_router(households, first.studio.composer, first.speaker),
        workshop_router(households),
        providers_router(households),
        corner_router(households, CornerServices(first.speaker, first.engine, ())),
        database=database,
    )


@contextmanager
def serving_tales(database, **cast):
    """Gives the address. The server has a thread of its own, because Playwright's blocking API needs this one."""
    started = Future()

    async def serve():
        stop = asyncio.Event()
        async with client_of_tales(database, **cast) as client:
            started.set_result((str(client.base_url).rstrip("/"), asyncio.get_running_loop(), stop))
            await stop.wait()

    thread = threading.Thread(target=asyncio.run, args=(serve(),))
    thread.start()
    url, loop, stop = started.result(timeout=60)
    try:
        yield url
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
