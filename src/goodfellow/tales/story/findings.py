"""What the Adventure Seeker finds for a wish: true facts, and moves to play."""

from typing import Annotated

from pydantic import Field

from goodfellow.tales.frozen import FrozenModel
from goodfellow.tales.moves.catalogue import MoveName
from goodfellow.tales.story.blueprint import Passage, Phrase


class Fact(FrozenModel):
    text: Passage
    """True, and whole by itself."""
    question: Phrase | None = None
    """What a curious child might ask, to which the text is the answer."""


class PlayIdea(FrozenModel):
    move: MoveName
    idea: Phrase


class Findings(FrozenModel):
    facts: Annotated[tuple[Fact, ...], Field(min_length=1, max_length=5)]
    """The nearest to the topic first."""
    play_ideas: Annotated[tuple[PlayIdea, ...], Field(max_length=6)]
    warning: Passage | None = None
    """Something that a grown-up should put right. It is no part of the story."""
