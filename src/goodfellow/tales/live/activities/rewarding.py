"""Rewards are saved first, and then shown. A store that fails costs the reward, and never the story."""

from dataclasses import dataclass

from goodfellow.tales.family.child import Child
from goodfellow.tales.live import events
from goodfellow.tales.live.plot.script import StockLines
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.talk.conversation import Conversation
from goodfellow.tales.moves.catalogue import MoveName


@dataclass(frozen=True)
class Rewarding:
    child: Child
    session_id: str
    stock: StockLines
    stage: Stage

    async def show_energy(self, *, earned: bool = False) -> None:
        async with self.stage.going_on_unsaved():
            energy = await self.child.energy(self.session_id)
            await self.stage.announce(events.EnergyChanged(energy=energy, earned=earned))

    async def pay(self, challenge_id: str, move: MoveName, *, verified: bool) -> None:
        async with self.stage.going_on_unsaved():
            if await self.child.record_movement(self.session_id, challenge_id, move, verified=verified):
                await self.show_energy(earned=True)

    async def note_activity(self, active_s: float) -> None:
        if active_s:
            async with self.stage.going_on_unsaved():
                await self.child.record_activity(active_s)

    async def note_question(self) -> None:
        async with self.stage.going_on_unsaved():
            await self.child.record_question()

    async def award_badges(self, talk: Conversation) -> None:
        async with self.stage.going_on_unsaved():
            for badge in await self.child.award_badges():
                await self.stage.announce(events.BadgeAwarded(badge=badge))
                await talk.say(self.stock.badge.format(badge=badge.name), firmly=True)
