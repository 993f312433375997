"""The Character Workshop's steps. Each has something made, and saves it with the child's hero."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakValueDictionary

from goodfellow.core.concurrency_limit import ConcurrencyLimit
from goodfellow.core.errors import GoodfellowError, InputError
from goodfellow.store.database import Store
from goodfellow.tales.family.heroes.store import HeroStore, SavedHero
from goodfellow.tales.studio.hero import Hero, Theme
from goodfellow.tales.studio.ports import Animator, MediaFile, Portraitist, Puppeteer, ThemeComposer

MAX_JOBS = 3
MAX_SKETCHES = 32
DEADLINE_S = 240


@dataclass(frozen=True)
class Makers:
    puppeteer: Puppeteer
    portraitist: Portraitist
    animator: Animator
    composer: ThemeComposer


class StepResult(NamedTuple):
    saved: SavedHero
    note: str | None = None


class WorkshopQueues:
    """The work that is running or waiting, for all households together."""

    def __init__(self) -> None:
        self.jobs = _Queue(MAX_JOBS, "workshop steps are being done")
        self.sketches = _Queue(MAX_SKETCHES, "sketches are waiting to be drawn")


class Workshop:
    """A step that fails leaves the hero as it was."""

    def __init__(self, store: Store, makers: Callable[[], Awaitable[Makers]], queues: WorkshopQueues) -> None:
        self._store = store
        self._makers = makers
        self._queues = queues

    def hero_store(self, user_id: str) -> HeroStore:
        return HeroStore(self._store, user_id)

    def is_working_for(self, user_id: str) -> bool:
        return self._queues.jobs.has_work(self._key(user_id))

    async def build(self, user_id: str, hero: Hero) -> StepResult:
        async with self._turn(user_id):
            return await self._make_new(user_id, hero, None)

    async def paint_from(self, user_id: str, hero: Hero, upload: Callable[[], Awaitable[bytes]]) -> StepResult:
        """The upload is read only when its turn comes, so that few are ever in memory."""
        async with self._turn(user_id):
            return await self._make_new(user_id, *await (await self._makers()).puppeteer.study(hero, await upload()))

    async def change_puppet(self, user_id: str, hero: Hero) -> StepResult:
        """A portrait that was painted from a photo stays, since the photo is gone."""
        async with self._turn(user_id):
            saved = await self._existing(user_id)
            if hero == saved.hero:
                return StepResult(saved)
            if hero.style != saved.hero.style:
                raise InputError(f"This hero's style is {saved.hero.style}: for another style, make a new hero.")
            if not saved.from_photo:
                return await self._make_new(user_id, hero, None)
            views = await (await self._makers()).puppeteer.turn(hero)
            return StepResult(
                await self.hero_store(user_id).save(
                    views, lambda names: saved.model_copy(update={"hero": hero, "views": names, "video": None})
                )
            )

    async def animate(self, user_id: str) -> StepResult:
        async with self._turn(user_id):
            saved = await self._existing(user_id)
            video = await (await self._makers()).animator.animate(saved.hero, await self._portrait(user_id, saved))
            updated = await self.hero_store(user_id).save(
                [video], lambda names: saved.model_copy(update={"video": names[0]})
            )
            return StepResult(updated, video.note)

    async def compose(self, user_id: str, theme: Theme) -> StepResult:
        async with self._turn(user_id):
            saved, composer = await self._existing(user_id), (await self._makers()).composer
            tune = await composer.compose_theme(saved.hero, theme, await self._portrait(user_id, saved))
            updated = await self.hero_store(user_id).save(
                [tune], lambda names: saved.model_copy(update={"theme": theme, "tune": names[0]})
            )
            return StepResult(updated, tune.note)

    async def delete(self, user_id: str) -> None:
        # It waits for work in hand, which would otherwise bring the hero back.
        async with self._turn(user_id):
            await self.hero_store(user_id).delete()

    async def sketch(self, hero: Hero, *, hair_only: bool) -> MediaFile:
        async with self._queues.sketches.turn("anyone"):
            return await (await self._makers()).puppeteer.sketch(hero, hair_only=hair_only)

    def _turn(self, user_id: str) -> AbstractAsyncContextManager[None]:
        return self._queues.jobs.turn(self._key(user_id))

    def _key(self, user_id: str) -> str:
        return f"{self._store.owner_id}/{user_id}"

    async def _make_new(self, user_id: str, hero: Hero, photo: bytes | None) -> StepResult:
        makers = await self._makers()
        portrait = await makers.portraitist.portray(hero, photo)
        saved = await self.hero_store(user_id).save(
            [portrait, *await makers.puppeteer.turn(hero)],
            lambda names: SavedHero(hero=hero, from_photo=photo is not None, portrait=names[0], views=names[1:]),
        )
        return StepResult(saved, portrait.note)

    async def _existing(self, user_id: str) -> SavedHero:
        if not (saved := await self.hero_store(user_id).load()):
            raise InputError("There is no hero yet: make one first.")
        return saved

    async def _portrait(self, user_id: str, saved: SavedHero) -> MediaFile:
        if not (portrait := await self.hero_store(user_id).file(saved.portrait)):
            raise InputError("The hero's portrait is missing: make the hero again.")
        return portrait


class _Queue:
    """Jobs with the same key take turns. One more than `most` raises BusyError."""

    def __init__(self, most: int, too_many: str) -> None:
        self._limit = ConcurrencyLimit(most, too_many, at_once=most)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def has_work(self, key: str) -> bool:
        return bool((lock := self._locks.get(key)) and lock.locked())

    @asynccontextmanager
    async def turn(self, key: str) -> AsyncIterator[None]:
        lock = self._locks.setdefault(key, asyncio.Lock())
        try:
            async with self._limit, asyncio.timeout(DEADLINE_S), lock:
                yield
        except TimeoutError:
            raise GoodfellowError("The workshop took too long: is this computer busy?") from None
