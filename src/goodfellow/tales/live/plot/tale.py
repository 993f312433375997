"""How far a story has got. It is saved after every step, and is all that a story needs to resume."""

import asyncio
import logging
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal
from uuid import uuid4

from pydantic import BaseModel, ConfigDict, ValidationError

from goodfellow.core.errors import InputError, StorageError
from goodfellow.store.tales.stories import Stories
from goodfellow.tales.family.privacy.retention import UNFINISHED_KEPT_FOR
from goodfellow.tales.live.narrator import Passage
from goodfellow.tales.live.plot.steps import Step

Mode = Literal["live", "agent"]

OPENED_ELSEWHERE = "This story has been opened somewhere else."

logger = logging.getLogger(__name__)


class Tale(BaseModel):
    model_config = ConfigDict(extra="forbid")

    steps: list[Step] = []
    """What is still to be played, the present step first."""
    drafted: bool = False
    """Whether the steps come from a blueprint."""
    title: str = ""
    hero: str = ""
    arc: str = ""
    """Which one an improvised story follows."""
    scene: str = ""
    idea: str | None = None
    """The child's last answer, until a step has used it."""
    passages: list[Passage] = []
    """What the narrator has been asked, and what was really played of its answers."""
    chapters: int = 0
    in_book: int | None = None
    """How many passages its book held when this was saved. Without it, nothing is cut from the book."""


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
        return _read(document)

    async def last_finished(self) -> Tale | None:
        return _read(await asyncio.to_thread(self.stories.last_finished, self.user_id))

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


def _read(document: str | None) -> Tale | None:
    try:
        return Tale.model_validate_json(document) if document else None
    except ValidationError:
        logger.warning("A saved story could not be read, and is passed over.")
        return None
