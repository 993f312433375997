"""The puppeteer that needs no key."""

from goodfellow.tales.studio.errands import in_thread
from goodfellow.tales.studio.hero import Hero
from goodfellow.tales.studio.likeness.colouring import resembling
from goodfellow.tales.studio.likeness.framing import framed
from goodfellow.tales.studio.likeness.photo import open_photo
from goodfellow.tales.studio.likeness.sitter import sitter_in
from goodfellow.tales.studio.painting.encoding import png
from goodfellow.tales.studio.ports import Work
from goodfellow.tales.studio.puppet import views


class LocalPuppeteer:
    async def study(self, hero: Hero, upload: bytes) -> tuple[Hero, bytes]:
        def look() -> tuple[Hero, bytes]:
            frame = framed(open_photo(upload))
            return resembling(hero, sitter_in(frame)), png(frame)

        return await in_thread(look)

    async def turn(self, hero: Hero) -> list[Work]:
        return [Work(view, "webp") for view in await in_thread(lambda: views.turnaround(hero))]

    async def sketch(self, hero: Hero, *, hair_only: bool) -> Work:
        return Work(await in_thread(lambda: (views.hair_sketch if hair_only else views.sketch)(hero)), "webp")
