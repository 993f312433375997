"""Changes to one stored book, each made so that no file is left without a book that names it."""

import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from goodfellow.core.errors import StorageError
from goodfellow.store.database import Store
from goodfellow.tales.family.storybook.book import Book, read_book

_LARGEST_PX = (1600, 1600)
_JPEG_QUALITY = 85


@dataclass(frozen=True)
class BookEditor:
    """Every method blocks, and raises StorageError."""

    store: Store
    user_id: str
    session_id: str

    def revise(self, change: Callable[[Book], None], *, finished: bool = False, may_begin: bool = True) -> bool:
        """False if there is no such book, and it may not be begun."""
        before: set[str] = set()
        after: set[str] | None = None

        def revised(document: str | None) -> str | None:
            nonlocal after
            if not (book := read_book(document) or (Book() if may_begin else None)):
                return None
            before.update(book.pictures.values())
            change(book)
            after = set(book.pictures.values())
            return book.model_dump_json()

        self.store.books.revise(self.user_id, self.session_id, revised, finished=finished)
        self.store.media.delete(*before.difference(after or ()))
        return after is not None

    def paste(self, scene: str, picture: bytes, *, may_begin: bool = True) -> bytes:
        """Keep a picture for a scene, in place of any that it had. Gives the JPEG."""
        jpeg = _compact(picture)
        name = self.store.media.put(jpeg, "jpg")
        try:
            kept = self.revise(lambda book: book.pictures.update({scene: name}), may_begin=may_begin)
        except StorageError:
            self.store.discard_unsaved(name)
            raise
        if not kept:
            self.store.media.delete(name)
        return jpeg


def delete_pictures(store: Store, documents: Iterable[str]) -> None:
    store.media.delete(*(name for book in map(read_book, documents) if book for name in book.pictures.values()))


def _compact(picture: bytes) -> bytes:
    from PIL import Image

    jpeg = io.BytesIO()
    with Image.open(io.BytesIO(picture)) as image:
        image.thumbnail(_LARGEST_PX)
        image.convert("RGB").save(jpeg, "JPEG", quality=_JPEG_QUALITY, optimize=True)
    return jpeg.getvalue()
