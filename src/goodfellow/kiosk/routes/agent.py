"""The /agent routes: start an order, answer it, stop it, and read its events."""

from typing import Annotated, Any
from uuid import uuid4

from fastapi import APIRouter, Body, Depends, Header, HTTPException, Response

from goodfellow.kiosk.hosting.stored_orders import is_over
from goodfellow.kiosk.routes.run_input import EitherStart, RunInput, begin_run
from goodfellow.kiosk.routes.shop import Shop, ShopDependencies
from goodfellow.kiosk.routes.sse import EventStream, with_messages
from goodfellow.kiosk.wire.agent import InterruptBody, RespondBody, Session
from goodfellow.kiosk.wire.events import AgentEvent

_Responses = dict[int | str, dict[str, Any]]

_CAUSES = {
    404: "The thread or screenshot is unknown.",
    409: "The order or its kiosk is not in a state to take this.",
}
_EVENTS: _Responses = {200: {"description": "Server-sent events, each with this as its data.", "model": AgentEvent}}


def _refusals(*statuses: int) -> _Responses:
    return {status: {"description": _CAUSES[status]} for status in statuses}


def agent_router(shops: ShopDependencies) -> APIRouter:
    router = APIRouter(prefix="/agent", tags=["kiosk"])
    run_responses = _EVENTS | _refusals(404, 409)

    @router.post("/start", response_class=EventStream, responses=run_responses)
    async def start(body: Annotated[EitherStart, Body()], shop: Annotated[Shop, Depends(shops.for_anyone)]) -> Response:
        """Begin an order, and stream its AG-UI events up to a question or the end. It goes on if the stream closes."""
        thread_id = body.thread_id or str(uuid4())
        if isinstance(body, RunInput):
            return EventStream(with_messages(shop.threads.follow(thread_id, await begin_run(body, shop), one_run=True)))
        await shop.check_access(thread_id)
        before_run = await shop.threads.start(shop.request(body.instruction, body), thread_id)
        return EventStream(shop.threads.follow(thread_id, before_run, one_run=True))

    @router.post("/respond", response_class=EventStream, responses=run_responses)
    async def respond(body: RespondBody, shop: Annotated[Shop, Depends(shops.for_anyone)]) -> Response:
        """Say something to an open order, and stream the run that this begins, or the one that is under way."""
        await shop.check_access(body.thread_id)
        before_run = await shop.threads.say(body.thread_id, body.response, body.interrupt_id or None)
        return EventStream(shop.threads.follow(body.thread_id, before_run, one_run=True))

    @router.post("/interrupt", responses=_refusals(404, 409))
    async def interrupt(body: InterruptBody, shop: Annotated[Shop, Depends(shops.for_anyone)]) -> Session:
        """Stop an order. One that has ended stays as it is."""
        await shop.check_access(body.thread_id)
        if not body.empty_cart:
            await shop.threads.stop(body.thread_id)
        elif not is_over((await shop.order(body.thread_id)).report):
            await shop.threads.abort(body.thread_id)
        return (await shop.order(body.thread_id)).session

    router.include_router(_session_router(shops))
    return router


def _session_router(shops: ShopDependencies) -> APIRouter:
    router = APIRouter(prefix="/session/{thread_id}", responses=_refusals(404))
    responses: _Responses = _EVENTS | {204: {"description": "The order has ended, and there is no later event."}}

    @router.get("")
    async def session(thread_id: str, shop: Annotated[Shop, Depends(shops.for_anyone)]) -> Session:
        """How an order stands."""
        return (await shop.order(thread_id)).session

    @router.get("/events", response_class=EventStream, responses=responses)
    async def events(
        thread_id: str,
        shop: Annotated[Shop, Depends(shops.for_anyone)],
        last_event_id: Annotated[int | None, Header(ge=0)] = None,
    ) -> Response:
        """Stream the events after `Last-Event-ID`, or else all of the order's, until no run is under way."""
        log, report, *_ = await shop.order(thread_id)
        # An earlier order on the thread may have been someone else's.
        after = min(max(last_event_id or log.before_order, log.before_order if shop.tablet else 0), log.last)
        if after == log.last and is_over(report):
            return Response(status_code=204)
        return EventStream(shop.threads.follow(thread_id, after, one_run=False))

    @router.get("/screenshots/{name}", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
    async def screenshot(thread_id: str, name: str, shop: Annotated[Shop, Depends(shops.for_anyone)]) -> Response:
        """The picture that a snapshot's `screenshot_url` names."""
        await shop.check_access(thread_id)
        if not (jpeg := await shop.threads.stored_orders.screenshot(thread_id, name)):
            raise HTTPException(404, "This screenshot is no longer kept.")
        return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})

    return router
