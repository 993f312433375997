"""Words for a page's microphone to hear."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import numpy as np

from goodfellow.core.settings import Settings
from goodfellow.voice.audio import wav_bytes
from goodfellow.voice.ports import Audio
from goodfellow.wiring.models import Models


def with_models(use):
    async def run():
        async with aclosing(Models(Settings())) as models:
            return await use(models)

    # Playwright has this thread's event loop.
    with ThreadPoolExecutor() as elsewhere:
        return elsewhere.submit(asyncio.run, run()).result()


def recording_of(words, path, *, quiet_s=0):
    """A WAV file in the real voice, with this much silence before and after."""

    async def say(models):
        return await (await models.speaker()).speak(words)

    audio = with_models(say)
    path.write_bytes(wav_bytes(Audio(np.pad(audio.samples, quiet_s * audio.sample_rate_hz), audio.sample_rate_hz)))
    return path
