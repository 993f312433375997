"""The StoryEngine that asks the agents. If they fail or are late, it answers from the library."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from goodfellow.core import telemetry
from goodfellow.core.errors import GoodfellowError, ModelError
from goodfellow.tales.safety.gate import Gate, Verdict
from goodfellow.tales.story.agents.messages import AskOrchestrator, OrchestratorRequest
from goodfellow.tales.story.blueprint import Blueprint
from goodfellow.tales.story.checks import is_safe, objections
from goodfellow.tales.story.engine import Drafted, Progress
from goodfellow.tales.story.wish import Wish

MAX_PROGRESS_MESSAGES = 40

_GETTING_READY = "My story friends are still getting ready, so here is one of my favorites."
_BUSY = "My story friends are very busy just now, so here is one of my favorites."
_NOT_THIS_TIME = "That story would not come out right this time, so here is one of my favorites."
_ANY_TOPIC = "a happy adventure"
_WITHHELD = "I am working on it."
# Of the time for a story, these shares are for writing it, and for writing and checking it.
_WRITING_SHARE, _WORKING_SHARE = 52 / 60, 57 / 60
_BRIEF_WAIT_S = 3

logger = logging.getLogger(__name__)


class EngineParts(Protocol):
    """What the engine works with. All but the library may raise GoodfellowError."""

    async def prepare(self) -> bool:
        """Begin to load whatever a story needs. False if some of it is still to be downloaded."""

    async def gate(self) -> Gate: ...

    def rules(self) -> Gate:
        """A gate that needs no model. It clears nothing, but may still notice a child who needs help."""

    async def orchestrator(self) -> AskOrchestrator: ...

    async def from_library(self, wish: Wish, *, by_meaning: bool) -> Blueprint: ...


class _NotBegunError(Exception):
    """Nothing has broken, but this story will not be written."""

    def __init__(self, note: str) -> None:
        super().__init__(note)
        self.note = note


@dataclass
class _Request:
    wish: Wish
    messages: asyncio.Queue[Progress | None]
    verdict: Verdict | None = None
    """On the topic, once the gate has judged it."""


class AgentEngine:
    def __init__(self, parts: EngineParts, *, story_s: float, at_once: int, agents_are_remote: bool) -> None:
        self._parts = parts
        self._story_s = story_s
        self._slots = asyncio.Semaphore(at_once)
        self._agents_are_remote = agents_are_remote
        self._writing: set[asyncio.Task[Blueprint]] = set()

    def stop_writing(self) -> None:
        """Whoever is waiting gets a library story now."""
        for writing in self._writing:
            writing.cancel()

    async def draft(self, wish: Wish) -> AsyncGenerator[Progress | Drafted, None]:
        request = _Request(wish, asyncio.Queue(MAX_PROGRESS_MESSAGES + 1))
        # In a task of its own, the work keeps to its deadline however slowly this is read.
        work = asyncio.create_task(self._answer(request))
        work.add_done_callback(lambda _: request.messages.put_nowait(None))
        try:
            while message := await request.messages.get():
                yield message
            yield work.result()
        finally:
            work.cancel()
            await asyncio.wait([work])

    async def _answer(self, request: _Request) -> Drafted:
        with telemetry.span("story.draft"):
            drafted = await self._write_or_fall_back(request)
            telemetry.note(outcome=drafted.source)
            return drafted

    async def _write_or_fall_back(self, request: _Request) -> Drafted:
        writing = asyncio.create_task(self._write(request))
        self._writing.add(writing)
        writing.add_done_callback(self._writing.discard)
        note = _NOT_THIS_TIME
        try:
            return Drafted(blueprint=await writing, source="written")
        except _NotBegunError as reason:
            note = reason.note
        except asyncio.CancelledError:
            if (answering := asyncio.current_task()) and answering.cancelling():
                raise
        except TimeoutError:
            logger.warning("No story was ready within %g seconds, so the library gave one.", self._story_s)
        except GoodfellowError as error:
            logger.warning("The library gave the story. %s", error)
        except Exception:
            logger.exception("The story engine broke, so the library gave the story.")
        return await self._fall_back(request, note)

    async def _write(self, request: _Request) -> Blueprint:
        if not await self._parts.prepare():
            with suppress(TimeoutError, GoodfellowError):
                async with asyncio.timeout(_BRIEF_WAIT_S):
                    await self._judge_topic(request)
            raise _NotBegunError(_GETTING_READY)
        written_by = time.monotonic() + self._story_s * _WRITING_SHARE
        async with asyncio.timeout(self._story_s * _WORKING_SHARE):
            gate = await self._judge_topic(request)
            if not (request.verdict and request.verdict.safe):
                raise _NotBegunError(_NOT_THIS_TIME)
            if self._slots.locked():
                raise _NotBegunError(_BUSY)
            async with self._slots:
                return await self._ask_agents(request, gate, written_by)

    async def _judge_topic(self, request: _Request) -> Gate:
        gate = await (await self._parts.gate()).banning(request.wish.banned_topics)
        request.verdict = await gate.judge("child", request.wish.topic)
        return gate

    async def _ask_agents(self, request: _Request, gate: Gate, written_by: float) -> Blueprint:
        async def report(progress: Progress) -> None:
            if not await is_safe(progress.said, gate):
                progress = progress.model_copy(update={"said": _WITHHELD})
            if request.messages.qsize() < MAX_PROGRESS_MESSAGES:
                request.messages.put_nowait(progress)

        ask = await self._parts.orchestrator()
        outcome = await ask(
            OrchestratorRequest(wish=request.wish, budget_s=max(written_by - time.monotonic(), 0)), report
        )
        if not outcome.blueprint:
            raise ModelError(outcome.why_not or "The Orchestrator sent no story.")
        if self._agents_are_remote and (found := await objections(outcome.blueprint, request.wish, gate)):
            raise ModelError(f"The Orchestrator's story was turned down. {' '.join(found)}")
        return outcome.blueprint

    async def _fall_back(self, request: _Request, note: str) -> Drafted:
        wish = request.wish
        verdict = request.verdict or await self._parts.rules().judge("child", wish.topic)
        if not verdict.safe:
            wish = wish.model_copy(update={"topic": _ANY_TOPIC})
        blueprint = None
        if request.verdict and verdict.safe:
            with suppress(TimeoutError, GoodfellowError):
                async with asyncio.timeout(_BRIEF_WAIT_S):
                    blueprint = await self._parts.from_library(wish, by_meaning=True)
        return Drafted(
            blueprint=blueprint or await self._parts.from_library(wish, by_meaning=False),
            source="library",
            note=verdict.answer or note,
            needs_grown_up=verdict.needs_grown_up,
        )
