"""A scene's picture and music, waiting for the page to fetch them. On the socket they would hold up the voice."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Literal, NamedTuple, Protocol

from goodfellow.core.errors import StorageError
from goodfellow.store.database import Store

GALLERY_PATH = "/api/scenes"

_Kind = Literal["png", "wav"]
_MEDIA_TYPES: dict[_Kind, str] = {"png": "image/png", "wav": "audio/wav"}


class Exhibit(NamedTuple):
    content: bytes
    kind: _Kind

    @property
    def media_type(self) -> str:
        return _MEDIA_TYPES[self.kind]


class Gallery(Protocol):
    async def find(self, name: str) -> Exhibit | None: ...

    def showing(self, exhibit: Exhibit) -> AbstractAsyncContextManager[str]:
        """A path that nobody can guess, which works until the block ends."""


class MemoryGallery:
    """For one server. It needs no disk, so a story keeps its pictures when the disk is full."""

    def __init__(self) -> None:
        self._exhibits: dict[str, Exhibit] = {}

    async def find(self, name: str) -> Exhibit | None:
        return self._exhibits.get(name)

    @asynccontextmanager
    async def showing(self, exhibit: Exhibit) -> AsyncIterator[str]:
        name = secrets.token_urlsafe()
        self._exhibits[name] = exhibit
        try:
            yield f"{GALLERY_PATH}/{name}"
        finally:
            del self._exhibits[name]


class StoredGallery:
    """For several servers, since the page's request may reach one that is not telling its story."""

    def __init__(self, store: Store) -> None:
        self._media = store.media

    async def find(self, name: str) -> Exhibit | None:
        for kind in _MEDIA_TYPES:
            if name.endswith(f".{kind}") and (content := await asyncio.to_thread(self._media.read, name)):
                return Exhibit(content, kind)
        return None

    @asynccontextmanager
    async def showing(self, exhibit: Exhibit) -> AsyncIterator[str]:
        name = await asyncio.to_thread(self._media.put, exhibit.content, exhibit.kind)
        try:
            yield f"{GALLERY_PATH}/{name}"
        finally:
            with suppress(StorageError):  # No row names the file, so the next sweep takes it.
                await asyncio.to_thread(self._media.delete, name)
