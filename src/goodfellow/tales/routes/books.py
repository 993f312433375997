"""The routes of the storybook: listing, reading aloud, printing and deleting finished books."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated, Literal, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Response, status
from pydantic import BaseModel

from goodfellow.access.pin import GROWN_UP
from goodfellow.core.concurrency_limit import ConcurrencyLimit
from goodfellow.core.errors import ModelError
from goodfellow.tales.family.storybook.book import Line, Passage
from goodfellow.tales.family.storybook.bookcase import Volume
from goodfellow.tales.live.events import LineVoiced
from goodfellow.tales.live.supply import Supply
from goodfellow.tales.live.tasks import deadline
from goodfellow.tales.live.timeouts import Timeouts
from goodfellow.tales.routes.household import Household, Households
from goodfellow.tales.routes.openapi import file_route
from goodfellow.tales.routes.reading_aloud import sound_of
from goodfellow.tales.studio.ports import Composer, Picture
from goodfellow.voice.ports import Speaker

T = TypeVar("T")

MAX_WAITING_TO_PRINT, MAX_WAITING_TO_READ = 16, 32

_BOOKS = "/api/books"
_NO_SUCH_BOOK = "There is no such book: it may have been deleted."
_UNCACHED = {"Cache-Control": "no-store"}


class BookLine(BaseModel):
    kind: Literal["story", "move", "choice"]
    text: str
    voice_url: str


class BookPage(BaseModel):
    scene: str
    picture_url: str
    music_url: str
    lines: list[BookLine]


class BookCover(BaseModel):
    id: str
    title: str
    finished_at: datetime
    url: str
    picture_url: str
    pdf_url: str


class OpenBook(BookCover):
    """The first page is the cover, and the last says "The End"."""

    pages: list[BookPage]


class BookList(BaseModel):
    books: list[BookCover]


def books_router(households: Households, composer: Supply[Composer], speaker: Supply[Speaker]) -> APIRouter:
    async def find_book(home: Annotated[Household, Depends(households)], user_id: str, book_id: str) -> _Book:
        if not (found := await home.bookcase.volumes(user_id, book_id)):
            raise HTTPException(status.HTTP_404_NOT_FOUND, _NO_SUCH_BOOK)
        return _Book(home, found[0])

    router = APIRouter(prefix=_BOOKS + "/{user_id}")

    @router.get("")
    async def list_books(home: Annotated[Household, Depends(households)], user_id: str) -> BookList:
        return BookList(books=[_cover_of(volume) for volume in await home.bookcase.volumes(user_id)])

    @router.get("/{book_id}")
    async def open_book(book: Annotated[_Book, Depends(find_book)]) -> OpenBook:
        return _opened(book.volume)

    @router.delete("/{book_id}", status_code=status.HTTP_204_NO_CONTENT, dependencies=[GROWN_UP])
    async def delete_book(home: Annotated[Household, Depends(households)], user_id: str, book_id: str) -> None:
        if not await home.bookcase.delete(user_id, book_id):
            raise HTTPException(status.HTTP_404_NOT_FOUND, _NO_SUCH_BOOK)

    router.include_router(_media_routes(find_book, composer, speaker), prefix="/{book_id}")
    return router


def _media_routes(
    find_book: Callable[..., Awaitable["_Book"]], composer: Supply[Composer], speaker: Supply[Speaker]
) -> APIRouter:
    router = APIRouter()
    # Music and PDFs are made one at a time, to leave a core for a story that is being told.
    making = ConcurrencyLimit(MAX_WAITING_TO_PRINT, "books are waiting for their music or PDF", at_once=1)
    reading = ConcurrencyLimit(MAX_WAITING_TO_READ, "lines are waiting to be read aloud")

    @router.get("/pdf", **file_route("application/pdf"))
    async def book_pdf(book: Annotated[_Book, Depends(find_book)]) -> Response:
        told_on = (await book.home.family.arrangements()).day_of(book.volume.finished_at)
        pictures = await book.pictures()
        async with deadline(Timeouts.model_s, _too_slow("The PDF")), making:
            pdf = await asyncio.to_thread(_pdf_of, book.volume, pictures, told_on)
        name = "".join(char for char in book.volume.book.name if char.isalnum() or char in " -'").strip()[:80]
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name or 'Story')}.pdf"}
        return Response(pdf, media_type="application/pdf", headers=_UNCACHED | saved_as)

    @router.get("/pages/{page}/picture", **file_route("image/jpeg"))
    async def page_picture(book: Annotated[_Book, Depends(find_book)], page: int) -> Response:
        return Response(await book.picture(page), media_type="image/jpeg", headers=_UNCACHED)

    @router.get("/pages/{page}/music", **file_route("audio/wav"))
    async def page_music(book: Annotated[_Book, Depends(find_book)], page: int) -> Response:
        jpeg = await book.picture(page)
        async with deadline(Timeouts.model_s, _too_slow("The music")), making:
            picture = Picture(await asyncio.to_thread(_png_of, jpeg), book.page(page).scene)
            music = await (await composer()).compose(picture)
        return Response(music.wav, media_type="audio/wav", headers=_UNCACHED)

    @router.get("/pages/{page}/lines/{line}")
    async def line_voice(book: Annotated[_Book, Depends(find_book)], page: int, line: int) -> LineVoiced:
        """With no sound while Puck's voice cannot be had."""
        text = _spoken(_numbered(book.page(page).lines, line))
        return LineVoiced(line_id=line, text=text, sound=await sound_of(text, speaker, reading))

    return router


@dataclass(frozen=True)
class _Book:
    home: Household
    volume: Volume

    def page(self, number: int) -> Passage:
        return _numbered(self.volume.book.pages(), number)

    async def picture(self, page: int) -> bytes:
        if not (jpeg := await self.home.bookcase.picture(self.volume, self.page(page).scene)):
            raise ModelError("This page's picture could not be painted: the terminal says more.")
        return jpeg

    async def pictures(self) -> dict[str, bytes]:
        scenes = dict.fromkeys(page.scene for page in self.volume.book.pages())
        return {scene: jpeg for scene in scenes if (jpeg := await self.home.bookcase.picture(self.volume, scene))}


def _opened(volume: Volume) -> OpenBook:
    cover = _cover_of(volume)
    pages = [
        BookPage(
            scene=page.scene,
            picture_url=f"{cover.url}/pages/{number}/picture",
            music_url=f"{cover.url}/pages/{number}/music",
            lines=[
                BookLine(kind=line.kind, text=line.text, voice_url=f"{cover.url}/pages/{number}/lines/{place}")
                for place, line in enumerate(page.lines)
            ],
        )
        for number, page in enumerate(volume.book.pages())
    ]
    return OpenBook(**dict(cover), pages=pages)


def _cover_of(volume: Volume) -> BookCover:
    url = f"{_BOOKS}/{volume.user_id}/{volume.session_id}"
    return BookCover(
        id=volume.session_id,
        title=volume.book.name,
        finished_at=volume.finished_at,
        url=url,
        picture_url=f"{url}/pages/0/picture",
        pdf_url=f"{url}/pdf",
    )


def _numbered(things: Sequence[T], number: int) -> T:
    if not 0 <= number < len(things):
        raise HTTPException(status.HTTP_404_NOT_FOUND, "The book has no such page or line.")
    return things[number]


def _spoken(line: Line) -> str:
    return f"We chose: {line.text}" if line.kind == "choice" else line.text


def _png_of(jpeg: bytes) -> bytes:
    from PIL import Image

    png = io.BytesIO()
    with Image.open(io.BytesIO(jpeg)) as picture:
        picture.reduce(2).save(png, "PNG", compress_level=1)
    return png.getvalue()


def _pdf_of(volume: Volume, pictures: dict[str, bytes], told_on: date) -> bytes:
    from goodfellow.tales.family.storybook.pdf import pdf_of

    return pdf_of(volume.book, pictures, told_on)


def _too_slow(what: str) -> ModelError:
    return ModelError(f"{what} took too long: is this computer busy?")
