"""What a story tells the page."""

import base64
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from goodfellow.tales.family.child import ShelvedBadge
from goodfellow.tales.moves.catalogue import MoveName
from goodfellow.tales.moves.demonstration import Demonstration
from goodfellow.tales.story.engine import AgentName
from goodfellow.voice.audio import samples_to_pcm16
from goodfellow.voice.ports import Audio

PauseReason = Literal["button", "asked", "needs_grown_up"]


class PageGoneError(Exception):
    """There is nobody left to tell."""


class _Shown(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)


class Sound(_Shown):
    sample_rate_hz: int
    pcm16_base64: str

    @classmethod
    def of(cls, audio: Audio) -> Self:
        pcm16_base64 = base64.b64encode(samples_to_pcm16(audio.samples)).decode("ascii")
        return cls(sample_rate_hz=audio.sample_rate_hz, pcm16_base64=pcm16_base64)


class LineVoiced(_Shown):
    """One sentence to play after those before it. The page answers with `line_played`."""

    type: Literal["line_voiced"] = "line_voiced"
    line_id: int
    text: str
    sound: Sound | None
    """Without it, the page uses a voice of the browser's own, or the caption alone."""


class SpeechChanged(_Shown):
    """Held lines fall silent until they are released. Dropped ones are never played."""

    type: Literal["speech_changed"] = "speech_changed"
    lines: Literal["held", "released", "dropped"]


class ListeningBegan(_Shown):
    type: Literal["listening_began"] = "listening_began"


class WatchingBegan(_Shown):
    """The page sends `poses_seen` from now until `thinking_began`."""

    type: Literal["watching_began"] = "watching_began"
    challenge_id: str


class ThinkingBegan(_Shown):
    """The child's turn is over, and whatever was shown for it goes away."""

    type: Literal["thinking_began"] = "thinking_began"


class Choice(_Shown):
    label: str
    picture: str | None


class ChoicesOffered(_Shown):
    type: Literal["choices_offered"] = "choices_offered"
    choices: tuple[Choice, ...]


class MoveShown(_Shown):
    type: Literal["move_shown"] = "move_shown"
    move: MoveName
    label: str
    demonstration: Demonstration
    repetitions: int
    magic_word: str


class TryChanged(_Shown):
    """How the move that is shown is going."""

    type: Literal["try_changed"] = "try_changed"
    count: int
    moved: bool
    word_said: bool
    takes_done: bool
    """Puck cannot see, and takes the child's word for the move."""


class ChildHeard(_Shown):
    """Only words that passed the gate, or the offered answer that they were taken for."""

    type: Literal["child_heard"] = "child_heard"
    text: str


class EnergyChanged(_Shown):
    """The stored Heroic Energy, from 0 to 100."""

    type: Literal["energy_changed"] = "energy_changed"
    energy: int
    earned: bool
    """Whether a challenge has just been paid for."""


class BadgeAwarded(_Shown):
    type: Literal["badge_awarded"] = "badge_awarded"
    badge: ShelvedBadge


class DraftingBegan(_Shown):
    type: Literal["drafting_began"] = "drafting_began"


class AgentReported(_Shown):
    type: Literal["agent_reported"] = "agent_reported"
    agent: AgentName
    said: str
    seconds: float


class StoryDrafted(_Shown):
    """Puck sleeps until `wake` is said or tapped."""

    type: Literal["story_drafted"] = "story_drafted"
    title: str
    wake: str


class Illustration(_Shown):
    type: Literal["ILLUSTRATION"] = "ILLUSTRATION"
    url: str
    text: str


class MusicComposed(_Shown):
    """A loop for the picture that is showing."""

    type: Literal["music_composed"] = "music_composed"
    url: str


class FramesWanted(_Shown):
    """While they are, the page sends `frame_seen` once a second, unless the camera is off or the story is paused."""

    type: Literal["frames_wanted"] = "frames_wanted"
    wanted: bool


class PauseChanged(_Shown):
    type: Literal["pause_changed"] = "pause_changed"
    reason: PauseReason | None
    """None when the story goes on."""


class QueueChanged(_Shown):
    """Sent only when Puck is busy with other stories."""

    type: Literal["queue_changed"] = "queue_changed"
    place: int
    """1 for the next to be told, and 0 as this story begins."""


class TroubleMet(_Shown):
    """One sentence for a grown-up. The story goes on unless the socket then closes."""

    type: Literal["trouble_met"] = "trouble_met"
    message: str


class StoryEnded(_Shown):
    type: Literal["story_ended"] = "story_ended"


Event = (
    LineVoiced
    | SpeechChanged
    | ListeningBegan
    | WatchingBegan
    | ThinkingBegan
    | ChoicesOffered
    | MoveShown
    | TryChanged
    | ChildHeard
    | EnergyChanged
    | BadgeAwarded
    | DraftingBegan
    | AgentReported
    | StoryDrafted
    | Illustration
    | MusicComposed
    | FramesWanted
    | PauseChanged
    | QueueChanged
    | TroubleMet
    | StoryEnded
)
