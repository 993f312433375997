"""Stop-and-Watch: the story waits for a move, and helps a child who is stuck."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.live import events
from goodfellow.tales.live.activities.attempt import Attempt
from goodfellow.tales.live.activities.rewarding import Rewarding
from goodfellow.tales.live.plot.script import StockLines
from goodfellow.tales.live.plot.steps import Challenge
from goodfellow.tales.live.senses.eyes import Eyes
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.talk.conversation import NOTHING, QUESTION_SENTENCES, Conversation
from goodfellow.tales.moves.catalogue import MOVES, MoveName
from goodfellow.tales.moves.view import VIEW_ADVICE
from goodfellow.tales.moves.watch import MoveWatch, RoomCheck
from goodfellow.tales.text.sentences import split_sentences


@dataclass(frozen=True)
class Moving:
    talk: Conversation
    eyes: Eyes
    rewarding: Rewarding
    rules: HouseRules
    stock: StockLines
    stage: Stage
    dice: random.Random

    async def challenge(self, step: Challenge, sentences: list[str]) -> list[str]:
        """The sentences and the magic word must have passed the gate. Gives the sentences as they were told."""
        move = step.move
        # A grown-up may have changed the rules since the story was made.
        if move not in self.rules.moves("solar"):
            move = self.dice.choice(self.rules.moves("solar"))
            sentences = [*sentences[:-QUESTION_SENTENCES], *self._asking_for(move, step.magic_word)]
        attempt = self._attempt(move, step.magic_word)
        praise = await self._try(attempt, step.challenge_id, sentences, with_hint=True)
        if not praise:
            easier = self._attempt(_easier_than(attempt.watch), step.magic_word)
            easier.word_said = attempt.word_said
            asking = [self.stock.easier, *self._asking_for(easier.move, step.magic_word)]
            attempt, praise = easier, await self._try(easier, f"{step.challenge_id}-easier", asking, with_hint=False)
        if praise:
            await self.rewarding.pay(step.challenge_id, attempt.move, verified=attempt.watch.done)
        await self.talk.say(praise or self.stock.move_on, firmly=True)
        await self.rewarding.note_activity(self.eyes.take_active_s())
        await self.rewarding.award_badges(self.talk)
        return sentences

    async def warm_up(self) -> None:
        """Check that there is room to move. The story goes on whatever is found."""
        if not self.eyes.has_camera:
            return
        check = RoomCheck(self.rules.ways)
        async with self._watching("warm-up", check):
            await self.talk.say(self.stock.warm_up)
            await self._look_until(lambda: check.done or check.needs_advice)
            if not check.done and self.eyes.frames and (advice := VIEW_ADVICE.get(check.view)):
                await self.talk.say(advice)
                await self._look_until(lambda: check.done)
        if check.done:
            await self.talk.say(self.stock.warmed_up)

    async def _try(self, attempt: Attempt, challenge_id: str, sentences: list[str], *, with_hint: bool) -> str | None:
        """The praise that the try has earned, if any."""
        move = MOVES[attempt.move]
        praise = self.dice.choice(move.praises)
        self.talk.mouth.voice.rehearse(
            *self.stock.counting[: move.repetitions - 1],
            *split_sentences(praise if self.eyes.has_camera else self.stock.unseen_praise),
            self.stock.ask_word_now.format(word=attempt.magic_word),
        )
        shown = events.MoveShown(
            move=attempt.move,
            label=move.label,
            demonstration=move.demonstration,
            repetitions=move.repetitions,
            magic_word=attempt.magic_word,
        )
        attempt.take(await self.talk.ask(sentences, shown, attempt.expecting))
        async with self._watching(challenge_id, attempt.watch):
            if not await attempt.wait_for_move() and with_hint:
                await attempt.give_hint()
                await attempt.wait_for_move()
            if not attempt.moved:
                return None
            await attempt.wait_for_word()
        return praise if attempt.watch.done else self.stock.unseen_praise

    async def _look_until(self, enough: Callable[[], bool]) -> None:
        clock = asyncio.get_running_loop().time
        ends_at = clock() + self.stage.timeouts.room_s
        while not enough() and self.eyes.has_camera and clock() < ends_at:
            await self.talk.hear(NOTHING, ends_at - clock(), until=[self.eyes.news()])

    @asynccontextmanager
    async def _watching(self, challenge_id: str, watch: MoveWatch | RoomCheck) -> AsyncIterator[None]:
        with self.eyes.watching(challenge_id, watch):
            await self.stage.announce(events.WatchingBegan(challenge_id=challenge_id))
            yield
        await self.stage.announce(events.ThinkingBegan())

    def _attempt(self, move: MoveName, magic_word: str) -> Attempt:
        watch = MoveWatch(move, self.rules.ways)
        return Attempt(move, magic_word, watch, self.talk, self.eyes, self.stock, self.stage)

    def _asking_for(self, move: MoveName, magic_word: str) -> list[str]:
        return [MOVES[move].ask, self.stock.ask_word.format(word=magic_word)]


def _easier_than(watch: MoveWatch) -> MoveName:
    """In a room too small to show a child's legs, another move of the legs would be no easier."""
    easier = MOVES[watch.name].easier
    while watch.view == "too_close" and MOVES[easier].takes != "sitting":
        easier = MOVES[easier].easier
    return easier
