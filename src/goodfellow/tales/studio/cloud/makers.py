"""The studio's ports, filled by whichever maker a grown-up has chosen."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from goodfellow.tales.studio.cloud.job import CloudJob
from goodfellow.tales.studio.hero import Hero, Theme
from goodfellow.tales.studio.ports import (
    Animator,
    Composer,
    MediaFile,
    Music,
    Painter,
    Picture,
    Portraitist,
    ThemeComposer,
    check_text,
)


class Artist(Painter, Portraitist, Protocol):
    pass


class Musician(Composer, ThemeComposer, Protocol):
    pass


@dataclass(frozen=True)
class Deadlines:
    """Each leaves the local maker time to stand in, before the story or the workshop gives up."""

    story_s: float = 30
    workshop_s: float = 90
    video_s: float = 180
    poll_s: float = 5
    """Between askings after a video."""


@dataclass(frozen=True)
class CloudJobs:
    pictures: CloudJob[Artist]
    video: CloudJob[Animator]
    music: CloudJob[Musician]
    deadlines: Deadlines


@dataclass(frozen=True)
class StoryMakers:
    jobs: CloudJobs
    painter: Callable[[], Awaitable[Painter]]
    composer: Callable[[], Awaitable[Composer]]

    async def paint(self, text: str, *, hero: str = "", puppet: Hero | None = None) -> Picture:
        check_text(text, hero)

        def by(painter: Painter) -> Awaitable[Picture]:
            return painter.paint(text, hero=hero, puppet=puppet)

        async def locally() -> Picture:
            return await by(await self.painter())

        return await self.jobs.pictures.make("picture", self.jobs.deadlines.story_s, by, locally)

    async def compose(self, picture: Picture) -> Music:
        def by(composer: Composer) -> Awaitable[Music]:
            return composer.compose(picture)

        async def locally() -> Music:
            return await by(await self.composer())

        return await self.jobs.music.make("music", self.jobs.deadlines.story_s, by, locally)


@dataclass(frozen=True)
class WorkshopMakers:
    jobs: CloudJobs
    portraitist: Portraitist
    animator: Animator
    composer: ThemeComposer

    async def portray(self, hero: Hero, photo: bytes | None) -> MediaFile:
        def by(portraitist: Portraitist) -> Awaitable[MediaFile]:
            return portraitist.portray(hero, photo)

        deadline_s = self.jobs.deadlines.workshop_s
        return await self.jobs.pictures.make("portrait", deadline_s, by, partial(by, self.portraitist))

    async def animate(self, hero: Hero, portrait: MediaFile) -> MediaFile:
        def by(animator: Animator) -> Awaitable[MediaFile]:
            return animator.animate(hero, portrait)

        deadline_s = self.jobs.deadlines.video_s
        return await self.jobs.video.make("video", deadline_s, by, partial(by, self.animator))

    async def compose_theme(self, hero: Hero, theme: Theme, portrait: MediaFile) -> MediaFile:
        def by(composer: ThemeComposer) -> Awaitable[MediaFile]:
            return composer.compose_theme(hero, theme, portrait)

        deadline_s = self.jobs.deadlines.workshop_s
        return await self.jobs.music.make("tune", deadline_s, by, partial(by, self.composer))
