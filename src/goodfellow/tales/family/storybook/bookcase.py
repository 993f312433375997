"""A child's finished books."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime

from goodfellow.core.concurrency_limit import ConcurrencyLimit
from goodfellow.core.errors import GoodfellowError
from goodfellow.store.database import Store
from goodfellow.tales.family.storybook.book import Book, read_book
from goodfellow.tales.family.storybook.editor import BookEditor, delete_pictures
from goodfellow.tales.studio.ports import Painter

MAX_WAITING_PICTURES = 64
_PAINTING_TIMEOUT_S = 45

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Volume:
    """A finished book, with whose it is and when it was told."""

    user_id: str
    session_id: str
    finished_at: datetime
    book: Book


def painting_limit() -> ConcurrencyLimit:
    """Bookcases that share one paint their missing pictures one at a time."""
    return ConcurrencyLimit(MAX_WAITING_PICTURES, "pictures are waiting to be painted", at_once=1)


class Bookcase:
    """Every method raises StorageError."""

    def __init__(
        self, store: Store, painter: Callable[[], Awaitable[Painter]], limit: ConcurrencyLimit | None = None
    ) -> None:
        self._store = store
        self._painter = painter
        self._limit = limit or painting_limit()

    async def volumes(self, user_id: str, session_id: str | None = None) -> list[Volume]:
        """The newest first. With a session, only its book."""
        return [
            Volume(user_id, row.session_id, row.finished_at, book)
            for row in await asyncio.to_thread(self._store.books.finished, user_id, session_id)
            if (book := read_book(row.document)) and book.passages
        ]

    async def delete(self, user_id: str, session_id: str) -> bool:
        """False if there was no such book."""

        def delete() -> bool:
            documents = self._store.books.delete(user_id, session_id)
            delete_pictures(self._store, documents)
            if documents:
                self._store.children.forget_story(user_id, session_id)
                self._store.scrub()
            return bool(documents)

        return await asyncio.to_thread(delete)

    async def picture(self, volume: Volume, scene: str) -> bytes | None:
        """A JPEG. A scene that the story did not wait for is painted now. If that fails, another picture stands in."""
        if jpeg := await self._kept(volume, scene):
            return jpeg
        try:
            async with asyncio.timeout(_PAINTING_TIMEOUT_S), self._limit:
                return await self._paint(volume, scene)
        except (GoodfellowError, TimeoutError) as error:
            logger.warning("A book's picture could not be painted. %s", str(error) or "It took too long.")
            return await self._kept(volume, next(iter(volume.book.pictures), scene))

    async def _paint(self, volume: Volume, scene: str) -> bytes | None:
        # Whoever had the easel may have painted this very scene, or the book may be gone.
        if not (found := await self.volumes(volume.user_id, volume.session_id)):
            return None
        if jpeg := await self._kept(found[0], scene):
            return jpeg
        picture = await (await self._painter()).paint(scene, hero=volume.book.likeness, puppet=volume.book.puppet)
        editor = BookEditor(self._store, volume.user_id, volume.session_id)
        return await asyncio.to_thread(editor.paste, scene, picture.png, may_begin=False)

    async def _kept(self, volume: Volume, scene: str) -> bytes | None:
        return await asyncio.to_thread(self._store.media.read, volume.book.pictures.get(scene, ""))
