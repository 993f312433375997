"""The local Puppeteer: a hero's looks from a photo, and pictures of its puppet."""

from goodfellow.tales.studio.encoding import png
from goodfellow.tales.studio.hero import Hero
from goodfellow.tales.studio.photo.colouring import resembling
from goodfellow.tales.studio.photo.framing import framed
from goodfellow.tales.studio.photo.opening import open_photo
from goodfellow.tales.studio.photo.subject import subject_in
from goodfellow.tales.studio.ports import MediaFile
from goodfellow.tales.studio.puppet import views
from goodfellow.tales.studio.threads import in_thread


class LocalPuppeteer:
    async def study(self, hero: Hero, upload: bytes) -> tuple[Hero, bytes]:
        def look() -> tuple[Hero, bytes]:
            frame = framed(open_photo(upload))
            return resembling(hero, subject_in(frame)), png(frame)

        return await in_thread(look)

    async def turn(self, hero: Hero) -> list[MediaFile]:
        return [MediaFile(view, "webp") for view in await in_thread(lambda: views.turnaround(hero))]

    async def sketch(self, hero: Hero, *, hair_only: bool) -> MediaFile:
        return MediaFile(await in_thread(lambda: (views.hair_sketch if hair_only else views.sketch)(hero)), "webp")
