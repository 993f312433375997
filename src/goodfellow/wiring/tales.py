"""Tales, on the local models unless a grown-up has chosen otherwise."""

import asyncio
from functools import cache, partial

from fastapi import APIRouter

from goodfellow.core.settings import Settings
from goodfellow.store.database import Store
from goodfellow.tales.live.cast import Cast
from goodfellow.tales.live.illustrator import Gallery, Studio
from goodfellow.tales.live.narrator import LocalNarrator
from goodfellow.tales.live.plot.script import Script
from goodfellow.tales.live.supply import Arrival
from goodfellow.tales.routes.books import books_router
from goodfellow.tales.routes.router import story_router
from goodfellow.tales.safety.gate import RuleGate
from goodfellow.tales.safety.sentences import split_sentences
from goodfellow.tales.story.engine import StoryEngine
from goodfellow.tales.story.library.shelf import Library
from goodfellow.tales.studio.cloud.commissioned import StoryMakers
from goodfellow.weights.catalogue import Job
from goodfellow.wiring.gate import safety_gate
from goodfellow.wiring.makers import open_commissions
from goodfellow.wiring.models import Models
from goodfellow.wiring.providers import cloud_router, gemini_narrator, open_providers
from goodfellow.wiring.studio import composer, painter
from goodfellow.wiring.workshop import workshop_router


def tales_router(settings: Settings, models: Models, store: Store, engine: StoryEngine) -> APIRouter:
    def is_on_disk(job: Job) -> bool:
        return all(status.state == "ready" for status in models.statuses() if status.purpose == job.value)

    speaker = Arrival(models.speaker, partial(is_on_disk, Job.SPEAKING))
    gate = Arrival(partial(safety_gate, models), partial(is_on_disk, Job.EMBEDDING))
    transcriber = Arrival(models.transcriber, partial(is_on_disk, Job.HEARING))
    language = Arrival(models.language, partial(is_on_disk, Job.LANGUAGE))
    # Their libraries are slow to import, and they need no download.
    local = Studio(
        Arrival(partial(asyncio.to_thread, painter, settings, models), lambda: True),
        Arrival(partial(asyncio.to_thread, composer), lambda: True),
        Gallery(),
    )

    providers = open_providers(settings, store)
    gemini = gemini_narrator(settings, providers)
    commissions = open_commissions(settings, providers)
    makers = StoryMakers(commissions, local.painter, local.composer)

    async def chosen_makers() -> StoryMakers:
        return makers

    studio = Studio(chosen_makers, chosen_makers, local.gallery)

    async def gather_cast() -> Cast:
        turn_detector = await models.turn_detector()
        for model in (speaker, gate, transcriber, language):
            model.send_for()
        script, library, library_sentences, rules_gate = await asyncio.to_thread(_written_things)
        return Cast(
            script=script,
            narrator=partial(LocalNarrator, language),
            engine=engine,
            library=partial(library.nearest, embedder=None),
            library_sentences=library_sentences,
            gate=gate,
            rules_gate=rules_gate,
            speaker=speaker,
            transcriber=transcriber,
            turn_detector=turn_detector,
            studio=studio,
            gemini=gemini if await gemini.is_chosen() else None,
        )

    router = story_router(gather_cast, store, studio.gallery)
    # A book gets its music, and any picture that it lacks, as it is read. That must cost nothing.
    router.include_router(books_router(store, local, speaker))
    router.include_router(cloud_router(settings, providers))
    router.include_router(workshop_router(store, commissions))
    return router


@cache
def _written_things() -> tuple[Script, Library, frozenset[str], RuleGate]:
    library = Library.load()
    sentences = frozenset(sentence for text in library.texts() for sentence in split_sentences(text))
    return Script.load(), library, sentences, RuleGate()
