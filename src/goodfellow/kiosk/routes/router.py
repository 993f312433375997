"""The /agent routes."""

import asyncio
from contextlib import aclosing, suppress

from ag_ui.encoder import EventEncoder
from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from goodfellow.kiosk.request import Request
from goodfellow.kiosk.routes.thread import Run, Thread
from goodfellow.kiosk.routes.threads import Threads
from goodfellow.kiosk.routes.wire import InterruptBody, RespondBody, Session, StartBody


def kiosk_router(threads: Threads) -> APIRouter:
    router = APIRouter(prefix="/agent", tags=["kiosk"])

    @router.post("/start")
    async def start(body: StartBody) -> Response:
        """Begin an order on the practice kiosk, and stream its AG-UI events."""
        request = Request(text=body.instruction, checkout=body.checkout, pictures=True)
        return _RunStream(*await threads.start(request, body.thread_id))

    @router.post("/respond")
    async def respond(body: RespondBody) -> Response:
        """Answer the open question, and stream the events of the run that follows."""
        return _RunStream(*await threads.answer(body.thread_id, body.response))

    @router.post("/interrupt")
    async def interrupt(body: InterruptBody) -> Session:
        """Stop an order: no further touch is made."""
        thread = threads.find(body.thread_id)
        await thread.stop()
        return thread.session

    @router.get("/session/{thread_id}")
    async def session(thread_id: str) -> Session:
        return threads.find(thread_id).session

    @router.get("/session/{thread_id}/screenshots/{name}")
    async def screenshot(thread_id: str, name: str) -> Response:
        """The picture that a snapshot's `screenshot_url` names."""
        if not (jpeg := threads.find(thread_id).screenshots.get(name)):
            raise HTTPException(404, "This screenshot is no longer kept.")
        return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})

    return router


class _RunStream(StreamingResponse):
    """When the client goes, this tells the agent to stop, where Starlette would cancel it in the middle of a touch."""

    def __init__(self, thread: Thread, run: Run) -> None:
        encoder = EventEncoder()
        self._thread, self._run = thread, run
        self._events = thread.events(run)
        super().__init__(
            (encoder.encode(event) async for event in self._events),
            media_type=encoder.get_content_type(),
            headers={"Cache-Control": "no-store"},
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def watch() -> None:
            await self.listen_for_disconnect(receive)
            self._thread.abandon(self._run)

        watching = asyncio.create_task(watch())
        try:
            async with aclosing(self._events):
                await self.stream_response(send)
        finally:
            watching.cancel()
            with suppress(asyncio.CancelledError):
                await watching
