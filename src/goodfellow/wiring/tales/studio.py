"""Who makes the pictures and the music."""

from goodfellow.core.settings import Settings
from goodfellow.tales.studio.ports import Composer, Painter
from goodfellow.wiring.models import Models


def painter(settings: Settings, models: Models) -> Painter:
    from goodfellow.tales.studio.painting.painter import WatercolorPainter

    return WatercolorPainter(models.embedder, settings.cache / "studio")


def composer() -> Composer:
    from goodfellow.tales.studio.music.composer import LoopComposer

    return LoopComposer()
