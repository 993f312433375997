"""Tales, on the local models unless a grown-up has chosen otherwise."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, nullcontext
from dataclasses import dataclass
from functools import cache, partial

from fastapi import APIRouter

from goodfellow.access.per_owner import PerOwner
from goodfellow.core.cpu import usable_cores
from goodfellow.core.settings import Settings
from goodfellow.store.database import Database, Store
from goodfellow.tales.family.family import Family
from goodfellow.tales.family.heroes.workshop import WorkshopQueues
from goodfellow.tales.family.storybook.bookcase import Bookcase, painting_limit
from goodfellow.tales.live.cast import Cast
from goodfellow.tales.live.gemini.port import GeminiAccess
from goodfellow.tales.live.ideas.finder import IdeaFinder
from goodfellow.tales.live.narration.narrator import LocalNarrator
from goodfellow.tales.live.pictures.gallery import Gallery, MemoryGallery, StoredGallery
from goodfellow.tales.live.pictures.illustrator import Studio
from goodfellow.tales.live.plot.script import Script
from goodfellow.tales.live.supply import LazyModel
from goodfellow.tales.routes.books import books_router
from goodfellow.tales.routes.grown_ups.corner import CornerServices, corner_router
from goodfellow.tales.routes.household import Household, Households
from goodfellow.tales.routes.mirror.router import story_router
from goodfellow.tales.routes.mirror.seats import Seats
from goodfellow.tales.routes.workshop import workshop_router
from goodfellow.tales.safety.rule_gate import RuleGate
from goodfellow.tales.story.engine import StoryEngine
from goodfellow.tales.story.library.search import Library
from goodfellow.tales.studio.cloud.makers import StoryMakers
from goodfellow.tales.text.sentences import split_sentences
from goodfellow.weights.catalogue import EMBEDDER, Job
from goodfellow.wiring.models import Models
from goodfellow.wiring.tales.cloud_makers import open_cloud_jobs
from goodfellow.wiring.tales.gate import safety_gate
from goodfellow.wiring.tales.notices import operators_notices
from goodfellow.wiring.tales.providers import cloud_router, gemini_narrator, open_providers
from goodfellow.wiring.tales.studio import composer, painter
from goodfellow.wiring.tales.workshop import open_workshop

_CORES_A_STORY = 2


@dataclass(frozen=True)
class TalesRoutes:
    router: APIRouter
    households: Households


@asynccontextmanager
async def open_tales_routes(
    settings: Settings, database: Database, models: Models, engine: StoryEngine
) -> AsyncIterator[TalesRoutes]:
    shared = _SharedParts(settings, models, engine)
    households = PerOwner(lambda owner_id: nullcontext(shared.household(database.of(owner_id))))
    router = story_router(households, Seats(settings.max_stories or max(1, usable_cores() // _CORES_A_STORY)))
    # A book gets its music, and any picture that it lacks, as it is read. That must cost nothing.
    router.include_router(books_router(households, shared.composer, shared.speaker))
    router.include_router(cloud_router(settings, households))
    router.include_router(workshop_router(households))
    services = CornerServices(shared.speaker, engine, operators_notices(settings))
    router.include_router(corner_router(households, services))
    async with aclosing(households):
        yield TalesRoutes(router, households)


class _SharedParts:
    """What all households share."""

    def __init__(self, settings: Settings, models: Models, engine: StoryEngine) -> None:
        def is_on_disk(job: Job) -> bool:
            # The gate shares its job with the embedder, but does not wait for it.
            needed = (one for one in models.statuses() if one.purpose == job.value and one.name != EMBEDDER.name)
            return all(status.state == "ready" for status in needed)

        self._settings = settings
        self._models = models
        self._engine = engine
        self._queues = WorkshopQueues()
        self._painting = painting_limit()
        self.speaker = LazyModel(models.speaker, partial(is_on_disk, Job.SPEAKING))
        self.gate = LazyModel(partial(safety_gate, models), partial(is_on_disk, Job.EMBEDDING))
        self._transcriber = LazyModel(models.transcriber, partial(is_on_disk, Job.HEARING))
        self._language = LazyModel(models.language, partial(is_on_disk, Job.LANGUAGE))
        # Fetched with the rest, or the first story that the agents are asked for would come from the library.
        self._embedder = LazyModel(models.embedder, lambda: False)
        # Their libraries are slow to import, and they need no download.
        self._painter = LazyModel(partial(asyncio.to_thread, painter, settings, models), lambda: True)
        self.composer = LazyModel(partial(asyncio.to_thread, composer), lambda: True)

    def household(self, store: Store) -> Household:
        providers = open_providers(self._settings, store)
        cloud_jobs = open_cloud_jobs(self._settings, providers)
        makers = StoryMakers(cloud_jobs, self._painter, self.composer)

        async def chosen_makers() -> StoryMakers:
            return makers

        gallery: Gallery = StoredGallery(store) if self._settings.database_url else MemoryGallery()
        studio = Studio(chosen_makers, chosen_makers, gallery)
        return Household(
            store=store,
            family=Family(store),
            gather_cast=partial(self._gather_cast, studio, gemini_narrator(self._settings, providers)),
            gallery=gallery,
            bookcase=Bookcase(store, self._painter, self._painting),
            workshop=open_workshop(store, cloud_jobs, self._queues),
            providers=providers,
        )

    async def _gather_cast(self, studio: Studio, gemini: GeminiAccess) -> Cast:
        turn_detector = await self._models.turn_detector()
        for model in (self.speaker, self.gate, self._embedder, self._transcriber, self._language):
            model.send_for()
        script, library, library_sentences, rules_gate = await asyncio.to_thread(_load_written_material)
        return Cast(
            script=script,
            narrator=partial(LocalNarrator, self._language),
            idea_finder=IdeaFinder(self._language),
            engine=self._engine,
            library=partial(library.nearest, embedder=None),
            library_sentences=library_sentences,
            gate=self.gate,
            rules_gate=rules_gate,
            speaker=self.speaker,
            transcriber=self._transcriber,
            turn_detector=turn_detector,
            studio=studio,
            gemini=gemini if await gemini.is_chosen() else None,
        )


@cache
def _load_written_material() -> tuple[Script, Library, frozenset[str], RuleGate]:
    library = Library.load()
    sentences = frozenset(sentence for text in library.texts() for sentence in split_sentences(text))
    return Script.load(), library, sentences, RuleGate()
