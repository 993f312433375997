"""The director owns a story's state: which beat, what was heard, what was seen and what was earned."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field
from typing import assert_never

from goodfellow.core.errors import ModelError, StorageError
from goodfellow.tales.live import events
from goodfellow.tales.live.ears import Ears
from goodfellow.tales.live.energy import HeroicEnergy
from goodfellow.tales.live.eyes import Eyes, Sight
from goodfellow.tales.live.mouth import Mouth
from goodfellow.tales.live.narrator import Narrator, Passage
from goodfellow.tales.live.patience import Patience
from goodfellow.tales.live.script import Asides, Beat, Plot, Question
from goodfellow.tales.moves.catalogue import MOVES, MoveName
from goodfellow.tales.safety.gate import Gate

logger = logging.getLogger(__name__)


class _GrownUpNeededError(Exception):
    """The child told of harm, and the story must not go on as if they had not."""


@dataclass
class Director:
    plot: Plot
    asides: Asides
    narrator: Narrator
    gate: Gate
    mouth: Mouth
    ears: Ears
    eyes: Eyes
    energy: HeroicEnergy
    announce: events.Announce
    patience: Patience
    _so_far: list[Passage] = field(default_factory=list, init=False)
    _moves_seen: int = field(default=0, init=False)

    async def run(self) -> None:
        async with self._going_on_unsaved():
            await self.announce(events.EnergyChanged(energy=await self.energy.level()))
        try:
            await self.mouth.say(self.asides.greeting)
            for number, beat in enumerate(self.plot.beats):
                await self._play(beat, challenge_id=f"beat-{number}")
            await self.mouth.say(f"{self.plot.ending} {self.asides.farewell}")
            ended = events.StoryEnded(reason="finished")
        except _GrownUpNeededError:
            ended = events.StoryEnded(reason="needs_grown_up")
        await self.mouth.finish()
        await self.announce(ended)

    async def _play(self, beat: Beat, challenge_id: str) -> None:
        await self.mouth.say(beat.lead)
        async with self._narrator_preparing(beat):
            idea = await self._ask(beat.question) if beat.question else None
            if beat.move:
                await self._challenge(challenge_id, beat.move)
            told = await self._narrate(beat, idea)
        if not told:
            await self.mouth.say(beat.fallback)
        self._so_far.append(Passage(beat, idea, " ".join(told) or beat.fallback))

    async def _ask(self, question: Question) -> str:
        """The child's answer if it passes the gate, or after a second try, Puck's own idea."""
        for prompt in (question.text, question.nudge):
            await self.mouth.say(prompt)
            if not (words := await self._hear()):
                continue
            verdict = await self.gate.judge("child", words)
            if verdict.safe:
                await self.announce(events.ChildHeard(text=words))
                return words
            await self.mouth.say(verdict.answer)
            if verdict.needs_grown_up:
                raise _GrownUpNeededError
        await self.mouth.say(self.asides.own_idea)
        return question.own_idea

    async def _hear(self) -> str:
        await self.mouth.finish()
        await self.announce(events.ListeningBegan())
        utterance = await self.ears.listen()
        await self.announce(events.ThinkingBegan())
        return "" if utterance is None else await self.ears.words_in(utterance)

    async def _challenge(self, challenge_id: str, name: MoveName) -> None:
        move = MOVES[name]
        await self.mouth.say(move.ask)
        await self.mouth.finish()
        with self.eyes.watching(challenge_id, move.detector()) as watch:
            await self.announce(events.WatchingBegan(challenge_id=challenge_id, move=name, label=move.label))
            sight = await watch.wait(self.patience.move_s)
            if sight in (Sight.NO_MOVE, Sight.OUT_OF_VIEW):
                await self.mouth.say(move.hint if sight is Sight.NO_MOVE else self.asides.out_of_view)
                await self.mouth.finish()
                sight = await watch.wait(self.patience.move_s)
        await self.announce(events.ThinkingBegan())
        match sight:
            case Sight.MOVED:
                await self._reward(challenge_id, name)
                await self.mouth.say(move.praises[self._moves_seen % len(move.praises)])
                self._moves_seen += 1
            case Sight.NO_CAMERA:
                await self.mouth.say(self.asides.no_camera)
            case Sight.NO_MOVE | Sight.OUT_OF_VIEW:
                await self.mouth.say(self.asides.move_on)
            case _:
                assert_never(sight)

    async def _reward(self, challenge_id: str, move: MoveName) -> None:
        async with self._going_on_unsaved():
            if await self.energy.earn(challenge_id, move):
                await self.announce(events.EnergyChanged(energy=await self.energy.level()))

    async def _narrate(self, beat: Beat, idea: str | None) -> list[str]:
        """The narrator's sentences that were spoken: those before it failed, stalled or was stopped by the gate."""
        told: list[str] = []
        async with aclosing(self.narrator.tell(self._so_far, beat, idea)) as sentences:
            while True:
                try:
                    async with asyncio.timeout(self.patience.narrator_s):
                        sentence = await anext(sentences, None)
                except (ModelError, TimeoutError) as error:
                    logger.warning("The narrator gave up on a beat: %r", error)
                    return told
                if sentence is None or not await self.mouth.say(sentence):
                    return told
                told.append(sentence)

    @asynccontextmanager
    async def _narrator_preparing(self, beat: Beat) -> AsyncIterator[None]:
        preparing = asyncio.create_task(self.narrator.prepare(tuple(self._so_far), beat))
        try:
            yield
        finally:
            preparing.cancel()
            # Preparing only saves time. A model that cannot do it fails again in telling, where that is handled.
            await asyncio.gather(preparing, return_exceptions=True)

    @asynccontextmanager
    async def _going_on_unsaved(self) -> AsyncIterator[None]:
        try:
            yield
        except StorageError as error:
            await self.announce(events.TroubleMet(message=str(error)))
