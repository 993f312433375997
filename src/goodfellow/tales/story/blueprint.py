"""A whole story, ready to be told."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from goodfellow.tales.frozen import FrozenModel
from goodfellow.tales.moves.catalogue import MoveName

Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Passage = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1500)]


class Option(FrozenModel):
    label: Phrase
    """One to four words that a child can say or tap."""
    outcome: Passage
    """What happens if it is picked. The next beat follows on from every option."""


class Beat(FrozenModel):
    text: Passage
    """What Puck says. It ends by asking for the beat's move and magic word, or with the question of its choice."""
    move: MoveName | None = None
    magic_word: Phrase | None = None
    options: Annotated[tuple[Option, ...], Field(max_length=3)] = ()
    scene: Phrase | None = None
    """What the picture shows from here on, if that changes."""

    @model_validator(mode="after")
    def _asks_one_thing(self) -> Self:
        if (self.move is None) != (self.magic_word is None):
            raise ValueError("a challenge needs both a move and a magic word")
        if len(self.options) == 1:
            raise ValueError("a choice needs two or three options")
        if self.move and self.options:
            raise ValueError("a beat is a challenge or a choice, not both")
        return self

    def endings(self) -> list[str]:
        """Each passage that can be the last one heard before the next beat."""
        return [option.outcome for option in self.options] or [self.text]


class Blueprint(FrozenModel):
    title: Phrase
    hero: Phrase
    """As in "Juno, a young otter"."""
    fact: Passage | None
    """The true thing that the story teaches, word for word as it stands in a beat. A chapter has none."""
    beats: Annotated[tuple[Beat, ...], Field(min_length=1, max_length=20)]

    def passages(self) -> Iterator[str]:
        """Everything that may be shown or spoken, in order."""
        yield self.title
        yield self.hero
        for beat in self.beats:
            yield from filter(None, (beat.scene, beat.text, beat.magic_word))
            for option in beat.options:
                yield option.label
                yield option.outcome
