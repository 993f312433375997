"""The /agent routes."""

from collections.abc import AsyncIterator
from typing import Annotated, Any
from uuid import uuid4

from fastapi import APIRouter, Body, Header, HTTPException, Response

from goodfellow.kiosk.routes.event_log import EventLog, Frame
from goodfellow.kiosk.routes.events import AgentEvent
from goodfellow.kiosk.routes.offers import Offers
from goodfellow.kiosk.routes.run_input import EitherStart, RunInput, begin_run
from goodfellow.kiosk.routes.streams import EventStream, with_messages
from goodfellow.kiosk.routes.thread import is_over
from goodfellow.kiosk.routes.threads import Threads
from goodfellow.kiosk.routes.wire import InterruptBody, Refusal, RespondBody, Session

_Responses = dict[int | str, dict[str, Any]]

_CAUSES = {
    404: "The thread or screenshot is unknown.",
    409: "The order or its kiosk is not in a state to take this.",
    422: "A field is missing or wrong.",
    429: "Too many orders are running.",
    503: "The kiosk or the store could not be used.",
}
_TOO_LARGE: _Responses = {413: {"description": "The body is too large."}}
_EVENTS: _Responses = {200: {"description": "Server-sent events, each with this as its data.", "model": AgentEvent}}


def _refusals(*statuses: int) -> _Responses:
    # Spelt out, since FastAPI would describe a stream's refusals as streams too.
    content = {"application/json": {"schema": Refusal.model_json_schema()}}
    return {status: {"description": _CAUSES[status], "content": content} for status in (*statuses, 422, 503)}


def kiosk_router(threads: Threads, offers: Offers) -> APIRouter:
    router = APIRouter(prefix="/agent", tags=["kiosk"])
    run_responses = _EVENTS | _TOO_LARGE | _refusals(404, 409, 429)

    @router.post("/start", response_class=EventStream, responses=run_responses)
    async def start(body: Annotated[EitherStart, Body()]) -> Response:
        """Begin an order, and stream its AG-UI events up to a question or the end. It goes on if the stream closes."""
        if isinstance(body, RunInput):
            return EventStream(with_messages(_latest_run(await begin_run(body, threads, offers))))
        request = offers.request(body.instruction, body)
        return EventStream(_latest_run(await threads.start(request, body.thread_id or str(uuid4()))))

    @router.post("/respond", response_class=EventStream, responses=run_responses)
    async def respond(body: RespondBody) -> Response:
        """Say something to an open order, and stream the run that this begins, or the one that is under way."""
        return EventStream(_latest_run(await threads.say(body.thread_id, body.response, body.interrupt_id or None)))

    @router.post("/interrupt", responses=_TOO_LARGE | _refusals(404, 409, 429))
    async def interrupt(body: InterruptBody) -> Session:
        """Stop an order. One that has ended stays as it is."""
        if not body.empty_cart:
            await threads.stop(body.thread_id)
        elif not is_over((await threads.get(body.thread_id)).report):
            await threads.abort(body.thread_id)
        return (await threads.get(body.thread_id)).session

    router.include_router(_session_router(threads))
    return router


def _session_router(threads: Threads) -> APIRouter:
    router = APIRouter(prefix="/session/{thread_id}", responses=_refusals(404))
    nothing_more: _Responses = {204: {"description": "The order has ended, and there is no later event."}}

    @router.get("")
    async def session(thread_id: str) -> Session:
        """How an order stands."""
        return (await threads.get(thread_id)).session

    @router.get("/events", response_class=EventStream, responses=_EVENTS | nothing_more)
    async def events(thread_id: str, last_event_id: Annotated[int | None, Header(ge=0)] = None) -> Response:
        """Stream the events after `Last-Event-ID`, or else all of the order's, until no run is under way."""
        log, report, _ = await threads.get(thread_id)
        after = min(last_event_id or log.before_order, log.last)
        if after == log.last and is_over(report):
            return Response(status_code=204)
        return EventStream(log.follow(after, one_run=False))

    @router.get("/screenshots/{name}", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
    async def screenshot(thread_id: str, name: str) -> Response:
        """The picture that a snapshot's `screenshot_url` names."""
        if not (jpeg := await threads.archive.screenshot(thread_id, name)):
            raise HTTPException(404, "This screenshot is no longer kept.")
        return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})

    return router


def _latest_run(log: EventLog) -> AsyncIterator[Frame]:
    return log.follow(log.before_run, one_run=True)
