"""The narrator's words on their way to the child: written ahead, judged, and remembered as far as they were played."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import ExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass
from functools import partial

from goodfellow.core.errors import ModelError
from goodfellow.tales.live.narration.port import Narrator, Passage, Prompt
from goodfellow.tales.live.plot.tale import Tale
from goodfellow.tales.live.senses.lines import Lines
from goodfellow.tales.live.senses.voice import Voice
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.talk.gatekeeper import Gatekeeper
from goodfellow.tales.live.tasks import deadline
from goodfellow.tales.text.sentences import split_sentences

# A prompt that has been cut must be read afresh, so it is cut seldom and by a lot. The opening names the hero.
_MAX_PASSAGES, _OPENING_KEPT, _LATEST_KEPT = 24, 2, 6
_TOO_SLOW = "The language model took too long, so Puck used written words: is this computer busy?"


@dataclass(frozen=True)
class _Writing:
    prompt: Prompt
    lines: Lines
    task: asyncio.Task[None]


class Improviser:
    def __init__(self, narrator: Narrator, gate: Gatekeeper, voice: Voice, tale: Tale, stage: Stage) -> None:
        self._narrator = narrator
        self._gate = gate
        self._voice = voice
        self._tale = tale
        self._stage = stage
        self._ahead: _Writing | None = None
        self._warming: list[asyncio.Task[None]] = []
        self._warming_turn = asyncio.Lock()

    def warm(self, prompt: Prompt, *, openers: Sequence[str] = ()) -> None:
        """For a prompt that still lacks the child's words."""
        self._voice.rehearse(*openers)
        self.warm_with(partial(self._narrator.prepare, tuple(self._tale.passages), prompt))

    def warm_with(self, prepare: Callable[[], Awaitable[None]]) -> None:
        """One at a time, so that those which are given up never reach the model."""

        async def in_turn() -> None:
            async with self._warming_turn:
                await prepare()

        self._warming = [*(task for task in self._warming if not task.done()), self._stage.tasks.begin(in_turn())]

    def make_way(self) -> None:
        """The child is waiting for the model, so whatever it was doing ahead of time is given up."""
        self._stop_warming()
        self._give_up_ahead()

    def write_ahead(self, prompt: Prompt, fallback: str) -> None:
        if self._ahead and self._ahead.prompt == prompt:
            return
        self._give_up_ahead()
        self._ahead = self._begin(prompt, fallback, opening=(), closing=())

    @asynccontextmanager
    async def telling(
        self, prompt: Prompt, fallback: str, *, opener: str = "", closer: str = "", bridges: Sequence[str] = ()
    ) -> AsyncIterator[Lines]:
        """The opener fills the wait for the narrator's first sentence, and the bridges fill any later one."""
        opening, closing = split_sentences(opener), split_sentences(closer)
        if self._ahead and self._ahead.prompt == prompt:
            writing, self._ahead, opening, closing = self._ahead, None, [], []
        else:
            # What was begun on half an answer is of no use now. What follows a move still is, after a remark.
            if prompt.direction or (self._ahead and self._ahead.prompt.child_said):
                self._give_up_ahead()
            writing = self._begin(prompt, fallback, opening, closing)
        bridging = self._stage.tasks.begin(self._bridge(writing, bridges, fallback))
        try:
            yield writing.lines
        finally:
            writing.task.cancel()
            bridging.cancel()
            if told := [one for one in writing.lines.played[len(opening) :] if one not in (*closing, *bridges)]:
                self._remember(Passage(prompt, " ".join(told)))

    async def _bridge(self, writing: _Writing, bridges: Sequence[str], fallback: str) -> None:
        """Puck does not fall silent in mid-story. A narrator that outlasts the bridges gives way to written words."""
        if not bridges:
            return
        lines, pause_s = writing.lines, self._stage.timeouts.pause_in_telling_s
        self._voice.rehearse(*bridges)
        for bridge in bridges:
            await lines.run_dry(pause_s)
            # Once the narrator has said something, the passage can end there.
            if writing.task.done() or not (lines.played[-1] in bridges or lines.played[-1] in writing.prompt.opening):
                break
            lines.add(bridge)
        else:
            await self._voice.prepare(split_sentences(fallback)[0])
            await lines.run_dry(pause_s)
            if not writing.task.done() and lines.played[-1] in bridges:
                await self._stage.report(ModelError(_TOO_SLOW))
        writing.task.cancel()

    def _stop_warming(self) -> None:
        while self._warming:
            self._warming.pop().cancel()

    def _give_up_ahead(self) -> None:
        if self._ahead:
            self._ahead.task.cancel()
        self._ahead = None

    def _begin(self, prompt: Prompt, fallback: str, opening: Sequence[str], closing: Sequence[str]) -> _Writing:
        self._stop_warming()
        lines = Lines(opening, whole=False)
        return _Writing(prompt, lines, self._stage.tasks.begin(self._write(prompt, lines, fallback, closing)))

    async def _write(self, prompt: Prompt, lines: Lines, fallback: str, closing: Sequence[str]) -> None:
        unsaid = split_sentences(fallback)
        before, is_first = prompt.child_said or prompt.story, True
        hurry = ExitStack()
        hurry.enter_context(self._voice.awaiting_words())
        try:
            async with aclosing(self._narrator.tell(tuple(self._tale.passages), prompt)) as sentences:
                while True:
                    async with deadline(self._stage.timeouts.narrator_s, ModelError(_TOO_SLOW)):
                        sentence = await anext(sentences, None)
                    # What follows a stopped sentence builds on it.
                    if sentence is None or not await self._gate.allows(sentence, before=before):
                        break
                    lines.add(sentence)
                    # The child is waiting for this one, so the narrator must not take the cores from the voice.
                    if is_first:
                        await self._voice.prepare(sentence)
                    before, is_first = sentence, False
                    if sentence not in prompt.opening:
                        unsaid = []
                        hurry.close()
        except ModelError as error:
            await self._stage.report(error)
        finally:
            hurry.close()
            for sentence in (*unsaid, *closing):
                lines.add(sentence)
            lines.end()

    def _remember(self, passage: Passage) -> None:
        passages = self._tale.passages
        passages.append(passage)
        if len(passages) > _MAX_PASSAGES:
            del passages[_OPENING_KEPT:-_LATEST_KEPT]
