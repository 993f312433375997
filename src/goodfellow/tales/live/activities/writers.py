"""Getting a story or a chapter that is fit to tell: from the engine, or failing that, from the library."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass

from goodfellow.core.errors import GoodfellowError, ModelError
from goodfellow.tales.live import events
from goodfellow.tales.live.plot.script import StockLines
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.talk.gatekeeper import GateDownError, Gatekeeper
from goodfellow.tales.live.tasks import deadline
from goodfellow.tales.story.blueprint import Blueprint
from goodfellow.tales.story.engine import AgentName, Drafted, Progress, StoryEngine
from goodfellow.tales.story.wish import Wish
from goodfellow.tales.text.sentences import split_sentences

FromLibrary = Callable[[Wish], Awaitable[Blueprint]]


@dataclass(frozen=True)
class Writers:
    engine: StoryEngine
    library: FromLibrary
    gate: Gatekeeper
    stock: StockLines
    stage: Stage

    async def draft(self, wish: Wish, on_report: Callable[[AgentName], None] = lambda _agent: None) -> Drafted:
        """What the story shows outside its sentences has passed the gate. Those are judged as they are spoken."""
        try:
            if await self.gate.works():
                too_slow = ModelError("The story engine took too long, so the library gave the story.")
                async with deadline(self.stage.timeouts.engine_s, too_slow):
                    drafted = await self._from_engine(wish, on_report)
                if drafted.needs_grown_up or await self._fit_to_show(drafted.blueprint):
                    return drafted
        except GoodfellowError as error:
            await self.stage.report(error)
        return await self.from_library(wish)

    async def from_library(self, wish: Wish) -> Drafted:
        return Drafted(blueprint=await self.library(wish), source="library", note=self.stock.from_the_library)

    async def _from_engine(self, wish: Wish, on_report: Callable[[AgentName], None]) -> Drafted:
        async with aclosing(self.engine.draft(wish)) as messages:
            async for message in messages:
                if isinstance(message, Drafted):
                    return message
                await self._show(message)
                on_report(message.agent)
        raise ModelError("The story engine stopped without a story, so the library gave one.")

    async def _show(self, progress: Progress) -> None:
        said = " ".join(await self.gate.cleared(progress.said)) or self.stock.withheld
        await self.stage.announce(events.AgentReported(agent=progress.agent, said=said, seconds=progress.seconds))

    async def _fit_to_show(self, blueprint: Blueprint) -> bool:
        shown = [blueprint.title, blueprint.hero]
        for beat in blueprint.beats:
            shown += filter(None, (beat.scene, beat.magic_word, *(option.label for option in beat.options)))
        with suppress(GateDownError):
            return all([await self.gate.cleared(text) == split_sentences(text) for text in shown])
        return False
