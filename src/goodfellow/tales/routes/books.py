"""The routes of the storybook: listing, reading aloud, printing and deleting finished books."""

import asyncio
import base64
import io
from collections.abc import Sequence
from datetime import datetime
from typing import Literal, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Response, status
from pydantic import BaseModel

from goodfellow.core.errors import ModelError
from goodfellow.store.database import Store
from goodfellow.tales.family.storybook.book import Line
from goodfellow.tales.family.storybook.bookcase import Bookcase, Volume
from goodfellow.tales.live.events import LineVoiced, Sound
from goodfellow.tales.live.illustrator import Studio
from goodfellow.tales.live.patience import Patience, deadline
from goodfellow.tales.live.supply import Supply
from goodfellow.tales.studio.ports import Picture
from goodfellow.voice.audio import samples_to_pcm16
from goodfellow.voice.ports import Speaker

T = TypeVar("T")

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


def books_router(store: Store, studio: Studio, speaker: Supply[Speaker]) -> APIRouter:
    router = APIRouter(prefix=_BOOKS + "/{user_id}")
    reading = _Reading(Bookcase(store, studio.painter), studio, speaker)
    router.get("")(reading.list_books)
    router.get("/{book_id}")(reading.open_book)
    router.delete("/{book_id}", status_code=status.HTTP_204_NO_CONTENT)(reading.delete_book)
    router.get("/{book_id}/pdf")(reading.book_pdf)
    router.get("/{book_id}/pages/{page}/picture")(reading.page_picture)
    router.get("/{book_id}/pages/{page}/music")(reading.page_music)
    router.get("/{book_id}/pages/{page}/lines/{line}")(reading.line_voice)
    return router


class _Reading:
    def __init__(self, bookcase: Bookcase, studio: Studio, speaker: Supply[Speaker]) -> None:
        self._bookcase = bookcase
        self._studio = studio
        self._speaker = speaker
        # Music and PDFs are made one at a time, to leave a core for a story that is being told.
        self._bench = asyncio.Lock()

    async def list_books(self, user_id: str) -> BookList:
        return BookList(books=[_cover_of(volume) for volume in await self._bookcase.volumes(user_id)])

    async def open_book(self, user_id: str, book_id: str) -> OpenBook:
        volume = await self._find(user_id, book_id)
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

    async def delete_book(self, user_id: str, book_id: str) -> None:
        if not await self._bookcase.delete(user_id, book_id):
            raise HTTPException(status.HTTP_404_NOT_FOUND, _NO_SUCH_BOOK)

    async def book_pdf(self, user_id: str, book_id: str) -> Response:
        volume = await self._find(user_id, book_id)
        scenes = dict.fromkeys(page.scene for page in volume.book.pages())
        pictures = {scene: jpeg for scene in scenes if (jpeg := await self._bookcase.picture(volume, scene))}
        async with deadline(Patience.model_s, _too_slow("The PDF")), self._bench:
            pdf = await asyncio.to_thread(_pdf_of, volume, pictures)
        name = "".join(char for char in volume.book.name if char.isalnum() or char in " -'").strip()[:80] or "Story"
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}.pdf"}
        return Response(pdf, media_type="application/pdf", headers=_UNCACHED | saved_as)

    async def page_picture(self, user_id: str, book_id: str, page: int) -> Response:
        jpeg, _ = await self._picture(user_id, book_id, page)
        return Response(jpeg, media_type="image/jpeg", headers=_UNCACHED)

    async def page_music(self, user_id: str, book_id: str, page: int) -> Response:
        jpeg, scene = await self._picture(user_id, book_id, page)
        picture = Picture(await asyncio.to_thread(_png_of, jpeg), scene)
        async with deadline(Patience.model_s, _too_slow("The music")), self._bench:
            music = await (await self._studio.composer()).compose(picture)
        return Response(music.wav, media_type="audio/wav", headers=_UNCACHED)

    async def line_voice(self, user_id: str, book_id: str, page: int, line: int) -> LineVoiced:
        """With no sound while Puck's voice cannot be had."""
        text = _spoken(_numbered(_numbered((await self._find(user_id, book_id)).book.pages(), page).lines, line))
        try:
            async with deadline(Patience.model_s, _too_slow("Puck's voice")):
                audio = await (await self._speaker()).speak(text)
        except ModelError:
            return LineVoiced(line_id=line, text=text, sound=None)
        pcm16_base64 = base64.b64encode(samples_to_pcm16(audio.samples)).decode("ascii")
        sound = Sound(sample_rate_hz=audio.sample_rate_hz, pcm16_base64=pcm16_base64)
        return LineVoiced(line_id=line, text=text, sound=sound)

    async def _find(self, user_id: str, book_id: str) -> Volume:
        if not (found := await self._bookcase.volumes(user_id, book_id)):
            raise HTTPException(status.HTTP_404_NOT_FOUND, _NO_SUCH_BOOK)
        return found[0]

    async def _picture(self, user_id: str, book_id: str, page: int) -> tuple[bytes, str]:
        """The JPEG, and the scene that it shows."""
        volume = await self._find(user_id, book_id)
        scene = _numbered(volume.book.pages(), page).scene
        if not (jpeg := await self._bookcase.picture(volume, scene)):
            raise ModelError("This page's picture could not be painted: the terminal says more.")
        return jpeg, scene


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


def _pdf_of(volume: Volume, pictures: dict[str, bytes]) -> bytes:
    from goodfellow.tales.family.storybook.pdf import pdf_of

    return pdf_of(volume.book, pictures, volume.finished_at.astimezone().date())


def _too_slow(what: str) -> ModelError:
    return ModelError(f"{what} took too long: is this computer busy?")
