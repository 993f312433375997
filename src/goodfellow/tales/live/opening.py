"""How a story begins: afresh, or where it was left."""

import random
from dataclasses import dataclass

from goodfellow.core.errors import ModelError
from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.family.preview import Previews
from goodfellow.tales.family.profile import Nickname
from goodfellow.tales.live.narration.port import Narrator
from goodfellow.tales.live.plot.bookmark import Bookmark
from goodfellow.tales.live.plot.script import Script, stock_line
from goodfellow.tales.live.plot.steps import Ritual, Step, steps_of
from goodfellow.tales.live.plot.tale import Mode, Tale
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.talk.gatekeeper import GateDownError, Gatekeeper
from goodfellow.tales.live.topic_filter import TopicFilter
from goodfellow.tales.moves.catalogue import Focus


@dataclass(frozen=True)
class StoryRequest:
    """What the page asked for, under the rules of the child's profile."""

    mode: Mode
    focus: Focus
    rules: HouseRules
    sample_rate_hz: int
    name: Nickname | None = None


@dataclass(frozen=True)
class Opening:
    request: StoryRequest
    script: Script
    narrator: Narrator
    gate: Gatekeeper
    topic_filter: TopicFilter
    bookmark: Bookmark
    previews: Previews
    stage: Stage
    dice: random.Random

    async def tale(self) -> tuple[Tale, str]:
        """The story, and the words that Puck begins with."""
        stock, last = self.script.stock, Tale()
        greeting = stock.bedtime_greeting if self.request.rules.bedtime else stock.greeting
        async with self.stage.going_on_unsaved():
            if saved := await self.bookmark.find():
                return saved, stock.welcome_back if saved.steps else ""
            if approved := await self._approved_tale():
                return approved, greeting
            last = await self.bookmark.last_finished() or last
        tale = await self._new_tale(last)
        if last.hero and await self._may_say(recollection := stock.recollection.format(hero=last.hero)):
            tale.steps = [stock_line(recollection), *(_offering(last.hero, step) for step in tale.steps)]
        return tale, greeting

    async def _approved_tale(self) -> Tale | None:
        preview = await self.previews.load()
        # Without the gate it would give way to a library story, and be lost.
        if not (preview and preview.approved and await self.gate.works()):
            return None
        script, blueprint = self.script, preview.blueprint
        farewell = script.farewell(bedtime=self.request.rules.bedtime)
        tale = Tale(
            steps=[stock_line(script.stock.picked_for_you), Ritual(kind="warm_up"), *steps_of(blueprint), farewell],
            drafted=True,
            title=blueprint.title,
            hero=blueprint.hero,
            scene=blueprint.beats[0].scene or script.first_scene,
        )
        await self.bookmark.keep(tale)
        await self.previews.forget()
        return tale

    async def _new_tale(self, last: Tale) -> Tale:
        script, rules = self.script, self.request.rules
        if self.request.mode != "live" or not await self._can_improvise():
            return Tale(steps=[script.topic, Ritual(kind="draft")], scene=script.first_scene)
        moves = rules.moves(self.request.focus)
        tales = [
            Tale(steps=script.improvised(arc, moves, self.dice), scene=script.first_scene, arc=arc)
            for arc in script.arcs_to_try(self.dice, bedtime=rules.bedtime, last=last.arc)
        ]
        for tale in tales:
            if await self.topic_filter.spares(tale.steps):
                return tale
        return tales[0]

    async def _can_improvise(self) -> bool:
        try:
            await self.narrator.check()
        except ModelError as error:
            await self.stage.report(error)
            return False
        return await self.gate.works()

    async def _may_say(self, sentence: str) -> bool:
        try:
            return await self.gate.allows(sentence, sounding_out=True)
        except GateDownError:
            return False


def _offering(hero: str, step: Step) -> Step:
    """The last story's hero, in place of one suggestion for this story's."""
    if step.kind != "ask" or step.slot != "hero":
        return step
    others = [one for one in step.suggestions if one.casefold() != hero.casefold()]
    return step.model_copy(update={"suggestions": (hero[0].upper() + hero[1:], *others[: len(step.suggestions) - 1])})
