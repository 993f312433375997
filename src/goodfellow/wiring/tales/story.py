"""The story engine, as the app and the command line use it."""

import asyncio
import importlib
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING

from goodfellow.core.once import Once
from goodfellow.core.settings import Settings
from goodfellow.tales.safety.gate import Gate
from goodfellow.tales.safety.rule_gate import RuleGate
from goodfellow.tales.story.agent_engine import AgentEngine
from goodfellow.tales.story.agents.messages import AskOrchestrator
from goodfellow.tales.story.blueprint import Blueprint
from goodfellow.tales.story.wish import Wish
from goodfellow.weights.catalogue import Job
from goodfellow.wiring.models import Models
from goodfellow.wiring.tales.gate import safety_gate

if TYPE_CHECKING:
    from goodfellow.tales.story.library.search import Library

_LOCAL_STORY_S, _REMOTE_STORY_S = 60, 120
_LOCAL_AT_ONCE, _REMOTE_AT_ONCE = 2, 8


@asynccontextmanager
async def open_story_engine(
    settings: Settings, models: Models, *, wait_for_downloads: bool = False
) -> AsyncIterator[AgentEngine]:
    """Nothing is loaded until the first story is asked for."""
    shares_these_cores = settings.writes_locally and not settings.language_url
    async with AsyncExitStack() as held:
        yield AgentEngine(
            _EngineParts(settings, models, held, wait_for_downloads),
            story_s=settings.story_seconds or (_LOCAL_STORY_S if settings.writes_locally else _REMOTE_STORY_S),
            at_once=_LOCAL_AT_ONCE if shares_these_cores else _REMOTE_AT_ONCE,
            agents_are_remote=settings.orchestrator_url is not None,
        )


def still_to_fetch(models: Models, *, with_language: bool) -> list[str]:
    """The names of the models that a story needs, and that are not on the disk."""
    unused = {job.value for job in (Job.HEARING, Job.SPEAKING, *([] if with_language else [Job.LANGUAGE]))}
    return [status.name for status in models.statuses() if status.purpose not in unused and status.state != "ready"]


class _EngineParts:
    def __init__(self, settings: Settings, models: Models, held: AsyncExitStack, wait_for_downloads: bool) -> None:
        self._settings = settings
        self._models = models
        self._held = held
        self._wait_for_downloads = wait_for_downloads
        self._needs_local_model = settings.uses_local_model and not settings.orchestrator_url
        self._language = Once(models.language, held)
        self._gate = Once(partial(safety_gate, models), held)
        self._orchestrator = Once(self._load_orchestrator, held)
        self._library = Once(partial(asyncio.to_thread, _load_library), held)

    async def prepare(self) -> bool:
        on_disk = not still_to_fetch(self._models, with_language=self._needs_local_model)
        # The language model takes longest to load, and does so in a process of its own.
        if self._needs_local_model:
            self._language.begin()
        self._gate.begin()
        self._orchestrator.begin()
        if on_disk or not self._wait_for_downloads:
            return on_disk
        await self._gate.get()
        await self._models.embedder()
        if self._needs_local_model:
            await self._language.get()
        return True

    async def gate(self) -> Gate:
        return await self._gate.get()

    def rules(self) -> Gate:
        return RuleGate()

    async def orchestrator(self) -> AskOrchestrator:
        return await self._orchestrator.get()

    async def from_library(self, wish: Wish, *, by_meaning: bool) -> Blueprint:
        library = await self._library.get()
        return await library.nearest(wish, await self._models.embedder() if by_meaning else None)

    async def _load_orchestrator(self) -> AskOrchestrator:
        # ADK takes seconds to import, which must hold up neither the server's start nor a story being told.
        module = (
            "goodfellow.wiring.tales.remote_agents"
            if self._settings.orchestrator_url
            else "goodfellow.wiring.tales.agents"
        )
        await asyncio.to_thread(importlib.import_module, module)
        from goodfellow.tales.story.agents.orchestrator import ask_orchestrator

        if self._settings.orchestrator_url:
            from goodfellow.wiring.tales.remote_agents import remote_agent

            agent = await remote_agent("orchestrator", self._settings.orchestrator_url, self._settings, self._held)
            return partial(ask_orchestrator, agent)
        from goodfellow.wiring.tales.agents import AgentFactory

        workshop = AgentFactory(self._settings, self._models, self._held, self._language.get, self._gate.get)
        return partial(ask_orchestrator, workshop.whole_team())


def _load_library() -> "Library":
    from goodfellow.tales.story.library.search import Library

    return Library.load()
