"""What a picture is to show."""

import zlib
from dataclasses import dataclass

from goodfellow.tales.studio.catalogue import Thing
from goodfellow.tales.studio.hero import Hero

MAX_COUNT = 12
"""Of one thing. A larger number is painted as this many."""
MAX_KINDS = 8
INDOORS = ("bedroom", "kitchen", "classroom", "room")


@dataclass(frozen=True)
class Figure:
    thing: Thing
    count: int = 1
    colour: str | None = None
    """As "#rrggbb". For a person, that of the clothes."""
    scale: float = 1.0
    doing: str | None = None
    """What the text says that it does, as named in words.toml."""
    aboard: str | None = None
    """The name of the thing that it rides."""
    wearing: "Figure | None" = None
    hair: str | None = None
    skin: str | None = None
    look: int = 0
    """Picks whatever the text leaves open about a person."""
    puppet: Hero | None = None
    """If it is the child's own hero."""


@dataclass(frozen=True)
class Scene:
    setting: str
    beyond: frozenset[str] = frozenset()
    """Other settings that the text names, which may show in the distance."""
    time: str = "day"
    season: str = "summer"
    weather: frozenset[str] = frozenset()
    """Also what hangs in the sky: sun, moon, stars, rainbow."""
    mood: str | None = None
    figures: tuple[Figure, ...] = ()
    """The one that the picture is about comes first."""
    absent: frozenset[str] = frozenset()
    """Things and weather that the text says are not there."""
    seed: int = 0


def seed_of(text: str) -> int:
    return zlib.crc32(" ".join(text.casefold().split()).encode(errors="replace"))
