"""Saving a child's hero, and the files that go with it."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, cast

from pydantic import BaseModel, ConfigDict

from goodfellow.core.errors import StorageError
from goodfellow.store.database import Store
from goodfellow.store.media.files import Kind
from goodfellow.tales.family.saved import read_saved
from goodfellow.tales.studio.hero import Hero, Theme
from goodfellow.tales.studio.ports import MediaFile


class SavedHero(BaseModel):
    """The files are named as in the store's media."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    hero: Hero
    from_photo: bool
    portrait: str
    views: tuple[str, ...]
    video: str | None = None
    theme: Theme | None = None
    tune: str | None = None

    @property
    def files(self) -> set[str]:
        return {name for name in (self.portrait, *self.views, self.video, self.tune) if name}


@dataclass(frozen=True)
class HeroStore:
    """Every method raises StorageError."""

    store: Store
    user_id: str

    async def puppet(self) -> Hero | None:
        saved = await self.load()
        return saved.hero if saved else None

    async def load(self) -> SavedHero | None:
        return await asyncio.to_thread(self._load)

    async def file(self, name: str) -> MediaFile | None:
        """None unless it is one of this hero's."""
        saved = await self.load()
        content = await asyncio.to_thread(self.store.media.read, name) if saved and name in saved.files else None
        return MediaFile(content, cast(Kind, name.rpartition(".")[2])) if content else None

    async def save(self, files: Sequence[MediaFile], naming: Callable[[tuple[str, ...]], SavedHero]) -> SavedHero:
        """Stores the works, then the hero that is made with their names, and deletes the files that it replaces."""
        return await asyncio.to_thread(self._save, files, naming)

    async def delete(self) -> None:
        await asyncio.to_thread(self._delete)

    def _save(self, files: Sequence[MediaFile], naming: Callable[[tuple[str, ...]], SavedHero]) -> SavedHero:
        old = self._load()
        names: list[str] = []
        try:
            names.extend(self.store.media.put(file.content, file.kind) for file in files)
            new = naming(tuple(names))
            # The child may have been deleted while the hero was being made.
            self.store.with_check(partial(self.store.children.hold, self.user_id)).heroes.save(
                self.user_id, new.model_dump_json()
            )
        except StorageError:
            self.store.discard_unsaved(*names)
            raise
        if old:
            self.store.media.delete(*old.files - new.files)
        return new

    def _delete(self) -> None:
        old = self._load()
        self.store.heroes.delete(self.user_id)
        if old:
            self.store.media.delete(*old.files)
            self.store.scrub()

    def _load(self) -> SavedHero | None:
        document = self.store.heroes.load(self.user_id)
        return read_saved(SavedHero, document, "A saved hero could not be read, so stories go on without it.")
