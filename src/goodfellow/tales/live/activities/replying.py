"""What Puck says to a child who breaks in with a question, a remark or a wish."""

import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from goodfellow.tales.live.activities.chapters import Chapters
from goodfellow.tales.live.activities.rewarding import Rewarding
from goodfellow.tales.live.narration.improviser import Improviser
from goodfellow.tales.live.narration.port import Prompt
from goodfellow.tales.live.plot.script import StockLines
from goodfellow.tales.live.plot.steps import Ritual
from goodfellow.tales.live.plot.tale import Tale
from goodfellow.tales.live.senses.lines import Lines
from goodfellow.tales.live.talk.intents import is_question, is_wish
from goodfellow.tales.text.sentences import split_sentences


@dataclass(frozen=True)
class Replying:
    improviser: Improviser
    chapters: Chapters
    rewarding: Rewarding
    tale: Tale
    stock: StockLines
    dice: random.Random

    def get_ready(self, last_told: str) -> None:
        """The child may be about to ask something, so the narrator reads what it may be about."""
        if not self._is_drafting:
            self.improviser.warm(self._prompt(None, last_told), openers=self.stock.wondering)

    @asynccontextmanager
    async def __call__(self, remark: str, last_told: str) -> AsyncIterator[Lines]:
        if is_question(remark):
            await self.rewarding.note_question()
        if written := self._written_reply(remark, last_told):
            yield Lines(split_sentences(written))
            return
        prompt = self._prompt(remark, last_told)
        opener = self.dice.choice(self.stock.wondering)
        async with self.improviser.telling(
            prompt, self.stock.no_reply, opener=opener, closer=self.stock.turn_back
        ) as lines:
            yield lines

    def _prompt(self, remark: str | None, last_told: str) -> Prompt:
        # The narrator has read none of a drafted story, and reading it all would take longer than a child will wait.
        hero = f"The hero is {self.tale.hero}. " if self.tale.drafted and not self.tale.passages else ""
        known = " ".join(passage.told for passage in self.tale.passages[-1:])
        # Shown a question of Puck's own, the model would answer that.
        unread = " ".join(one for one in split_sentences(last_told) if one not in known and not one.endswith("?"))
        return Prompt(story=hero + unread, direction=None, child_said=remark)

    @property
    def _is_drafting(self) -> bool:
        """The narrator would have to share its model with the agents."""
        return any(isinstance(step, Ritual) and step.kind in ("draft", "wake") for step in self.tale.steps)

    def _written_reply(self, remark: str, last_told: str) -> str | None:
        if self._is_drafting:
            return self.stock.still_drafting
        if self.tale.drafted and is_wish(remark):
            return self.stock.chapter_begun if self.chapters.wish_for(remark, last_told) else self.stock.no_chapter
        return None
