"""Music and theme tunes by Lyria."""

from dataclasses import dataclass

from goodfellow.tales.studio.cloud.media import stills
from goodfellow.tales.studio.cloud.media.music_loop import looped_wav
from goodfellow.tales.studio.cloud.prompts import prompt, sound_of, style_of
from goodfellow.tales.studio.cloud.service import Service
from goodfellow.tales.studio.hero import Hero, Theme
from goodfellow.tales.studio.ports import MediaFile, Music, Picture
from goodfellow.tales.studio.threads import in_thread


@dataclass(frozen=True)
class LyriaMusician:
    service: Service

    async def compose(self, picture: Picture) -> Music:
        return Music(await self._piece(prompt("music", text=picture.text), picture.png))

    async def compose_theme(self, hero: Hero, theme: Theme, portrait: MediaFile) -> MediaFile:
        words = prompt("theme", style=style_of(hero), theme=sound_of(theme))
        return MediaFile(await self._piece(words, portrait.content), "wav")

    async def _piece(self, words: str, picture: bytes) -> bytes:
        clip = await self.service.interact(words, await in_thread(lambda: stills.to_send(picture)), "audio")
        return await in_thread(lambda: looped_wav(clip))
