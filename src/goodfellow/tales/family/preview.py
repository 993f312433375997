"""A story that a grown-up has had drafted for one child. Once approved, it is the next one that they are told."""

import asyncio
from contextlib import aclosing
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict

from goodfellow.core.errors import InputError, ModelError
from goodfellow.tales.family.child import Child
from goodfellow.tales.family.saved import read_saved
from goodfellow.tales.story.blueprint import Blueprint
from goodfellow.tales.story.engine import Drafted, StoryEngine
from goodfellow.tales.story.wish import Wish

_DRAFTING_TIMEOUT_S = 630


class Preview(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)

    format: Literal[1] = 1
    blueprint: Blueprint
    source: Literal["written", "library"]
    approved: bool = False


@dataclass(frozen=True)
class Previews:
    """One child's previewed story, of which there is at most one. Every method raises StorageError."""

    child: Child

    async def load(self) -> Preview | None:
        document = await asyncio.to_thread(self.child.store.previews.load, self.child.user_id)
        return read_saved(Preview, document, "A previewed story could not be read, and is passed over.")

    async def draft(self, engine: StoryEngine, wish: Wish) -> Preview:
        drafted = await _drafted(engine, wish)
        if drafted.needs_grown_up:
            raise InputError("The safety gate stopped that topic: choose another.")
        # A new row, so that its keeping time begins now.
        await self.forget()
        return await self._save(Preview(blueprint=drafted.blueprint, source=drafted.source))

    async def approve(self) -> Preview:
        if not (preview := await self.load()):
            raise InputError("There is no story to approve: have one drafted first.")
        return await self._save(preview.model_copy(update={"approved": True}))

    async def forget(self) -> None:
        await asyncio.to_thread(self.child.store.previews.delete, self.child.user_id)

    async def _save(self, preview: Preview) -> Preview:
        await asyncio.to_thread(self.child.store.previews.save, self.child.user_id, preview.model_dump_json())
        return preview


async def _drafted(engine: StoryEngine, wish: Wish) -> Drafted:
    try:
        async with asyncio.timeout(_DRAFTING_TIMEOUT_S), aclosing(engine.draft(wish)) as messages:
            async for message in messages:
                if isinstance(message, Drafted):
                    return message
    except TimeoutError:
        raise ModelError("The story engine took too long: is this computer busy?") from None
    raise ModelError("The story engine stopped without a story: try again.")
