"""The studio's ports, filled by whichever maker a grown-up has chosen."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from goodfellow.tales.studio.cloud.commission import Commission
from goodfellow.tales.studio.hero import Hero, Theme
from goodfellow.tales.studio.ports import (
    Animator,
    Composer,
    Music,
    Painter,
    Picture,
    Portraitist,
    ThemeComposer,
    Work,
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
class Commissions:
    pictures: Commission[Artist]
    video: Commission[Animator]
    music: Commission[Musician]
    deadlines: Deadlines


@dataclass(frozen=True)
class StoryMakers:
    commissions: Commissions
    painter: Callable[[], Awaitable[Painter]]
    composer: Callable[[], Awaitable[Composer]]

    async def paint(self, text: str, *, hero: str = "", puppet: Hero | None = None) -> Picture:
        check_text(text, hero)

        def by(painter: Painter) -> Awaitable[Picture]:
            return painter.paint(text, hero=hero, puppet=puppet)

        async def locally() -> Picture:
            return await by(await self.painter())

        return await self.commissions.pictures.fulfil("picture", self.commissions.deadlines.story_s, by, locally)

    async def compose(self, picture: Picture) -> Music:
        def by(composer: Composer) -> Awaitable[Music]:
            return composer.compose(picture)

        async def locally() -> Music:
            return await by(await self.composer())

        return await self.commissions.music.fulfil("music", self.commissions.deadlines.story_s, by, locally)


@dataclass(frozen=True)
class WorkshopMakers:
    commissions: Commissions
    portraitist: Portraitist
    animator: Animator
    composer: ThemeComposer

    async def portray(self, hero: Hero, photo: bytes | None) -> Work:
        def by(portraitist: Portraitist) -> Awaitable[Work]:
            return portraitist.portray(hero, photo)

        deadline_s = self.commissions.deadlines.workshop_s
        return await self.commissions.pictures.fulfil("portrait", deadline_s, by, partial(by, self.portraitist))

    async def animate(self, hero: Hero, portrait: Work) -> Work:
        def by(animator: Animator) -> Awaitable[Work]:
            return animator.animate(hero, portrait)

        deadline_s = self.commissions.deadlines.video_s
        return await self.commissions.video.fulfil("video", deadline_s, by, partial(by, self.animator))

    async def compose_theme(self, hero: Hero, theme: Theme, portrait: Work) -> Work:
        def by(composer: ThemeComposer) -> Awaitable[Work]:
            return composer.compose_theme(hero, theme, portrait)

        deadline_s = self.commissions.deadlines.workshop_s
        return await self.commissions.music.fulfil("tune", deadline_s, by, partial(by, self.composer))
