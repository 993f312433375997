"""Puck's voice outside a story: a line of a book, or a nickname."""

from goodfellow.core.concurrency_limit import ConcurrencyLimit
from goodfellow.core.errors import ModelError
from goodfellow.tales.live.events import Sound
from goodfellow.tales.live.supply import Supply
from goodfellow.tales.live.tasks import deadline
from goodfellow.tales.live.timeouts import Timeouts
from goodfellow.voice.ports import Speaker


async def sound_of(text: str, speaker: Supply[Speaker], limit: ConcurrencyLimit) -> Sound | None:
    """None if the voice is still downloading, has failed or takes too long."""
    try:
        async with deadline(Timeouts.model_s, ModelError("Puck's voice took too long: is this computer busy?")), limit:
            audio = await (await speaker()).speak(text)
    except ModelError:
        return None
    return Sound.of(audio)
