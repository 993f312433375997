"""The local painter of scenes."""

import logging
from collections.abc import Awaitable, Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from goodfellow.core.errors import ModelError
from goodfellow.llm.port import Embedder
from goodfellow.tales.studio.encoding import png
from goodfellow.tales.studio.hero import Hero
from goodfellow.tales.studio.painting.easel import Easel
from goodfellow.tales.studio.painting.figures.layout import lay_out
from goodfellow.tales.studio.painting.figures.placing import paint_figures
from goodfellow.tales.studio.painting.scenery.weather import weather_behind, weather_in_front
from goodfellow.tales.studio.painting.settings import SETTINGS
from goodfellow.tales.studio.parsing.nearest import NearestWords
from goodfellow.tales.studio.parsing.parser import parse_scene, unknown_nouns
from goodfellow.tales.studio.ports import Picture, check_text
from goodfellow.tales.studio.scene import Scene
from goodfellow.tales.studio.threads import in_thread

logger = logging.getLogger(__name__)


class WatercolorPainter:
    def __init__(self, embedder: Callable[[], Awaitable[Embedder]], cache_folder: Path) -> None:
        """The embedder is asked for only when a text has a noun that the catalogue lacks."""
        self._embedder = embedder
        self._cache_folder = cache_folder
        self._nearest: NearestWords | None = None

    async def paint(self, text: str, *, hero: str = "", puppet: Hero | None = None) -> Picture:
        scene = await self.read(text, hero=hero, puppet=puppet)
        return Picture(await in_thread(lambda: png(painted(scene))), text)

    async def read(self, text: str, *, hero: str = "", puppet: Hero | None = None) -> Scene:
        check_text(text, hero)
        guesses = {}
        if unknown := unknown_nouns(hero) + unknown_nouns(text):
            try:
                self._nearest = self._nearest or NearestWords(await self._embedder(), self._cache_folder)
                guesses = await self._nearest.guess(unknown)
            except ModelError as error:
                logger.warning("Only things that the painter knows by name are in the picture. %s", error)
        return parse_scene(text, hero=hero, puppet=puppet, guesses=guesses)


def painted(scene: Scene) -> NDArray[np.uint8]:
    easel = Easel(scene)
    stage = SETTINGS[scene.setting](easel)
    weather_behind(easel)
    paint_figures(easel, stage, lay_out(easel, stage))
    if stage.foreground:
        stage.foreground()
    weather_in_front(easel)
    return easel.sheet.dried()
