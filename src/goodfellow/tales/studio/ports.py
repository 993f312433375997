"""What a story and the workshop ask of whoever makes their pictures, videos and music."""

from dataclasses import dataclass
from typing import Protocol

from goodfellow.core.errors import InputError
from goodfellow.store.media.files import Kind
from goodfellow.tales.studio.hero import Hero, Theme

MAX_TEXT_CHARS = 4000
MAX_PHOTO_MEGABYTES = 40
MAX_PHOTO_MEGAPIXELS = 110
VIDEO_SECONDS = 4


@dataclass(frozen=True)
class Picture:
    png: bytes
    text: str
    """The words that it illustrates."""
    note: str | None = None
    """For the grown-up, as when the maker that they chose failed and another stood in."""


@dataclass(frozen=True)
class Music:
    wav: bytes
    """16-bit PCM, whose end runs on into its start."""
    note: str | None = None


def check_text(text: str, hero: str) -> None:
    if not any(map(str.isalnum, text)):
        raise InputError("There is nothing to paint: give a text with words in it.")
    if (length := max(len(text), len(hero))) > MAX_TEXT_CHARS:
        raise InputError(
            f"The text has {length:,} characters, and a picture is painted from at most {MAX_TEXT_CHARS:,}."
        )


class Painter(Protocol):
    async def paint(self, text: str, *, hero: str = "", puppet: Hero | None = None) -> Picture:
        """Raises InputError if the text has no words or is longer than MAX_TEXT_CHARS.

        A hero, as in "Juno, a young otter", is in the picture, and looks the same whenever so described. Further
        sentences there, such as a story's first scene, count only for the hero's colour. A puppet, the child's own
        hero, is in the picture too: it plays the story's hero if that is a person, and goes along with any other.
        """


class Composer(Protocol):
    async def compose(self, picture: Picture) -> Music: ...


@dataclass(frozen=True)
class MediaFile:
    """Something made in the workshop."""

    content: bytes
    kind: Kind
    note: str | None = None


class Portraitist(Protocol):
    async def portray(self, hero: Hero, photo: bytes | None) -> MediaFile:
        """A picture of the hero's head and shoulders.

        The photo is an upright PNG of one head, cut from the upload and free of its metadata. It must not be kept.
        """


class Animator(Protocol):
    async def animate(self, hero: Hero, portrait: MediaFile) -> MediaFile:
        """A video of VIDEO_SECONDS, to be played in a loop."""


class ThemeComposer(Protocol):
    async def compose_theme(self, hero: Hero, theme: Theme, portrait: MediaFile) -> MediaFile: ...


class Puppeteer(Protocol):
    async def study(self, hero: Hero, upload: bytes) -> tuple[Hero, bytes]:
        """The hero with the looks of whoever is in the upload, and the photo for a Portraitist.

        Raises InputError unless it is a picture of one face.
        """

    async def turn(self, hero: Hero) -> list[MediaFile]:
        """Eight views, from the front and then round."""

    async def sketch(self, hero: Hero, *, hair_only: bool) -> MediaFile: ...
