"""Puck's voice outside a story: a line of a book, or a nickname."""

import base64

from goodfellow.core.concurrency_limit import ConcurrencyLimit
from goodfellow.core.errors import ModelError
from goodfellow.tales.live.events import Sound
from goodfellow.tales.live.patience import Patience, deadline
from goodfellow.tales.live.supply import Supply
from goodfellow.voice.audio import samples_to_pcm16
from goodfellow.voice.ports import Speaker


async def sound_of(text: str, speaker: Supply[Speaker], lane: ConcurrencyLimit) -> Sound | None:
    """None if the voice is still downloading, has failed or takes too long."""
    try:
        async with deadline(Patience.model_s, ModelError("Puck's voice took too long: is this computer busy?")), lane:
            audio = await (await speaker()).speak(text)
    except ModelError:
        return None
    pcm16_base64 = base64.b64encode(samples_to_pcm16(audio.samples)).decode("ascii")
    return Sound(sample_rate_hz=audio.sample_rate_hz, pcm16_base64=pcm16_base64)
