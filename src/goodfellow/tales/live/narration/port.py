"""What a story asks of a narrator, which only finds words. It keeps no state, and is never told if the child moved."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Prompt:
    story: str
    """What Puck has just told in other words than the narrator's."""
    direction: str | None
    """What the next bit of story is to answer. Without it, the child's words are to be replied to."""
    child_said: str | None
    opening: str = ""
    """Written words that the next bit of story may begin with."""
    opening_holds_answer: bool = False
    """Whether they say all that the child said."""


@dataclass(frozen=True)
class Passage:
    prompt: Prompt
    told: str
    """As far as it was really played."""


class Narrator(Protocol):
    """Each method raises ModelError."""

    async def check(self) -> None:
        """Fail at once if there is nothing to find words with. What only has to load is not waited for."""

    async def prepare(self, so_far: Sequence[Passage], prompt: Prompt) -> None:
        """Get ready for a prompt like this one, while the child is still thinking of their part of it."""

    def tell(self, so_far: Sequence[Passage], prompt: Prompt) -> AsyncGenerator[str, None]:
        """A sentence at a time."""
