"""Making a story up together: the child answers a question, and the narrator tells what comes of it."""

import asyncio
import random
from dataclasses import dataclass, field
from functools import partial

from goodfellow.tales.live.activities.asking import Asking
from goodfellow.tales.live.ideas.finder import IdeaFinder
from goodfellow.tales.live.ideas.idea import Idea, idea_in
from goodfellow.tales.live.ideas.phrases import Wanted
from goodfellow.tales.live.narration.improviser import Improviser
from goodfellow.tales.live.narration.port import Prompt
from goodfellow.tales.live.plot.steps import Ask, Improvise, filled
from goodfellow.tales.live.plot.tale import Tale
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.talk.conversation import Conversation
from goodfellow.tales.text.sentences import split_sentences

_MAX_BRIDGES = 2


@dataclass
class Improvising:
    improviser: Improviser
    finder: IdeaFinder
    asking: Asking
    talk: Conversation
    tale: Tale
    stage: Stage
    dice: random.Random
    _finding: tuple[str, Wanted, asyncio.Task[Idea]] | None = field(default=None, init=False)

    async def ask(self, step: Ask) -> str:
        """Writes the answer into the steps that follow, and gives it as it was taken."""
        tale = self.tale
        then = next(iter(tale.steps[1:2]), None)
        if not isinstance(then, Improvise):
            tale.idea = await self.asking.for_idea(step)
            return tale.idea
        # The child would wait in silence for the first two of these, but not for the passage, which has an opening.
        self.improviser.warm_with(partial(self.finder.prepare, step.wanted))
        self.talk.expect_a_remark(after=split_sentences(step.text))
        before_the_idea = then.model_copy(update={"opening": then.opening.partition("$idea")[0].rstrip()})
        self.improviser.warm(_prompt(filled(before_the_idea, {step.slot: step.name}), None))
        tale.idea = await self.asking.for_idea(step, meanwhile=partial(self._begin_on, step, then))
        idea = await self._find(tale.idea, step.wanted)
        # Words that a child may say can still make a sentence that Puck may not.
        if not await self.talk.gate.clears(_taken_up(then, step, idea).opening):
            tale.idea = await self.asking.for_own_idea(step)
            idea = idea_in(tale.idea, step.wanted)
        slots = _slots(step, idea)
        tale.steps[1:] = [_taken_up(then, step, idea), *(filled(later, slots) for later in tale.steps[2:])]
        if step.slot == "hero":
            tale.title, tale.hero = step.title.replace("$hero", slots["hero"]), idea.remembered_as(slots["hero"])
        return tale.idea

    async def tell(self, step: Improvise) -> list[str]:
        """What was played of the story."""
        bridges = self.dice.sample(self.talk.stock.bridges, _MAX_BRIDGES)
        async with self.improviser.telling(_prompt(step, self.tale.idea), step.fallback, bridges=bridges) as lines:
            await self.talk.speak(lines)
        self.tale.idea = None
        return [sentence for sentence in lines.played if sentence not in bridges]

    def write_ahead(self, step: Improvise) -> None:
        self.improviser.write_ahead(_prompt(step, None), step.fallback)

    def _begin_on(self, question: Ask, then: Improvise, answer: str) -> None:
        """The child has paused, and may have finished."""

        def write_ahead(found: asyncio.Task[Idea]) -> None:
            if not found.cancelled():
                step = _taken_up(then, question, found.result())
                self.improviser.write_ahead(_prompt(step, answer), step.fallback)

        self._find(answer, question.wanted).add_done_callback(write_ahead)

    def _find(self, answer: str, wanted: Wanted) -> asyncio.Task[Idea]:
        """What was begun at a pause goes on if the child added nothing."""
        if self._finding and self._finding[:2] == (answer, wanted):
            return self._finding[2]
        if self._finding:
            self._finding[2].cancel()
        self.improviser.make_way()
        task = self.stage.tasks.begin(self.finder.find(answer, wanted, self.stage.timeouts.idea_s))
        self._finding = (answer, wanted, task)
        return task


def _prompt(step: Improvise, answer: str | None) -> Prompt:
    return Prompt(step.story, step.direction, answer, step.opening, step.opening_holds_answer)


def _slots(question: Ask, idea: Idea) -> dict[str, str]:
    if question.wanted != "someone":
        return {question.slot: idea.phrase}
    return {question.slot: idea.name or question.name, f"{question.slot}_kind": idea.phrase}


def _taken_up(step: Improvise, question: Ask, idea: Idea) -> Improvise:
    slots = _slots(question, idea)
    slots["idea"] = idea.introduced_as(slots[question.slot]) if question.wanted == "someone" else idea.phrase
    holds_answer = idea.is_whole and "$idea" in step.opening
    step = filled(step, slots)
    opening = f"{idea.echo} {step.opening}".strip()
    return step.model_copy(update={"opening": opening, "opening_holds_answer": holds_answer})
