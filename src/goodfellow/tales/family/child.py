"""One child's handle on the store, and their rewards. Nothing is announced that was not saved."""

import asyncio
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict

from goodfellow.store.database import Store
from goodfellow.tales.family.arrangements import load_arrangements
from goodfellow.tales.family.badges import BADGES, Achievements
from goodfellow.tales.moves.catalogue import MoveName

ENERGY_PER_MOVE = 15
FULL_ENERGY = 100

_ACTIVE_MS, _QUESTIONS = "active_ms", "questions"


class ShelvedBadge(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    picture: str
    how: str
    earned: bool


class Shelf(BaseModel):
    model_config = ConfigDict(frozen=True)

    badges: tuple[ShelvedBadge, ...]
    active_minutes: float


@dataclass(frozen=True)
class Child:
    """Every method raises StorageError."""

    store: Store
    user_id: str

    async def energy(self, session_id: str) -> int:
        return min(FULL_ENERGY, await asyncio.to_thread(self.store.rewards.energy, self.user_id, session_id))

    async def record_movement(self, session_id: str, challenge_id: str, move: MoveName, *, verified: bool) -> bool:
        """Add Heroic Energy. False if this challenge has been paid for already."""
        return await asyncio.to_thread(
            self.store.rewards.earn, self.user_id, session_id, challenge_id, move, ENERGY_PER_MOVE, verified=verified
        )

    async def record_activity(self, active_s: float) -> None:
        await asyncio.to_thread(self._record_activity, round(1000 * active_s))

    async def record_question(self) -> None:
        await asyncio.to_thread(self.store.rewards.add_to_tally, self.user_id, _QUESTIONS, 1)

    async def award_badges(self) -> list[ShelvedBadge]:
        """Award every badge whose rule is now met, and give those that are new."""
        return await asyncio.to_thread(self._award_badges)

    async def deserves(self, badge_key: str) -> bool:
        return BADGES[badge_key].rule(await asyncio.to_thread(self._achievements))

    async def shelf(self) -> Shelf:
        earned = await asyncio.to_thread(self.store.rewards.badges, self.user_id)
        achievements = await asyncio.to_thread(self._achievements)
        badges = tuple(_shelved(key, earned=key in earned) for key in BADGES)
        return Shelf(badges=badges, active_minutes=round(achievements.active_s / 60, 1))

    def _record_activity(self, active_ms: int) -> None:
        self.store.rewards.add_to_tally(self.user_id, _ACTIVE_MS, active_ms)
        self.store.days.add(self.user_id, load_arrangements(self.store.preferences).today(), active_ms=active_ms)

    def _award_badges(self) -> list[ShelvedBadge]:
        achievements = self._achievements()
        due = (key for key, badge in BADGES.items() if badge.rule(achievements))
        return [_shelved(key, earned=True) for key in due if self.store.rewards.award(self.user_id, key)]

    def _achievements(self) -> Achievements:
        tallies = self.store.rewards.tallies(self.user_id)
        return Achievements(
            moves=self.store.rewards.verified_moves(self.user_id),
            stories=self.store.stories.count_finished(self.user_id),
            questions=tallies.get(_QUESTIONS, 0),
            active_s=tallies.get(_ACTIVE_MS, 0) // 1000,
        )


def _shelved(key: str, *, earned: bool) -> ShelvedBadge:
    badge = BADGES[key]
    return ShelvedBadge(name=badge.name, picture=badge.picture, how=badge.how, earned=earned)
