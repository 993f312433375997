"""Saving a story after each step, and finding it again."""

import asyncio
from dataclasses import dataclass, field
from datetime import UTC, datetime
from uuid import uuid4

from goodfellow.core.errors import InputError, StorageError
from goodfellow.store.tales.stories import Stories
from goodfellow.tales.family.privacy.retention import UNFINISHED_KEPT_FOR
from goodfellow.tales.family.saved import read_saved
from goodfellow.tales.live.plot.tale import Tale

OPENED_ELSEWHERE = "This story has been opened somewhere else."
_UNREADABLE = "A saved story could not be read, and is passed over."


@dataclass
class Bookmark:
    """Every method raises StorageError."""

    stories: Stories
    user_id: str
    session_id: str
    _holder: str = field(default_factory=lambda: uuid4().hex)
    _is_claimed: bool = field(default=False, init=False)
    _is_read: bool = field(default=False, init=False)

    async def find(self) -> Tale | None:
        """Takes the story over from any other server that is telling it. On a full disk, `keep` does that later."""
        try:
            await asyncio.to_thread(
                self.stories.forget_unfinished, saved_before=datetime.now(UTC) - UNFINISHED_KEPT_FOR
            )
            document = await self._claim()
        except StorageError:
            document = await self._load()
        self._is_read = True
        return read_saved(Tale, document, _UNREADABLE)

    async def last_finished(self) -> Tale | None:
        return read_saved(Tale, await asyncio.to_thread(self.stories.last_finished, self.user_id), _UNREADABLE)

    async def keep(self, tale: Tale) -> None:
        """Of a finished story, only the title, the hero and the arc are kept."""
        if not self._is_read and await self._load():
            raise StorageError("The saved story could not be read at first, so this one is not saved over it.")
        self._is_read = True
        if not self._is_claimed:
            await self._claim()
        kept = tale if tale.steps else Tale(title=tale.title, hero=tale.hero, arc=tale.arc)
        story = (self.user_id, self.session_id, kept.model_dump_json())
        if not await asyncio.to_thread(self.stories.save, *story, finished=not tale.steps, holder=self._holder):
            raise InputError(OPENED_ELSEWHERE)

    async def _load(self) -> str | None:
        return await asyncio.to_thread(self.stories.load, self.user_id, self.session_id)

    async def _claim(self) -> str | None:
        document = await asyncio.to_thread(self.stories.claim, self.user_id, self.session_id, self._holder)
        self._is_claimed = True
        return document
