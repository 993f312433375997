"""A household's children, and whether one of them may have a story now."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import TypeVar

from goodfellow.core.errors import InputError
from goodfellow.store.database import Store
from goodfellow.store.tales.children import NO_SUCH_CHILD
from goodfellow.store.tales.days import Day
from goodfellow.tales.family.arrangements import Arrangements, load_arrangements, save_arrangements
from goodfellow.tales.family.child import Child
from goodfellow.tales.family.privacy import consent, retention
from goodfellow.tales.family.profile import Profile, SavedProfile
from goodfellow.tales.family.saved import read_saved

T = TypeVar("T")

MAX_CHILDREN = 12
ENDING_S = 180
"""For how long a story may run past the daily limit, to reach its ending."""
OUT_OF_TIME = "That is all the story time for today."


class NoSuchChildError(InputError):
    pass


@dataclass(frozen=True)
class Standing:
    """A child's profile, and how much of today's time they have used."""

    profile: Profile
    played_today_s: float

    @property
    def left_s(self) -> float:
        """Below zero once the daily limit has been passed."""
        limit = self.profile.daily_minutes
        return 60 * limit - self.played_today_s if limit else float("inf")

    @property
    def may_finish(self) -> bool:
        """Whether a story that was begun may still go on to its ending."""
        return self.left_s > -ENDING_S


class Family:
    """One household. Every method raises StorageError, and one that names a child raises NoSuchChildError."""

    def __init__(self, store: Store, now: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self.store = store
        self._now = now
        self.changed = asyncio.Event()
        """Set, and replaced, when a grown-up changes something through this server."""

    def child(self, user_id: str) -> Child:
        """Nothing can be saved through it once the child has been deleted, by any server."""
        return Child(self.store.with_check(partial(self.store.children.hold, user_id)), user_id)

    async def profiles(self) -> dict[str, Profile]:
        return await asyncio.to_thread(self._profiles)

    async def profile(self, user_id: str) -> Profile:
        return await asyncio.to_thread(self._profile, user_id)

    async def add(self, profile: Profile) -> str:
        await self._check_name(profile, was=None)
        user_id, document = secrets.token_hex(8), SavedProfile(profile=profile).model_dump_json()
        if not await asyncio.to_thread(self.store.children.add, user_id, document, most=MAX_CHILDREN):
            raise InputError(f"A household can have at most {MAX_CHILDREN} children.")
        return user_id

    async def change(self, user_id: str, profile: Profile) -> None:
        await self._check_name(profile, was=await self.profile(user_id))
        if not await self._changing(
            self.store.children.change, user_id, SavedProfile(profile=profile).model_dump_json()
        ):
            raise NoSuchChildError(NO_SUCH_CHILD)

    async def delete(self, user_id: str) -> None:
        await self._changing(retention.erase_children, self.store, [user_id])

    async def delete_everything(self) -> None:
        await self._changing(retention.erase_household, self.store)

    async def consented_at(self) -> datetime | None:
        return await asyncio.to_thread(consent.consented_at, self.store.preferences)

    async def consent(self, accepted_terms_id: str) -> None:
        await asyncio.to_thread(consent.give_consent, self.store.preferences, accepted_terms_id)

    async def withdraw_consent(self) -> None:
        await self._changing(self.store.preferences.delete, consent.CONSENT_KEY)

    async def arrangements(self) -> Arrangements:
        return await asyncio.to_thread(load_arrangements, self.store.preferences)

    async def arrange(self, arrangements: Arrangements) -> None:
        """Whatever is now too old goes at once."""
        await self._changing(save_arrangements, self.store.preferences, arrangements)
        if await asyncio.to_thread(retention.forget_what_is_old, self.store, self._now()):
            await asyncio.to_thread(self.store.scrub)

    async def week(self, user_id: str) -> dict[date, Day]:
        """Seven days, the last of them today."""

        def week() -> dict[date, Day]:
            first = self._today() - timedelta(days=6)
            kept = self.store.days.since(user_id, first)
            return {(day := first + timedelta(days=later)): kept.get(day, Day()) for later in range(7)}

        return await asyncio.to_thread(week)

    async def standings(self) -> dict[str, Standing]:
        return await asyncio.to_thread(lambda: {key: self._standing(key, one) for key, one in self._profiles().items()})

    async def allowed(self, user_id: str) -> Standing:
        """Raises InputError unless a grown-up has agreed to Puck's hearing and seeing the child."""
        return await asyncio.to_thread(self._allowed, user_id)

    async def admit(self, user_id: str, session_id: str) -> Standing:
        """Raises InputError unless this story may be told. When time is up, one that was begun may still end."""
        standing = await self.allowed(user_id)
        if standing.left_s <= 0 and (
            not standing.may_finish or not await asyncio.to_thread(self.store.stories.load, user_id, session_id)
        ):
            raise InputError(OUT_OF_TIME)
        return standing

    async def count_play(self, user_id: str, played_s: float) -> None:
        await asyncio.to_thread(lambda: self.store.days.add(user_id, self._today(), played_ms=round(1000 * played_s)))

    async def _check_name(self, profile: Profile, *, was: Profile | None) -> None:
        """A name that stays is not asked about again, so that it never stands in the way of another change."""
        if not was or was.spoken != profile.spoken:
            await profile.check()
        name = profile.nickname.casefold()
        is_new = not was or was.nickname.casefold() != name
        if is_new and any(other.nickname.casefold() == name for other in (await self.profiles()).values()):
            raise InputError("Another child has that nickname: choose one that tells them apart.")

    async def _changing(self, change: Callable[..., T], *arguments: object) -> T:
        try:
            return await asyncio.to_thread(change, *arguments)
        finally:
            changed, self.changed = self.changed, asyncio.Event()
            changed.set()

    def _allowed(self, user_id: str) -> Standing:
        if not consent.consented_at(self.store.preferences):
            raise InputError(consent.NO_CONSENT)
        return self._standing(user_id, self._profile(user_id))

    def _standing(self, user_id: str, profile: Profile) -> Standing:
        today = self._today()
        return Standing(profile, self.store.days.since(user_id, today).get(today, Day()).played_ms / 1000)

    def _today(self) -> date:
        return load_arrangements(self.store.preferences).day_of(self._now())

    def _profile(self, user_id: str) -> Profile:
        if not (profile := self._profiles().get(user_id)):
            raise NoSuchChildError(NO_SUCH_CHILD)
        return profile

    def _profiles(self) -> dict[str, Profile]:
        unreadable = "A child's profile could not be read, so they have no stories until one is added."
        return {
            user_id: saved.profile
            for user_id, document in self.store.children.all().items()
            if (saved := read_saved(SavedProfile, document, unreadable))
        }
