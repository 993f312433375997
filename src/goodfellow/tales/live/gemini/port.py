"""What a story needs of a Live session."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from goodfellow.tales.live.gemini.turn import ModelTurn
from goodfellow.tales.live.narrator_requests import Ruling
from goodfellow.tales.live.supply import Supply


@dataclass(frozen=True)
class Tool:
    """Something that the model may ask for, with one argument of text."""

    name: str
    description: str
    argument: str
    options: tuple[str, ...]
    """Empty for free text."""
    rule: Callable[[str], Awaitable[Ruling]]


class LiveSession(Protocol):
    """One conversation with the model, over as many connections as that takes. Methods raise ModelError."""

    async def open(self) -> None: ...

    async def ask(self, note: str, *, recap: str = "", pcm16: bytes = b"") -> ModelTurn:
        """Begin a turn, which interrupts the last. The recap is sent only to a session that remembers nothing."""

    async def show(self, jpeg: bytes) -> None: ...

    async def forget(self) -> None:
        """End the session. In the next, the model has seen and heard nothing."""

    async def aclose(self) -> None:
        """Nothing more is sent, even by a call that is under way."""


OpenSession = Callable[[str, Sequence[Tool]], LiveSession]
"""Makes a session from a system instruction and tools."""


@dataclass(frozen=True)
class GeminiAccess:
    """How a story reaches Gemini Live, and whether a grown-up has still chosen it."""

    opener: Supply[OpenSession]
    is_chosen: Callable[[], Awaitable[bool]]
