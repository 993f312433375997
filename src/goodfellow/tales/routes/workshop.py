"""The routes of the Character Workshop."""

import re
import sys
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Header, HTTPException, Path, Query, Request, Response, status
from pydantic import BaseModel, ConfigDict
from starlette.requests import ClientDisconnect

from goodfellow.access.pin import GROWN_UP
from goodfellow.core.errors import InputError
from goodfellow.tales.family.heroes.store import SavedHero
from goodfellow.tales.routes.household import ID_PATTERN, Household, Households
from goodfellow.tales.routes.openapi import file_route
from goodfellow.tales.studio.hero import Hero, Name, Style, Theme
from goodfellow.tales.studio.ports import MAX_PHOTO_MEGABYTES, MediaFile

UserId = Annotated[str, Path(pattern=ID_PATTERN)]

_MEDIA_TYPES = {"jpg": "image/jpeg", "wav": "audio/wav", "mp4": "video/mp4", "webm": "video/webm"}
_PHOTO_BODY = {
    "requestBody": {"required": True, "content": {"image/*": {"schema": {"type": "string", "format": "binary"}}}}
}


class ShownHero(BaseModel):
    look: Hero
    from_photo: bool
    portrait_url: str
    view_urls: list[str]
    video_url: str | None
    theme: Theme | None
    tune_url: str | None


class Workbench(BaseModel):
    hero: ShownHero | None
    note: str | None
    """For the grown-up, about what has just been made."""
    working: bool
    """Whether a step that was asked for earlier, as before a reload, is still being done."""
    max_photo_megabytes: int


class ThemeChoice(BaseModel):
    model_config = ConfigDict(extra="forbid")

    theme: Theme


class Sketch(Hero):
    part: Literal["whole", "hair"] = "whole"


def workshop_router(households: Households) -> APIRouter:
    router = APIRouter(tags=["Workshop"])
    router.include_router(_making_routes(households))

    @router.get("/api/heroes/{user_id}")
    async def hero(home: Annotated[Household, Depends(households)], user_id: UserId) -> Workbench:
        # Asked first, so that a hero that is being replaced is never given as final.
        working = home.workshop.is_working_for(user_id)
        return _shown(user_id, await home.workshop.hero_store(user_id).load(), working=working)

    @router.delete("/api/heroes/{user_id}", dependencies=[GROWN_UP])
    async def delete_hero(home: Annotated[Household, Depends(households)], user_id: UserId) -> Workbench:
        await home.workshop.delete(user_id)
        return _shown(user_id, None)

    @router.get("/api/heroes/{user_id}/files/{name}", **file_route("image/*", "audio/wav", "video/*", in_ranges=True))
    async def hero_file(
        home: Annotated[Household, Depends(households)],
        user_id: UserId,
        name: str,
        wanted: Annotated[str, Header(alias="range")] = "",
    ) -> Response:
        if not (file := await home.workshop.hero_store(user_id).file(name)):
            raise HTTPException(status.HTTP_404_NOT_FOUND, "The hero has no such file.")
        return _served(file, wanted)

    @router.get("/api/workshop/sketch", **file_route("image/*"))
    async def sketch(home: Annotated[Household, Depends(households)], asked: Annotated[Sketch, Query()]) -> Response:
        file = await home.workshop.sketch(Hero(**asked.model_dump(exclude={"part"})), hair_only=asked.part == "hair")
        return Response(file.content, media_type=_media_type(file), headers={"Cache-Control": "private, max-age=3600"})

    return router


def _making_routes(households: Households) -> APIRouter:
    async def allowed(home: Annotated[Household, Depends(households)], user_id: UserId) -> None:
        await home.family.allowed(user_id)

    router = APIRouter(prefix="/api/heroes/{user_id}", dependencies=[Depends(allowed)])

    @router.put("")
    async def build_hero(home: Annotated[Household, Depends(households)], user_id: UserId, hero: Hero) -> Workbench:
        return _shown(user_id, *await home.workshop.build(user_id, hero))

    # A bare body, because a form's file would be spooled to disk. `_photo` holds the limit, so as to name it.
    @router.post("/photo", max_body_size=sys.maxsize, openapi_extra=_PHOTO_BODY)
    async def paint_hero(
        home: Annotated[Household, Depends(households)],
        user_id: UserId,
        request: Request,
        style: Style,
        name: Name = "",
    ) -> Workbench:
        hero = Hero(style=style, name=name)
        return _shown(user_id, *await home.workshop.paint_from(user_id, hero, lambda: _photo(request)))

    @router.put("/puppet")
    async def change_puppet(home: Annotated[Household, Depends(households)], user_id: UserId, hero: Hero) -> Workbench:
        return _shown(user_id, *await home.workshop.change_puppet(user_id, hero))

    @router.post("/video")
    async def animate_hero(home: Annotated[Household, Depends(households)], user_id: UserId) -> Workbench:
        return _shown(user_id, *await home.workshop.animate(user_id))

    @router.put("/tune")
    async def compose_theme(
        home: Annotated[Household, Depends(households)], user_id: UserId, choice: ThemeChoice
    ) -> Workbench:
        return _shown(user_id, *await home.workshop.compose(user_id, choice.theme))

    return router


async def _photo(request: Request) -> bytes:
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise InputError("Send the photo itself as the body, not in a form.")
    content = bytearray()
    try:
        async for chunk in request.stream():
            content += chunk
            if len(content) > MAX_PHOTO_MEGABYTES * 1_000_000:
                detail = f"That photo is larger than {MAX_PHOTO_MEGABYTES} MB: choose a smaller one."
                raise HTTPException(status.HTTP_413_CONTENT_TOO_LARGE, detail)
    except ClientDisconnect:
        raise InputError("The photo did not arrive whole: send it again.") from None
    return bytes(content)


def _shown(user_id: str, saved: SavedHero | None, note: str | None = None, *, working: bool = False) -> Workbench:
    files = f"/api/heroes/{user_id}/files/"
    hero = saved and ShownHero(
        look=saved.hero,
        from_photo=saved.from_photo,
        portrait_url=files + saved.portrait,
        view_urls=[files + view for view in saved.views],
        video_url=saved.video and files + saved.video,
        theme=saved.theme,
        tune_url=saved.tune and files + saved.tune,
    )
    return Workbench(hero=hero, note=note, working=working, max_photo_megabytes=MAX_PHOTO_MEGABYTES)


def _media_type(file: MediaFile) -> str:
    return _MEDIA_TYPES.get(file.kind, f"image/{file.kind}")


def _served(file: MediaFile, wanted: str) -> Response:
    """Safari plays a video only from a server that answers ranges. Any form but the usual one gets the whole file."""
    size = len(file.content)
    # A deleted portrait must not live on in the browser's cache.
    headers = {"Cache-Control": "no-store", "Accept-Ranges": "bytes"}
    if span := re.fullmatch(r"bytes=([0-9]{1,12})-([0-9]{0,12})", wanted):
        first, last = int(span[1]), min(int(span[2] or size), size - 1)
        if first <= last:
            headers["Content-Range"] = f"bytes {first}-{last}/{size}"
            return Response(file.content[first : last + 1], status.HTTP_206_PARTIAL_CONTENT, headers, _media_type(file))
    return Response(file.content, headers=headers, media_type=_media_type(file))
