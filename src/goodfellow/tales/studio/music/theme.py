"""A hero's theme tune. The theme sets the kind of piece, and the hero's style its key, pace, room and second voice."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from goodfellow.tales.studio.hero import Hero, Style, Theme
from goodfellow.tales.studio.music.composer import recorded
from goodfellow.tales.studio.music.score import Note, arrange
from goodfellow.tales.studio.music.style import MusicStyle
from goodfellow.tales.studio.music.tune import write_tune
from goodfellow.tales.studio.ports import MediaFile
from goodfellow.tales.studio.scene import seed_of
from goodfellow.tales.studio.threads import in_thread


class _Character(NamedTuple):
    voice: str
    semitones_up: int
    longer_s: int
    room_s: float


_WALTZ = MusicStyle(
    tonic=59,
    minor=False,
    bars=12,
    beats=3,
    lively=True,
    lead="flute",
    second="strings",
    accompanist="marimba",
    room_s=2,
    ornament="bird",
    loop_s=16,
)
_THEMES: dict[Theme, MusicStyle] = {
    "forest": _WALTZ,
    "sorcerer": replace(
        _WALTZ,
        tonic=62,
        minor=True,
        bars=8,
        beats=4,
        lively=False,
        lead="music box",
        accompanist="pizzicato",
        ornament="chime",
        loop_s=19,
    ),
    "harp": replace(
        _WALTZ, tonic=61, bars=8, lively=False, lead="harp", accompanist="harp", ornament="harp", loop_s=20
    ),
    "march": replace(
        _WALTZ, tonic=57, bars=8, beats=4, lead="horn", accompanist="pizzicato", ornament="chime", marching=True
    ),
}
_CHARACTERS: dict[Style, _Character] = {
    "elf": _Character("flute", 2, 0, 2),
    "wizard": _Character("music box", -1, 1, 3.2),
    "royal": _Character("horn", 0, 1, 2.5),
    "critter": _Character("marimba", 3, -1, 1.2),
}


class LocalThemeComposer:
    async def compose_theme(self, hero: Hero, theme: Theme, portrait: MediaFile) -> MediaFile:
        seed = seed_of(hero.name + hero.skin + hero.hair)
        return MediaFile(await in_thread(lambda: theme_tune(theme, hero.style, seed)), "wav")


def theme_tune(theme: Theme, style: Style, seed: int) -> bytes:
    """A WAV of 15 to 21 seconds, whose end runs on into its start. Blocks."""
    return recorded(*theme_score(theme, style, seed), abs(seed))


def theme_score(theme: Theme, style: Style, seed: int) -> tuple[list[Note], MusicStyle]:
    plain, character = _THEMES[theme], _CHARACTERS[style]
    suited = replace(
        plain,
        tonic=plain.tonic + character.semitones_up,
        second=plain.second if character.voice == plain.lead else character.voice,
        room_s=character.room_s,
        loop_s=plain.loop_s + character.longer_s,
    )
    rng = np.random.default_rng([abs(seed), *f"{theme} {style}".encode()])
    return arrange(write_tune(suited, rng), suited, rng), suited
