from types import SimpleNamespace

import pytest

from goodfellow.core.settings import Settings
from goodfellow.tales.studio.cloud.makers import Deadlines, StoryMakers, WorkshopMakers
from goodfellow.tales.studio.hero import Hero
from goodfellow.tales.studio.ports import MediaFile, Picture
from goodfellow.wiring.tales.cloud_makers import open_cloud_jobs
from goodfellow.wiring.tales.providers import open_providers
from tests.support.services.google_makers import choose, google_makers, painting
from tests.support.tales.scripted import ScriptedArtist, supplied


class Preferences(dict):
    load, save = dict.get, dict.__setitem__


class StandIn:
    async def portray(self, *_):
        return MediaFile(b"local", "jpg")

    animate = compose_theme = portray


@pytest.fixture
def google(monkeypatch):
    monkeypatch.setattr("goodfellow.tales.studio.cloud.gemini.sketch", lambda _: painting("tan"))
    with google_makers(monkeypatch) as google:
        yield google


@pytest.fixture
def cloud_makers(google):
    """The makers as they are wired, with every job chosen, and quick local ones behind them."""

    async def hired(**deadlines):
        settings, artist, local = Settings(), supplied(ScriptedArtist()), StandIn()
        providers = open_providers(settings, SimpleNamespace(preferences=Preferences()))
        await choose(providers, "pictures", "video", "music")
        jobs = open_cloud_jobs(settings, providers, Deadlines(poll_s=0, **deadlines))
        story, workshop = StoryMakers(jobs, artist, artist), WorkshopMakers(jobs, local, local, local)
        hero, portrait = Hero(style="wizard", name="Adalind"), MediaFile(painting("gold", (400, 500)), "jpg")
        return SimpleNamespace(
            providers=providers,
            paint=story.paint,
            portray=workshop.portray,
            picture=lambda: story.paint("A meadow"),
            music=lambda: story.compose(Picture(painting("gold"), "A meadow")),
            video=lambda: workshop.animate(hero, portrait),
            tune=lambda: workshop.compose_theme(hero, "march", portrait),
        )

    return hired
