"""What the apps ask of a language model."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

JsonSchema = Mapping[str, Any]


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    text: str
    jpeg: bytes | None = None
    """A picture that follows the text. Only the models behind a web service can see one."""


class LanguageModel(Protocol):
    def stream(
        self, messages: Sequence[Message], *, max_tokens: int, temperature: float, schema: JsonSchema | None = None
    ) -> AsyncGenerator[str, None]:
        """The reply, piece by piece. Closing the generator stops the work.

        If the last message is the assistant's, it is the start of the reply, and only the rest is given.
        """

    async def warm(self, messages: Sequence[Message]) -> None:
        """Read these messages now, so that a later prompt which starts with them is answered sooner."""


class Embedder(Protocol):
    async def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row of length one for each text. Texts that mean much the same have a dot product near one."""
