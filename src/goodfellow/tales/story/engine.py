"""The story engine's port: what the app asks of it, and what it hears back."""

from collections.abc import AsyncGenerator
from typing import Annotated, Literal, Protocol

from pydantic import Field

from goodfellow.tales.frozen import FrozenModel
from goodfellow.tales.story.blueprint import Blueprint, Passage
from goodfellow.tales.story.wish import Wish

AgentName = Literal["seeker", "guardian", "storysmith", "orchestrator"]


class Progress(FrozenModel):
    type: Literal["progress"] = "progress"
    agent: AgentName
    said: Passage
    """Fit to be shown to a child."""
    seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0
    """How long the agent worked on this. Zero for a warning, or when the Orchestrator only hands work on."""


class Drafted(FrozenModel):
    type: Literal["drafted"] = "drafted"
    blueprint: Blueprint
    source: Literal["written", "library"]
    note: str | None = None
    """What to tell the child first, when this is not the story that they asked for."""
    needs_grown_up: bool = False
    """The topic told of harm or danger. The note is then a caring answer, and the game should pause."""


class StoryEngine(Protocol):
    def draft(self, wish: Wish) -> AsyncGenerator[Progress | Drafted, None]:
        """Progress, and then always one `Drafted`. Closing the generator stops the work."""
