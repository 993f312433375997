"""Gemini in the three parts that the local models play: narrator, voice and hearing.

It fills their ports, so the director, the gate and the turn-taking cannot tell the two apart. The local models are
its fallback: after its first failure, or as soon as a grown-up takes back their choice, they have the story.
"""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from typing import LiteralString, TypeVar, get_args

from goodfellow.core.errors import GoodfellowError, ModelError
from goodfellow.core.telemetry import span
from goodfellow.tales.family.badges import BADGES
from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.live.events import Event, FramesWanted, PauseChanged
from goodfellow.tales.live.gemini.narration import UNCHECKED, Narration, Voiced
from goodfellow.tales.live.gemini.port import GeminiAccess, LiveSession, Tool
from goodfellow.tales.live.gemini.prompts import Prompts
from goodfellow.tales.live.gemini.read_aloud import ReadAloud
from goodfellow.tales.live.narration.port import Narrator, Passage, Prompt
from goodfellow.tales.live.narrator_requests import NarratorRequests
from goodfellow.tales.live.senses.eyes import Eyes
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.supply import Supply
from goodfellow.tales.live.talk.gatekeeper import Gatekeeper
from goodfellow.tales.moves.catalogue import MoveName
from goodfellow.tales.text.sentences import split_sentences
from goodfellow.voice.expecting import Heard, Listener
from goodfellow.voice.ports import Audio, Samples, Speaker

T = TypeVar("T")

FRAME_EVERY_S = 1

_MAX_KEPT_SENTENCES = 16


@dataclass(frozen=True)
class PuckModels:
    narrator: Narrator
    speaker: Supply[Speaker]
    listener: Supply[Listener]


@dataclass(frozen=True)
class _Sessions:
    narration: Narration
    read_aloud: ReadAloud


class GeminiPuck:
    def __init__(self, gemini: GeminiAccess, local: PuckModels, gate: Gatekeeper, eyes: Eyes, stage: Stage) -> None:
        self._gemini = gemini
        self._local = local
        self._gate = gate
        self._eyes = eyes
        self._stage = stage
        self._sessions: _Sessions | None = None
        self._to_close: tuple[LiveSession, ...] = ()
        self._lately: deque[Voiced] = deque(maxlen=_MAX_KEPT_SENTENCES)
        self._paused = False
        self.models = PuckModels(self, self._itself, self._itself)

    async def connect(self, rules: HouseRules, requests: NarratorRequests) -> None:
        try:
            open_session, prompts = await self._gemini.opener(), Prompts(rules)
            if not await self._gate.works():
                raise ModelError(UNCHECKED)
        except ModelError as error:
            await self._hand_over(error)
            return
        self._to_close = telling, reading = (
            open_session(prompts.narrator, _tools(requests, prompts)),
            open_session(prompts.reader, ()),
        )
        narration = Narration(telling, prompts, self._gate, self._eyes)
        self._sessions = _Sessions(narration, ReadAloud(reading, self._gate))
        await self._try(lambda _sessions: asyncio.gather(telling.open(), reading.open()))
        if self._sessions:
            await self._stage.announce(FramesWanted(wanted=True))
            self._stage.tasks.begin(self._show_the_room())

    async def aclose(self) -> None:
        self._sessions = None
        await asyncio.gather(*(session.aclose() for session in self._to_close))

    def note_played(self, sentence: str) -> None:
        """What a turn asked for is done only once the child has heard some of it."""
        if self._sessions:
            self._sessions.narration.note_played(sentence)
        if voiced := self._voiced(sentence):
            while voiced.deeds:
                voiced.deeds.pop(0)()

    def note_event(self, event: Event) -> None:
        """What is said and done in a pause is no part of the story, so it stays on this computer."""
        if isinstance(event, PauseChanged):
            self._paused = event.reason is not None

    async def check(self) -> None:
        if not self._sessions:
            await self._local.narrator.check()

    async def prepare(self, so_far: Sequence[Passage], prompt: Prompt) -> None:
        if not self._sessions:
            await self._local.narrator.prepare(so_far, prompt)
        elif prompt.direction:
            self._sessions.narration.await_an_idea(so_far)

    async def tell(self, so_far: Sequence[Passage], prompt: Prompt) -> AsyncGenerator[str, None]:
        for sentence in (opening := split_sentences(prompt.opening)):
            yield sentence
        told = await self._try(lambda sessions: _traced("model.language", sessions.narration.tell(so_far, prompt)))
        if told is None:
            async with aclosing(self._local.narrator.tell(so_far, prompt)) as sentences:
                async for sentence in sentences:
                    if sentence not in opening:
                        yield sentence
            return
        self._lately.extend(told)
        for voiced in told:
            yield voiced.sentence

    async def speak(self, text: str, *, pace: float = 1) -> Audio:
        if voiced := self._voiced(text):
            return voiced.audio
        audio = await self._try(lambda sessions: _traced("model.speech", sessions.read_aloud.read(text)))
        return audio or await (await self._local.speaker()).speak(text, pace=pace)

    async def hear(self, samples: Samples, answers: Sequence[str] = (), commands: Sequence[str] = ()) -> Heard:
        def transcribe(sessions: _Sessions) -> Awaitable[str]:
            return _traced("model.hearing", sessions.narration.hear(samples, awaits_an_answer=bool(answers)))

        if not self._paused and (words := await self._try(transcribe)):
            return Heard(words, words)
        return await (await self._local.listener()).hear(samples, answers, commands)

    async def transcribe(self, samples: Samples, *, language: str | None = None) -> str:
        return (await self.hear(samples)).text

    async def _itself(self) -> "GeminiPuck":
        return self

    def _voiced(self, sentence: str) -> Voiced | None:
        return next((voiced for voiced in reversed(self._lately) if voiced.sentence == sentence), None)

    async def _show_the_room(self) -> None:
        while self._sessions:
            await self._eyes.next_glimpse()
            if not self._paused:
                await self._try(lambda sessions: sessions.narration.look())
            await asyncio.sleep(FRAME_EVERY_S)

    async def _try(self, work: Callable[[_Sessions], Awaitable[T]]) -> T | None:
        """None if a local model must do it. Nothing goes to Google but through here."""
        try:
            if self._sessions and not await self._gemini.is_chosen():
                raise ModelError("it is no longer the chosen narrator.")
            return await work(self._sessions) if self._sessions else None
        except GoodfellowError as error:
            if self._sessions:
                self._sessions = None
                # Whoever asked may be cancelled at any moment, and this must still be done.
                await asyncio.shield(self._stage.tasks.begin(self._hand_over(error)))
            return None

    async def _hand_over(self, cause: GoodfellowError) -> None:
        await self.aclose()
        await self._stage.announce(FramesWanted(wanted=False))
        await self._stage.report(ModelError(f"This computer is telling the story in place of Gemini Live: {cause}"))


async def _traced(name: LiteralString, work: Awaitable[T]) -> T:
    with span(name, model="gemini-live"):
        return await work


def _tools(requests: NarratorRequests, prompts: Prompts) -> list[Tool]:
    return [
        Tool(name, prompts.tools[name], argument, options, rule)
        for name, argument, options, rule in (
            ("draw_story_scene", "scene", (), requests.picture),
            ("start_challenge", "move", requests.moves, requests.challenge),
            ("recordMovement", "move", get_args(MoveName), requests.energy),
            ("awardBadge", "badge", tuple(BADGES), requests.badge),
        )
    ]
