"""Questions and choices. A child who does not answer is prompted once, and then Puck decides."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from goodfellow.tales.live import events
from goodfellow.tales.live.plot.choice_icons import pictured
from goodfellow.tales.live.plot.script import StockLines
from goodfellow.tales.live.plot.steps import Ask
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.talk.conversation import Conversation
from goodfellow.tales.live.talk.gatekeeper import GateDownError
from goodfellow.tales.live.talk.understanding import Answer, Expecting, Miss
from goodfellow.tales.text.sentences import split_sentences

_MAX_ASKINGS = 6


@dataclass
class Asking:
    talk: Conversation
    stock: StockLines
    stage: Stage
    dice: random.Random
    _has_said_it_cannot_hear: bool = field(default=False, init=False)

    async def for_idea(self, step: Ask, *, meanwhile: Callable[[str], None] | None = None) -> str:
        """The child's idea if it passed the gate, or else one of the suggestions."""
        expecting = Expecting(await self._suggestions(step), any_idea=True, meanwhile=meanwhile)
        answer = await self._answer(split_sentences(step.text), expecting, again=step.text, nudge=step.nudge)
        return answer or await self.for_own_idea(step)

    async def for_own_idea(self, step: Ask) -> str:
        suggestions = await self._suggestions(step)
        idea = self.dice.choice(suggestions or (self.stock.plain_idea,))
        await self.talk.say(self.stock.own_idea.format(idea=idea) if suggestions else self.stock.own_choice)
        return idea

    async def for_choice(self, sentences: list[str], labels: tuple[str, ...]) -> str | None:
        """None if the child does not choose. The sentences and labels must have passed the gate."""
        again = self.stock.choose_again.format(options=", or ".join(labels))
        return await self._answer(sentences, Expecting(labels, one_of=True), again=again, nudge=again)

    async def _answer(self, sentences: list[str], expecting: Expecting, *, again: str, nudge: str) -> str | None:
        offer = events.ChoicesOffered(choices=pictured(expecting.answers))
        reply: Answer | Miss | None = await self.talk.ask(sentences, offer, expecting)
        if not (reply or self.talk.ears.working or self._has_said_it_cannot_hear):
            self._has_said_it_cannot_hear = True
            reply = await self.talk.say(self.stock.cannot_hear, expecting)
        nudged = False
        for _ in range(_MAX_ASKINGS):
            if not reply:
                await self.stage.announce(events.ListeningBegan())
                reply = await self.talk.hear(expecting, self.stage.timeouts.silence_s)
            if reply is Miss.SIDETRACKED:
                reply = await self.talk.say(again, expecting)
            elif isinstance(reply, Miss) and not nudged:
                nudged, nudge = True, nudge if self.talk.ears.working else self.stock.cannot_hear
                reply = await self.talk.say(
                    f"{self.stock.unclear} {nudge}" if reply is Miss.UNCLEAR else nudge, expecting
                )
            else:
                break
        await self.stage.announce(events.ThinkingBegan())
        return reply.given[0] if isinstance(reply, Answer) else None

    async def _suggestions(self, step: Ask) -> tuple[str, ...]:
        return tuple([one for one in step.suggestions if await self._is_not_banned(one)])

    async def _is_not_banned(self, suggestion: str) -> bool:
        try:
            return await self.talk.gate.allows(suggestion, sounding_out=True)
        except GateDownError:
            return True
