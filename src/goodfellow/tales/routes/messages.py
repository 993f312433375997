"""The JSON on a story's socket. The microphone travels beside it, as binary messages of mono 16-bit PCM."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from goodfellow.tales.live.events import Event
from goodfellow.tales.moves.pose import Pose


class MirrorOpened(BaseModel):
    """The first message, and only the first."""

    type: Literal["mirror_opened"]
    sample_rate_hz: Annotated[int, Field(ge=8_000, le=384_000)]


class LinePlayed(BaseModel):
    type: Literal["line_played"]
    line_id: int


class PoseSeen(BaseModel):
    type: Literal["pose_seen"]
    challenge_id: str
    pose: Pose


ClientMessage = Annotated[MirrorOpened | LinePlayed | PoseSeen, Field(discriminator="type")]
ServerMessage = Annotated[Event, Field(discriminator="type")]
