"""The hero that a child has made, and the files that go with it."""

import asyncio
import logging
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from goodfellow.store.database import Store
from goodfellow.tales.studio.hero import Hero, Theme

_log = logging.getLogger(__name__)


class KeptHero(BaseModel):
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
class HeroKeeper:
    """Every method raises StorageError."""

    store: Store
    user_id: str

    async def puppet(self) -> Hero | None:
        kept = await self.load()
        return kept.hero if kept else None

    async def load(self) -> KeptHero | None:
        return await asyncio.to_thread(self._load)

    def _load(self) -> KeptHero | None:
        document = self.store.heroes.load(self.user_id)
        try:
            return KeptHero.model_validate_json(document) if document else None
        except ValidationError:
            _log.warning("A saved hero could not be read, so stories go on without it.")
            return None
