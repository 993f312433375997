"""The grown-ups' corner: profiles, consent, keeping times, export and deletion. All of it is behind the PIN."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Response, status
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict

from goodfellow.access.pin import GROWN_UP
from goodfellow.core.concurrency_limit import ConcurrencyLimit
from goodfellow.tales.family.arrangements import Arrangements
from goodfellow.tales.family.family import Family, NoSuchChildError
from goodfellow.tales.family.privacy.consent import TERMS, TERMS_ID
from goodfellow.tales.family.privacy.export import export_zip
from goodfellow.tales.family.profile import Nickname, Profile
from goodfellow.tales.live.events import LineVoiced
from goodfellow.tales.live.supply import Supply
from goodfellow.tales.routes.grown_ups.stories import Enrolled, stories_routes
from goodfellow.tales.routes.household import Household, Households
from goodfellow.tales.routes.reading_aloud import sound_of
from goodfellow.tales.story.engine import StoryEngine
from goodfellow.voice.ports import Speaker

MAX_WAITING_NAMES = 16

_FamilyOf = Callable[..., Awaitable[Family]]


class Minutes(BaseModel):
    day: date
    played: float
    active: float


class ShownChild(BaseModel):
    id: str
    profile: Profile
    week: list[Minutes]
    """The last is today."""


class Corner(BaseModel):
    terms: tuple[str, ...]
    terms_id: str
    sent_elsewhere: tuple[str, ...]
    """What goes to other machines because of the server's own settings."""
    consented_at: datetime | None
    arrangements: Arrangements
    children: list[ShownChild]


class Agreement(BaseModel):
    model_config = ConfigDict(extra="forbid")

    accepted_terms_id: str


@dataclass(frozen=True)
class CornerServices:
    speaker: Supply[Speaker]
    engine: StoryEngine
    sent_elsewhere: tuple[str, ...]
    names: ConcurrencyLimit = field(
        default_factory=lambda: ConcurrencyLimit(MAX_WAITING_NAMES, "nicknames are being said")
    )


def corner_router(households: Households, services: CornerServices) -> APIRouter:
    async def family_of(home: Annotated[Household, Depends(households)]) -> Family:
        return home.family

    async def enrolled(family: Annotated[Family, Depends(family_of)], user_id: str) -> Enrolled:
        try:
            return Enrolled(family.child(user_id), await family.profile(user_id))
        except NoSuchChildError as error:
            raise HTTPException(status.HTTP_404_NOT_FOUND, str(error)) from None

    router = APIRouter(tags=["Grown-ups' corner"], dependencies=[GROWN_UP, Depends(_uncached)])
    router.include_router(_household_routes(family_of, services.sent_elsewhere))
    router.include_router(_children_routes(family_of, enrolled, services))
    router.include_router(stories_routes(enrolled, services.engine))
    return router


async def _uncached(response: Response) -> None:
    """What has been deleted must not live on in a browser's cache."""
    response.headers["Cache-Control"] = "no-store"


def _household_routes(family_of: _FamilyOf, elsewhere: tuple[str, ...]) -> APIRouter:
    router = APIRouter(prefix="/api/family")

    @router.get("")
    async def corner(family: Annotated[Family, Depends(family_of)]) -> Corner:
        return await _corner_of(family, elsewhere)

    @router.delete("")
    async def delete_everything(family: Annotated[Family, Depends(family_of)]) -> Corner:
        await family.delete_everything()
        return await _corner_of(family, elsewhere)

    @router.put("/consent")
    async def give_consent(family: Annotated[Family, Depends(family_of)], agreement: Agreement) -> Corner:
        await family.consent(agreement.accepted_terms_id)
        return await _corner_of(family, elsewhere)

    @router.delete("/consent")
    async def withdraw_consent(family: Annotated[Family, Depends(family_of)]) -> Corner:
        await family.withdraw_consent()
        return await _corner_of(family, elsewhere)

    @router.put("/arrangements")
    async def arrange(family: Annotated[Family, Depends(family_of)], arrangements: Arrangements) -> Corner:
        await family.arrange(arrangements)
        return await _corner_of(family, elsewhere)

    @router.get("/export", response_class=StreamingResponse, responses={200: {"content": {"application/zip": {}}}})
    async def export(family: Annotated[Family, Depends(family_of)]) -> StreamingResponse:
        name = f"goodfellow-{(await family.arrangements()).today()}.zip"
        headers = {"Cache-Control": "no-store", "Content-Disposition": f'attachment; filename="{name}"'}
        return StreamingResponse(export_zip(family.store), media_type="application/zip", headers=headers)

    return router


def _children_routes(
    family_of: _FamilyOf, enrolled: Callable[..., Awaitable[Enrolled]], services: CornerServices
) -> APIRouter:
    router = APIRouter(prefix="/api/family")

    @router.post("/children", status_code=status.HTTP_201_CREATED)
    async def add_child(family: Annotated[Family, Depends(family_of)], profile: Profile) -> ShownChild:
        return await _shown(family, await family.add(profile), profile)

    @router.put("/children/{user_id}")
    async def change_child(
        family: Annotated[Family, Depends(family_of)], who: Annotated[Enrolled, Depends(enrolled)], profile: Profile
    ) -> ShownChild:
        await family.change(who.child.user_id, profile)
        return await _shown(family, who.child.user_id, profile)

    @router.delete("/children/{user_id}", status_code=status.HTTP_204_NO_CONTENT)
    async def delete_child(
        family: Annotated[Family, Depends(family_of)], who: Annotated[Enrolled, Depends(enrolled)]
    ) -> None:
        await family.delete(who.child.user_id)

    @router.post("/greeting")
    async def greet(name: Nickname) -> LineVoiced:
        """How Puck would say a nickname. With no sound while Puck's voice cannot be had."""
        await name.check()
        sound = await sound_of(f"Hello there, {name.spoken}!", services.speaker, services.names)
        return LineVoiced(line_id=0, text=f"Hello there, {name.nickname}!", sound=sound)

    return router


async def _corner_of(family: Family, sent_elsewhere: tuple[str, ...]) -> Corner:
    return Corner(
        terms=TERMS,
        terms_id=TERMS_ID,
        sent_elsewhere=sent_elsewhere,
        consented_at=await family.consented_at(),
        arrangements=await family.arrangements(),
        children=[await _shown(family, user_id, profile) for user_id, profile in (await family.profiles()).items()],
    )


async def _shown(family: Family, user_id: str, profile: Profile) -> ShownChild:
    week = [
        Minutes(day=day, played=round(spent.played_ms / 60_000, 1), active=round(spent.active_ms / 60_000, 1))
        for day, spent in (await family.week(user_id)).items()
    ]
    return ShownChild(id=user_id, profile=profile, week=week)
