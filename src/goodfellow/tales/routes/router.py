"""The route of a live story."""

import asyncio
import logging
import re

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status

from goodfellow.core.errors import GoodfellowError, InputError
from goodfellow.store.rewards import Rewards
from goodfellow.tales.live.energy import HeroicEnergy
from goodfellow.tales.routes.link import Link
from goodfellow.tales.routes.session import GatherCast, Session

logger = logging.getLogger(__name__)

MAX_STORIES = 4
_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


def story_router(gather_cast: GatherCast, rewards: Rewards) -> APIRouter:
    router = APIRouter()
    seats = asyncio.Semaphore(MAX_STORIES)

    @router.websocket("/ws/puck_live/{user_id}/{session_id}")
    async def puck_live(socket: WebSocket, user_id: str, session_id: str) -> None:
        # A browser cannot read why a handshake was refused, so even a refusal is sent on the open socket.
        await socket.accept()
        link = Link(socket)
        if seats.locked():
            await link.close(status.WS_1013_TRY_AGAIN_LATER, "Puck is telling too many stories: close another one.")
            return
        try:
            if not (_ID.fullmatch(user_id) and _ID.fullmatch(session_id)):
                raise InputError("A user or session id must be 1 to 64 letters, digits, hyphens or underscores.")
            async with seats:
                await Session(link, gather_cast, HeroicEnergy(rewards, user_id, session_id)).run()
        except WebSocketDisconnect:
            return
        except InputError as error:
            await link.close(status.WS_1008_POLICY_VIOLATION, str(error))
        except GoodfellowError as error:
            await link.close(status.WS_1011_INTERNAL_ERROR, str(error))
        except Exception:
            logger.exception("A story failed.")
            await link.close(
                status.WS_1011_INTERNAL_ERROR, "Something went wrong in the story: the terminal says more."
            )
        else:
            await link.close(status.WS_1000_NORMAL_CLOSURE)

    return router
