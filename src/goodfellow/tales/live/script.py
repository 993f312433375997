"""The words that are written in advance: plots, and what Puck says around them."""

import tomllib
from importlib.resources import files
from typing import Self

from pydantic import BaseModel, ConfigDict

from goodfellow.tales.moves.catalogue import MoveName


class _Written(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Question(_Written):
    text: str
    nudge: str
    """Said when no answer comes."""
    own_idea: str
    """Stands in for the child's answer if there is still none."""


class Beat(_Written):
    """One step of a plot. Its parts happen in the order of its fields."""

    lead: str
    """Spoken as written, so the plot holds together whatever the narrator says."""
    question: Question | None = None
    move: MoveName | None = None
    direction: str
    """The question that the narrator answers. A small model keeps to a question better than to an order."""
    fallback: str
    """Spoken if the narrator has nothing fit to say."""


class Plot(_Written):
    beats: tuple[Beat, ...]
    ending: str


class Asides(_Written):
    greeting: str
    own_idea: str
    out_of_view: str
    no_camera: str
    move_on: str
    farewell: str


class Script(_Written):
    asides: Asides
    plots: tuple[Plot, ...]

    @classmethod
    def load(cls) -> Self:
        return cls.model_validate(tomllib.loads(files(__package__).joinpath("script.toml").read_text(encoding="utf-8")))
