"""Routes for signing in, inviting a device and revoking one."""

import asyncio
from collections.abc import Callable

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import Engine

from goodfellow.access import cookies
from goodfellow.access.caller import CurrentCaller
from goodfellow.access.customers import checked_kiosk, kiosks_of
from goodfellow.access.digests import digest_of
from goodfellow.access.guesses import count_guess
from goodfellow.access.invitations import qr_image
from goodfellow.access.keyring import CODE_LIFE, Keyring
from goodfellow.access.pin import GROWN_UP_IF_PIN_IS_SET
from goodfellow.access.reach import Reach
from goodfellow.access.wire import Invitation, InvitationRequest, ListedKey, SessionInfo, SignIn
from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.core.settings import Settings
from goodfellow.store.access.attempts import Attempts

SESSION_PATH = "/api/access/session"
FREE_TRIES = 10


def session_router(engine: Engine, keyring: Keyring, reach: Reach, settings: Settings) -> APIRouter:
    router = APIRouter(prefix=SESSION_PATH, include_in_schema=False)

    @router.post("", status_code=204)
    def sign_in(body: SignIn, request: Request, response: Response) -> None:
        # A stranger belongs to no household, so the count is kept with the machine's own.
        subject = f"pairing {digest_of(request.state.source.address)}"
        attempts = Attempts(engine, LOCAL_OWNER, subject, free=FREE_TRIES)
        count_guess(attempts)
        if not (secret := keyring.pair(body.code, body.name)):
            raise HTTPException(403, "That code is wrong, used or too old: check it, or ask for a new one.")
        attempts.forget()
        cookies.keep_session(request, response, secret)

    @router.get("")
    async def session_info(caller: CurrentCaller) -> SessionInfo:
        kiosks = [caller.kiosk] if caller.kiosk else kiosks_of(caller.owner_id, settings)
        return SessionInfo(key_id=caller.key_id, kiosks=kiosks, can_pair=bool(reach.url_for_others))

    return router


def device_router(keyring: Keyring, reach: Reach, settings: Settings, on_revoked: Callable[[str], None]) -> APIRouter:
    router = APIRouter(prefix="/api/access", dependencies=[GROWN_UP_IF_PIN_IS_SET], include_in_schema=False)

    @router.post("/invitations")
    def invite(asked: InvitationRequest, caller: CurrentCaller) -> Invitation:
        if not (url := reach.url_for_others):
            raise HTTPException(409, "No other device can reach this server: start it with `goodfellow serve --lan`.")
        code = keyring.issue_code(caller.owner_id, checked_kiosk(asked.kiosk, caller.owner_id, settings))
        life_s = int(CODE_LIFE.total_seconds())
        return Invitation(code=code, address=url, qr_image=qr_image(url, code), expires_in_s=life_s)

    @router.get("/keys")
    def listed(caller: CurrentCaller) -> list[ListedKey]:
        return [ListedKey.model_validate(key, from_attributes=True) for key in keyring.keys.of(caller.owner_id)]

    @router.delete("/keys/{key_id}", status_code=204)
    async def revoke(key_id: str, caller: CurrentCaller) -> None:
        if not await asyncio.to_thread(keyring.keys.revoke, caller.owner_id, key_id):
            raise HTTPException(404, "There is no such token or device.")
        on_revoked(key_id)

    return router
