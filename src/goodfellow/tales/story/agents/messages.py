"""What the agents send each other. Session state does not cross A2A, so a message holds all that its reader needs."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Literal

from pydantic import Field

from goodfellow.tales.frozen import FrozenModel
from goodfellow.tales.story.blueprint import Blueprint, Passage
from goodfellow.tales.story.engine import Progress
from goodfellow.tales.story.findings import Findings
from goodfellow.tales.story.wish import Wish

Seconds = Annotated[float, Field(ge=0, le=3600)]


class Ruling(FrozenModel):
    """The Guardian's answer."""

    status: Literal["pass", "fail"]
    feedback: Passage
    unfit: Annotated[tuple[Passage, ...], Field(max_length=20)] = ()
    """The facts and play ideas that it objects to, word for word."""


class SeekerRequest(FrozenModel):
    """For the Seeker, who answers with `Findings`."""

    wish: Wish
    feedback: Annotated[tuple[Ruling, ...], Field(max_length=3)] = ()
    """The Guardian's rulings on its earlier findings."""


class GuardianRequest(FrozenModel):
    """For the Guardian."""

    wish: Wish
    findings: Findings


class StorysmithRequest(FrozenModel):
    """For the Storysmith, who answers with a `Blueprint`."""

    wish: Wish
    findings: Findings
    budget_s: Seconds


class OrchestratorRequest(FrozenModel):
    """For the Orchestrator, who answers with `Progress` and then an `Outcome`."""

    wish: Wish
    budget_s: Seconds = 50
    """How soon the Storysmith should have finished."""


class Outcome(FrozenModel):
    blueprint: Blueprint | None
    why_not: Passage | None = None
    """Why there is no story, for a grown-up."""


ReportProgress = Callable[[Progress], Awaitable[None]]
AskOrchestrator = Callable[[OrchestratorRequest, ReportProgress], Awaitable[Outcome]]
