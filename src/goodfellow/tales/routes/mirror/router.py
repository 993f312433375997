"""The routes of the Magic Mirror: a story's socket, and the settings, players, badges and scenes."""

import logging
import re
from typing import Annotated, TypeVar, get_args

from fastapi import APIRouter, Depends, HTTPException, Response, WebSocket, status

from goodfellow.core.errors import GoodfellowError, InputError
from goodfellow.tales.family.child import Child, Shelf
from goodfellow.tales.live.events import PageGoneError, QueueChanged
from goodfellow.tales.live.pictures.gallery import GALLERY_PATH
from goodfellow.tales.live.plot.tale import Mode
from goodfellow.tales.live.supervisor import RulesChangedError
from goodfellow.tales.moves.catalogue import Focus
from goodfellow.tales.routes.household import ID_PATTERN, Household, Households
from goodfellow.tales.routes.mirror.config import PageConfig
from goodfellow.tales.routes.mirror.connection import PageConnection
from goodfellow.tales.routes.mirror.players import Players, players_of
from goodfellow.tales.routes.mirror.seats import NoSeatError, Seats, StoryId, Ticket
from goodfellow.tales.routes.mirror.session import Session
from goodfellow.tales.routes.openapi import file_route
from goodfellow.tales.routes.sockets import until_one_ends

T = TypeVar("T", bound=str)

logger = logging.getLogger(__name__)

_MODES: tuple[Mode, ...] = get_args(Mode)
_FOCI: tuple[Focus, ...] = get_args(Focus)


def story_router(households: Households, seats: Seats) -> APIRouter:
    router = APIRouter()

    @router.get("/api/config")
    def config() -> PageConfig:
        return PageConfig()

    @router.get("/api/players")
    async def players(home: Annotated[Household, Depends(households)]) -> Players:
        return await players_of(home.family)

    @router.get("/api/shelf/{user_id}")
    async def shelf(home: Annotated[Household, Depends(households)], user_id: str) -> Shelf:
        return await Child(home.store, _checked_id(user_id)).shelf()

    @router.get(GALLERY_PATH + "/{token}", **file_route("image/png", "audio/wav"))
    async def scene(home: Annotated[Household, Depends(households)], token: str) -> Response:
        if not (exhibit := await home.gallery.find(token)):
            raise HTTPException(status.HTTP_404_NOT_FOUND, "That scene is over.")
        return Response(exhibit.content, media_type=exhibit.media_type, headers={"Cache-Control": "no-store"})

    @router.websocket("/ws/puck_live/{user_id}/{session_id}")
    async def puck_live(
        home: Annotated[Household, Depends(households)],
        socket: WebSocket,
        user_id: str,
        session_id: str,
        mode: str = "live",
        exercise_mode: str = "solar",
    ) -> None:
        # A browser cannot read why a handshake was refused, so even a refusal is sent on the open socket.
        await socket.accept()
        connection = PageConnection(socket)
        try:
            chosen = _one_of(_MODES, "mode", mode), _one_of(_FOCI, "exercise_mode", exercise_mode)
            await home.family.admit(_checked_id(user_id), _checked_id(session_id))
            session = Session(connection, home.gather_cast, home.family, user_id, session_id, *chosen)
            async with seats.joining(StoryId(home.store.owner_id, user_id, session_id), connection.quiet_s) as ticket:
                await until_one_ends(_tell_in_turn(session, seats, ticket), ticket.fail_when_recalled())
        except PageGoneError:
            return
        except Exception as error:
            await connection.close(*_close_reason(error))
        else:
            await connection.close(status.WS_1000_NORMAL_CLOSURE)

    return router


async def _tell_in_turn(session: Session, seats: Seats, ticket: Ticket) -> None:
    connection = session.connection
    if seats.place(ticket):
        await until_one_ends(
            seats.wait_turn(ticket, lambda place: connection.announce(QueueChanged(place=place))), connection.hold()
        )
    await session.run()


def _close_reason(error: Exception) -> tuple[int, str | None]:
    match error:
        case RulesChangedError():
            return status.WS_1012_SERVICE_RESTART, None
        case InputError():
            return status.WS_1008_POLICY_VIOLATION, str(error)
        case NoSeatError():
            return status.WS_1013_TRY_AGAIN_LATER, str(error)
        case GoodfellowError():
            return status.WS_1011_INTERNAL_ERROR, str(error)
        case _:
            logger.error("A story failed.", exc_info=error)
            return status.WS_1011_INTERNAL_ERROR, "Something went wrong in the story: the terminal says more."


def _checked_id(text: str) -> str:
    if not re.fullmatch(ID_PATTERN, text):
        raise InputError("A user or session id must be 1 to 64 letters, digits, hyphens or underscores.")
    return text


def _one_of(allowed: tuple[T, ...], name: str, given: str) -> T:
    for one in allowed:
        if one == given.strip().lower():
            return one
    raise InputError(f"The {name} must be {' or '.join(allowed)}.")
