"""What the apps ask of a language model."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    text: str


class LanguageModel(Protocol):
    def stream(self, messages: Sequence[Message], *, max_tokens: int, temperature: float) -> AsyncGenerator[str, None]:
        """The reply, piece by piece. Closing the generator stops the work."""

    async def warm(self, messages: Sequence[Message]) -> None:
        """Read these messages now, so that a later prompt which starts with them is answered sooner."""
