"""A new chapter that the child wished for. It is written while the story goes on, and joins it between two steps."""

import asyncio
import random
from collections import deque
from dataclasses import dataclass, field

from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.live.activities.writers import Writers
from goodfellow.tales.live.plot.script import Script, stock_line
from goodfellow.tales.live.plot.steps import Care, Step, steps_of
from goodfellow.tales.live.plot.tale import Tale
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.moves.catalogue import Focus
from goodfellow.tales.story.engine import Drafted
from goodfellow.tales.story.wish import MAX_TOPIC_CHARS, StorySoFar

MAX_CHAPTERS = 2
# The present step, the last beat and the farewell.
_STEPS_NEAR_THE_END = 3
_MAX_GAMES_WHILE_WAITING = 2
_MAX_TOLD_CHARS = 1500


@dataclass
class Chapters:
    writers: Writers
    tale: Tale
    script: Script
    rules: HouseRules
    focus: Focus
    stage: Stage
    dice: random.Random
    _writing: asyncio.Task[Drafted] | None = field(default=None, init=False)
    _games: deque[Step] = field(default_factory=deque, init=False)

    def wish_for(self, topic: str, last_told: str) -> bool:
        """False if there is no room for another chapter."""
        if self._writing or self.tale.chapters >= MAX_CHAPTERS or len(self.tale.steps) < _STEPS_NEAR_THE_END:
            return False
        so_far = StorySoFar(hero=self.tale.hero, last_told=last_told[-_MAX_TOLD_CHARS:] or self.tale.title)
        wish = self.rules.wish(topic[:MAX_TOPIC_CHARS], self.focus, so_far)
        self._writing = self.stage.tasks.begin(self.writers.draft(wish))
        self._games = deque(
            self.script.challenge(self.script.stock.chapter_awaited, move, self.dice.choice(self.script.magic_words))
            for move in self.dice.sample(self.rules.moves(self.focus), _MAX_GAMES_WHILE_WAITING)
        )
        return True

    def give_up(self) -> None:
        if self._writing:
            self._writing.cancel()
        self._writing = None

    def steps_due(self) -> list[Step]:
        """What to play after the present step. The ending waits for a chapter, but only as long as a game."""
        stock = self.script.stock
        if not self._writing:
            return []
        if self._writing.done():
            drafted, self._writing = self._writing.result(), None
            if drafted.needs_grown_up:
                return [Care(answer=drafted.note or "")]
            self.tale.chapters += 1
            opening = stock.chapter_ready if drafted.source == "written" else stock.other_chapter
            return [stock_line(opening), *steps_of(drafted.blueprint), stock_line(stock.chapter_over)]
        if len(self.tale.steps) > _STEPS_NEAR_THE_END:
            return []
        if self._games:
            return [self._games.popleft()]
        self.give_up()
        return [stock_line(stock.no_chapter)]
