"""What a story tells the page."""

from collections.abc import Awaitable, Callable
from typing import Literal

from pydantic import BaseModel, ConfigDict

from goodfellow.tales.moves.catalogue import MoveName


class _Event(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)


class LineVoiced(_Event):
    """One sentence to play after those before it. The page answers with `line_played`."""

    type: Literal["line_voiced"] = "line_voiced"
    line_id: int
    text: str
    sample_rate_hz: int
    pcm16_base64: str


class ListeningBegan(_Event):
    type: Literal["listening_began"] = "listening_began"


class ThinkingBegan(_Event):
    type: Literal["thinking_began"] = "thinking_began"


class WatchingBegan(_Event):
    """The page sends `pose_seen` from now until Puck does something else."""

    type: Literal["watching_began"] = "watching_began"
    challenge_id: str
    move: MoveName
    label: str


class ChildHeard(_Event):
    """Only words that passed the gate."""

    type: Literal["child_heard"] = "child_heard"
    text: str


class EnergyChanged(_Event):
    """The stored Heroic Energy, from 0 to 100."""

    type: Literal["energy_changed"] = "energy_changed"
    energy: int


class TroubleMet(_Event):
    """One sentence for a grown-up. The story goes on unless the socket then closes."""

    type: Literal["trouble_met"] = "trouble_met"
    message: str


class StoryEnded(_Event):
    type: Literal["story_ended"] = "story_ended"
    reason: Literal["finished", "needs_grown_up"]


Event = (
    LineVoiced | ListeningBegan | ThinkingBegan | WatchingBegan | ChildHeard | EnergyChanged | TroubleMet | StoryEnded
)
Announce = Callable[[Event], Awaitable[None]]
