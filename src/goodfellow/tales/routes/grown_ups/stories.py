"""One child's stories, in the grown-ups' corner: transcripts of those told, and a preview of one to come."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, HTTPException, status
from pydantic import BaseModel, ConfigDict

from goodfellow.tales.family.child import Child
from goodfellow.tales.family.gate_reasons import CARING_NOTES, WHY
from goodfellow.tales.family.preview import Preview, Previews
from goodfellow.tales.family.profile import Profile
from goodfellow.tales.family.storybook.book import read_book
from goodfellow.tales.family.transcript import Entry, read_transcript
from goodfellow.tales.moves.catalogue import Focus
from goodfellow.tales.routes.chat_stream import drafting_limit
from goodfellow.tales.story.engine import StoryEngine
from goodfellow.tales.story.wish import Topic

_NO_SUCH_TRANSCRIPT = "There is no such transcript: it may have been deleted."


class Enrolled(NamedTuple):
    """The child whom a route's path names."""

    child: Child
    profile: Profile


class ListedStory(BaseModel):
    id: str
    title: str | None
    """Its book's, if it has one."""
    began_at: datetime
    stops: int
    worries: int
    """How many of the stops call for a grown-up's care."""


class StoryList(BaseModel):
    stories: list[ListedStory]


class ShownEntry(Entry):
    why: str | None
    caring_note: str | None


class ShownTranscript(BaseModel):
    entries: list[ShownEntry]


class PreviewWish(BaseModel):
    model_config = ConfigDict(extra="forbid")

    topic: Topic
    focus: Focus = "solar"


class ShownPreview(BaseModel):
    preview: Preview | None


def stories_routes(enrolled: Callable[..., Awaitable[Enrolled]], engine: StoryEngine) -> APIRouter:
    router = APIRouter(prefix="/api/family/children/{user_id}")

    @router.get("/transcripts")
    async def list_transcripts(who: Annotated[Enrolled, Depends(enrolled)]) -> StoryList:
        return await asyncio.to_thread(_listed, who.child)

    @router.get("/transcripts/{session_id}")
    async def transcript(who: Annotated[Enrolled, Depends(enrolled)], session_id: str) -> ShownTranscript:
        if not (entries := await asyncio.to_thread(read_transcript, who.child.store, who.child.user_id, session_id)):
            raise HTTPException(status.HTTP_404_NOT_FOUND, _NO_SUCH_TRANSCRIPT)
        return ShownTranscript(entries=[_explained(entry) for entry in entries])

    @router.delete("/transcripts/{session_id}", status_code=status.HTTP_204_NO_CONTENT)
    async def delete_transcript(who: Annotated[Enrolled, Depends(enrolled)], session_id: str) -> None:
        if not await asyncio.to_thread(who.child.store.transcripts.delete, who.child.user_id, session_id):
            raise HTTPException(status.HTTP_404_NOT_FOUND, _NO_SUCH_TRANSCRIPT)
        await asyncio.to_thread(who.child.store.scrub)

    router.include_router(_preview_routes(enrolled, engine))
    return router


def _preview_routes(enrolled: Callable[..., Awaitable[Enrolled]], engine: StoryEngine) -> APIRouter:
    router, limit = APIRouter(prefix="/preview"), drafting_limit()

    @router.get("")
    async def preview(who: Annotated[Enrolled, Depends(enrolled)]) -> ShownPreview:
        return ShownPreview(preview=await Previews(who.child).load())

    @router.post("")
    async def draft_preview(who: Annotated[Enrolled, Depends(enrolled)], asked: PreviewWish) -> ShownPreview:
        wish = who.profile.rules().wish(asked.topic, asked.focus)
        async with limit:
            return ShownPreview(preview=await Previews(who.child).draft(engine, wish))

    @router.put("/approval")
    async def approve_preview(who: Annotated[Enrolled, Depends(enrolled)]) -> ShownPreview:
        return ShownPreview(preview=await Previews(who.child).approve())

    @router.delete("")
    async def discard_preview(who: Annotated[Enrolled, Depends(enrolled)]) -> ShownPreview:
        await Previews(who.child).forget()
        return ShownPreview(preview=None)

    return router


def _listed(child: Child) -> StoryList:
    summaries = {one.session_id: one for one in child.store.transcripts.summaries(child.user_id)}
    books = (book for book in child.store.books.finished(child.user_id) if book.session_id in summaries)
    titles = {one.session_id: book.name for one in books if (book := read_book(one.document))}
    return StoryList(
        stories=[
            ListedStory(id=key, title=titles.get(key), began_at=one.began_at, stops=one.stops, worries=one.worries)
            for key, one in summaries.items()
        ]
    )


def _explained(entry: Entry) -> ShownEntry:
    why = WHY.get(entry.stopped, entry.stopped) if entry.stopped else None
    note = CARING_NOTES.get(entry.stopped or "") if entry.needs_grown_up else None
    return ShownEntry(**dict(entry), why=why, caring_note=note)
