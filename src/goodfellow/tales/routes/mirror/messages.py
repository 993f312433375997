"""The JSON on a story's socket. The microphone travels beside it, as binary messages of mono 16-bit PCM."""

import base64
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from goodfellow.tales.live.events import Event
from goodfellow.tales.live.senses.cues import Button
from goodfellow.tales.moves.pose import MAX_PEOPLE, Pose
from goodfellow.tales.story.wish import MAX_TOPIC_CHARS

MAX_TYPED_CHARS = MAX_TOPIC_CHARS

_JPEG_START = b"\xff\xd8\xff"


def _jpeg(text: str) -> str:
    if not base64.b64decode(text, validate=True).startswith(_JPEG_START):
        raise ValueError("it is not a JPEG")
    return text


class MirrorOpened(BaseModel):
    """The first message, and only the first."""

    type: Literal["mirror_opened"]
    sample_rate_hz: Annotated[int, Field(ge=8_000, le=384_000)]
    bedtime: bool = False
    """The only rule that a page chooses. The others are in the child's profile."""


class DevicesChanged(BaseModel):
    """Which devices work. Until this is sent, neither does."""

    type: Literal["devices_changed"]
    microphone: bool
    camera: bool


class LinePlayed(BaseModel):
    type: Literal["line_played"]
    line_id: int


class PosesSeen(BaseModel):
    """Everyone in one frame."""

    type: Literal["poses_seen"]
    challenge_id: str
    poses: Annotated[list[Pose], Field(min_length=1, max_length=MAX_PEOPLE)]


class FrameSeen(BaseModel):
    """One camera picture, for a narrator that has asked for them. Otherwise it is thrown away."""

    type: Literal["frame_seen"]
    jpeg_base64: Annotated[str, AfterValidator(_jpeg)]


class TextTyped(BaseModel):
    """Taken just as if it had been said."""

    type: Literal["text_typed"]
    text: Annotated[str, Field(max_length=MAX_TYPED_CHARS)]


class AnswerTapped(BaseModel):
    """Counts only if it is an answer that Puck is waiting for."""

    type: Literal["answer_tapped"]
    answer: str


class ButtonPressed(BaseModel):
    type: Literal["button_pressed"]
    button: Button


ClientMessage = Annotated[
    MirrorOpened | DevicesChanged | LinePlayed | PosesSeen | FrameSeen | TextTyped | AnswerTapped | ButtonPressed,
    Field(discriminator="type"),
]
ServerMessage = Annotated[Event, Field(discriminator="type")]
