"""`POST /api/chat_stream`: a wish in, and the engine's messages out as lines of JSON."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from fastapi import APIRouter, Depends
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from goodfellow.core.concurrency_limit import ConcurrencyLimit
from goodfellow.tales.story.engine import StoryEngine
from goodfellow.tales.story.wish import Wish

MAX_DRAFTS = 16


class JsonLines(StreamingResponse):
    media_type = "application/x-ndjson"

    def __init__(self, lines: AsyncGenerator[str, None]) -> None:
        super().__init__(lines, headers={"Cache-Control": "no-store"})
        self._lines = lines

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # When a client goes away, Starlette leaves the generator to the garbage collector, and the work would go on.
        async with aclosing(self._lines):
            await super().__call__(scope, receive, send)


def drafting_limit() -> ConcurrencyLimit:
    """None of them waits, since an engine that is busy answers from the library. But each one's topic is judged."""
    return ConcurrencyLimit(MAX_DRAFTS, "stories are being drafted", at_once=MAX_DRAFTS)


def chat_router(engine: StoryEngine) -> APIRouter:
    router, limit = APIRouter(), drafting_limit()

    async def until_the_stream_ends() -> AsyncGenerator[None, None]:
        async with limit:
            yield

    @router.post(
        "/api/chat_stream", response_class=JsonLines, status_code=200, dependencies=[Depends(until_the_stream_ends)]
    )
    async def chat_stream(wish: Wish) -> JsonLines:
        async def lines() -> AsyncGenerator[str, None]:
            async with aclosing(engine.draft(wish)) as messages:
                async for message in messages:
                    yield f"{message.model_dump_json()}\n"

        return JsonLines(lines())

    return router
