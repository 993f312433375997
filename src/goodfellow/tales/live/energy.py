"""One story's Heroic Energy. It is whatever the store holds, so nothing is announced that was not saved."""

import asyncio
from dataclasses import dataclass

from goodfellow.store.rewards import Rewards
from goodfellow.tales.moves.catalogue import MoveName

ENERGY_PER_MOVE = 15
FULL_ENERGY = 100


@dataclass(frozen=True)
class HeroicEnergy:
    rewards: Rewards
    user_id: str
    session_id: str

    async def level(self) -> int:
        return min(FULL_ENERGY, await asyncio.to_thread(self.rewards.energy, self.user_id, self.session_id))

    async def earn(self, challenge_id: str, move: MoveName) -> bool:
        """False if this challenge has been paid for already."""
        return await asyncio.to_thread(
            self.rewards.earn, self.user_id, self.session_id, challenge_id, move, ENERGY_PER_MOVE
        )
