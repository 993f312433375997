"""One try at one move: Puck falls silent, watches and counts, and listens for the magic word."""

import asyncio
from dataclasses import dataclass, field

from goodfellow.tales.live import events
from goodfellow.tales.live.plot.script import StockLines
from goodfellow.tales.live.senses.eyes import Eyes
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.talk.conversation import Conversation
from goodfellow.tales.live.talk.understanding import Answer, Expecting, Miss
from goodfellow.tales.moves.catalogue import MOVES, MoveName
from goodfellow.tales.moves.view import VIEW_ADVICE
from goodfellow.tales.moves.watch import MoveWatch

_MAX_REMINDERS = 3


@dataclass
class Attempt:
    move: MoveName
    magic_word: str
    watch: MoveWatch
    talk: Conversation
    eyes: Eyes
    stock: StockLines
    stage: Stage
    word_said: bool = False
    _done_said: bool = field(default=False, init=False)
    _no_frames_came: bool = field(default=False, init=False)
    _told_of_blindness: bool = field(default=False, init=False)
    _advised: bool = field(default=False, init=False)
    _shown: events.TryChanged | None = field(default=None, init=False)

    @property
    def moved(self) -> bool:
        return self.watch.done or self._done_said

    @property
    def expecting(self) -> Expecting:
        return Expecting((self.magic_word, *(self.stock.done if self._blind else ())))

    @property
    def _blind(self) -> bool:
        return not self.eyes.has_camera or (self._no_frames_came and not self.eyes.frames)

    def take(self, reply: Answer | Miss | None) -> None:
        if isinstance(reply, Answer):
            self.word_said |= self.magic_word in reply.given
            self._done_said |= any(answer in self.stock.done for answer in reply.given)

    async def wait_for_move(self) -> bool:
        clock = asyncio.get_running_loop().time
        ends_at, reminders_left = clock() + self.stage.timeouts.move_s, _MAX_REMINDERS
        while True:
            news = self.eyes.news()
            await self._show()
            if self.moved:
                return True
            if self._blind and not self._told_of_blindness:
                self._told_of_blindness = True
                await self._say(self.stock.ask_done)
                ends_at = clock() + self.stage.timeouts.move_s
                continue
            if self.watch.needs_advice and not (self._advised or self._blind):
                self._advised = True
                await self._say(VIEW_ADVICE[self.watch.view])
                ends_at = clock() + self.stage.timeouts.move_s
                continue
            reply = await self.talk.hear(self.expecting, ends_at - clock(), until=[news])
            self.take(reply)
            if reply is Miss.SIDETRACKED and reminders_left and not self.moved:
                reminders_left -= 1
                await self._say(MOVES[self.move].ask)
                ends_at = clock() + self.stage.timeouts.move_s
            elif clock() >= ends_at and not (self.moved or news.done()):
                if self._blind or self.eyes.frames:
                    return False
                self._no_frames_came = True

    async def give_hint(self) -> None:
        if self._blind:
            await self._say(f"{MOVES[self.move].hint} {self.stock.ask_done}")
        else:
            await self._say(VIEW_ADVICE.get(self.watch.view) or MOVES[self.move].hint)

    async def wait_for_word(self) -> None:
        """A child who has moved is not failed for a word that was missed or misheard: Puck says it with them."""
        if not self.word_said and self.talk.ears.busy:
            self.take(await self.talk.hear(self.expecting, 0))
        if not self.word_said and self.talk.ears.working:
            self.take(await self.talk.say(self.stock.ask_word_now.format(word=self.magic_word), self.expecting))
            if not self.word_said:
                self.take(await self.talk.hear(self.expecting, self.stage.timeouts.magic_word_s))
        if not self.word_said:
            await self.talk.say(self.stock.word_together.format(word=self.magic_word), self.expecting, firmly=True)

    async def _say(self, text: str) -> None:
        """Puck breaks off for a child who begins to get it right."""
        self.take(await self.talk.say(text, self.expecting, until=[self.eyes.news()]))

    async def _show(self) -> None:
        count = min(self.watch.count, MOVES[self.move].repetitions)
        now = events.TryChanged(count=count, moved=self.moved, word_said=self.word_said, takes_done=self._blind)
        if now == self._shown:
            return
        counted = self._shown.count if self._shown else 0
        self._shown = now
        await self.stage.announce(now)
        # The last repetition is answered by the praise.
        if counted < count <= len(self.stock.counting) and not self.moved:
            await self.talk.mouth.chirp(self.stock.counting[count - 1])
