"""How long a story waits for each thing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from goodfellow.core.errors import GoodfellowError


@dataclass(frozen=True)
class Patience:
    silence_s: float = 10
    """For a child to start answering."""
    speech_s: float = 30
    """For a child who has started to finish."""
    move_s: float = 12
    """For a move, before a hint and again after it."""
    narrator_s: float = 20
    """For the narrator's next sentence, before the plot's own words are used."""
    model_s: float = 90
    """For the voice or the transcriber."""
    playback_s: float = 30
    """For the page to play a line, beyond the line's own length."""


@asynccontextmanager
async def deadline(timeout_s: float, error: GoodfellowError) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(timeout_s):
            yield
    except TimeoutError:
        raise error from None
