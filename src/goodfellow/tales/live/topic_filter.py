"""Keeping banned topics out of what a step shows. A grown-up may ban one after the story was made and judged."""

from collections.abc import Sequence
from dataclasses import dataclass

from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.live.plot.script import Script
from goodfellow.tales.live.plot.steps import Ask, Challenge, Choose, Improvise, Step, Tell
from goodfellow.tales.live.plot.tale import Tale
from goodfellow.tales.live.talk.gatekeeper import GateDownError, Gatekeeper
from goodfellow.tales.text.sentences import split_sentences


@dataclass(frozen=True)
class TopicFilter:
    gate: Gatekeeper
    rules: HouseRules
    script: Script

    async def of_the_picture(self, tale: Tale) -> None:
        if await self._is_banned(tale.scene):
            tale.scene = ""
        if await self._is_banned(tale.hero):
            tale.hero = ""

    async def of(self, step: Step) -> Step:
        if await self._is_banned(step.scene or ""):
            step = step.model_copy(update={"scene": None})
        match step:
            case Choose():
                return await self._of_a_choice(step)
            case Challenge():
                return await self._of_a_challenge(step)
            case Ask():
                return await self._of_a_question(step)
            case Improvise():
                written = ("story", "opening", "fallback")
                return step.model_copy(update={part: await self._of_words(getattr(step, part)) for part in written})
        return step

    async def spares(self, arc: Sequence[Step]) -> bool:
        """Whether nothing need be left out of an arc's own words."""
        for step in arc:
            if isinstance(step, Ask | Improvise) and await self.of(step) != step:
                return False
        return True

    async def _of_a_question(self, step: Ask) -> Ask:
        nudge = self.script.topic.nudge if await self._is_banned(step.nudge) else step.nudge
        text = await self._of_words(step.text)
        if text != step.text and not text.endswith(("?", nudge)):
            text = f"{text} {nudge}".strip()
        return step.model_copy(update={"text": text, "nudge": nudge})

    async def _of_a_choice(self, step: Choose) -> Step:
        options = tuple([option for option in step.options if not await self._is_banned(option.label)])
        if len(options) > 1:
            return step.model_copy(update={"options": options})
        told = [sentence for sentence in split_sentences(step.text) if not sentence.endswith("?")]
        return Tell(scene=step.scene, text=" ".join([*told, *(option.outcome for option in options)]))

    async def _of_a_challenge(self, step: Challenge) -> Challenge:
        text, word = step.text, step.magic_word
        if await self._is_banned(word):
            word = next(iter([other for other in self.script.magic_words if not await self._is_banned(other)]), word)
            text = " ".join([*split_sentences(text)[:-1], self.script.stock.ask_word.format(word=word)])
        return step.model_copy(update={"text": await self._of_words(text) if step.own else text, "magic_word": word})

    async def _of_words(self, text: str) -> str:
        """Puck's own words do not meet the gate as they are spoken."""
        return " ".join([sentence for sentence in split_sentences(text) if not await self._is_banned(sentence)])

    async def _is_banned(self, text: str) -> bool:
        try:
            return bool(self.rules.banned_topics) and not await self.gate.clears(text, sounding_out=True)
        except GateDownError:
            return False
