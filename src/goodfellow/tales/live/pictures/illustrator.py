"""Pictures and music for a story's scenes, made in the voice's idle moments and never waited for."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

from goodfellow.core.errors import GoodfellowError, ModelError
from goodfellow.tales.family.storybook.scribe import Scribe
from goodfellow.tales.live import events
from goodfellow.tales.live.pictures.gallery import Exhibit, Gallery
from goodfellow.tales.live.senses.voice import Voice
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.supply import Supply
from goodfellow.tales.live.tasks import deadline
from goodfellow.tales.studio.ports import Composer, Painter


@dataclass(frozen=True)
class Studio:
    painter: Supply[Painter]
    composer: Supply[Composer]
    gallery: Gallery


@dataclass
class Illustrator:
    studio: Studio
    voice: Voice
    stage: Stage
    scribe: Scribe
    _wanted: tuple[str, str] | None = field(default=None, init=False)
    _changed: asyncio.Event = field(default_factory=asyncio.Event, init=False)
    _picture_up: AsyncExitStack = field(default_factory=AsyncExitStack, init=False)
    _music_up: AsyncExitStack = field(default_factory=AsyncExitStack, init=False)

    def draw_story_scene(self, scene: str, hero: str) -> None:
        """Returns at once. Both texts must have passed the gate."""
        self.scribe.turn_to(scene, hero)
        if (wanted := (scene, self.scribe.likeness)) != self._wanted:
            self._wanted = wanted
            self._changed.set()

    async def work(self) -> None:
        """For as long as the story lasts. A picture and its music stay up until the next ones are ready."""
        async with self._picture_up, self._music_up:
            await self._changed.wait()
            while True:
                await self.voice.next_lull()
                self._changed.clear()
                assert self._wanted
                making = self.stage.tasks.begin(self._illustrate(*self._wanted))
                try:
                    await self._changed.wait()
                finally:
                    making.cancel()
                    await asyncio.wait([making])

    async def _illustrate(self, scene: str, hero: str) -> None:
        try:
            await self._make_and_show(scene, hero)
        except GoodfellowError as error:
            await self.stage.report(error)

    async def _make_and_show(self, scene: str, hero: str) -> None:
        too_slow = ModelError("A picture or its music took too long: is this computer busy?")
        async with deadline(self.stage.timeouts.model_s, too_slow):
            picture = await (await self.studio.painter()).paint(scene, hero=hero, puppet=self.scribe.puppet)
        url = await self._put_up(self._picture_up, Exhibit(picture.png, "png"))
        await self.stage.announce(events.Illustration(url=url, text=scene))
        await self._pass_on(picture.note)
        async with self.stage.going_on_unsaved():
            await self.scribe.paste(scene, picture.png)
        await self.voice.next_lull()
        async with deadline(self.stage.timeouts.model_s, too_slow):
            music = await (await self.studio.composer()).compose(picture)
        url = await self._put_up(self._music_up, Exhibit(music.wav, "wav"))
        await self.stage.announce(events.MusicComposed(url=url))
        await self._pass_on(music.note)

    async def _pass_on(self, note: str | None) -> None:
        if note:
            await self.stage.report(ModelError(note))

    async def _put_up(self, place: AsyncExitStack, exhibit: Exhibit) -> str:
        await place.aclose()
        return await place.enter_async_context(self.studio.gallery.showing(exhibit))
