"""The local composer of a scene's music."""

import asyncio
import io
import wave

import numpy as np
from PIL import Image

from goodfellow.tales.studio.music.instruments import RATE_HZ, Wave
from goodfellow.tales.studio.music.mix import perform
from goodfellow.tales.studio.music.score import Note, arrange
from goodfellow.tales.studio.music.style import MusicStyle, style_for
from goodfellow.tales.studio.music.tune import write_tune
from goodfellow.tales.studio.parsing.parser import parse_scene
from goodfellow.tales.studio.ports import Music, Picture
from goodfellow.tales.studio.scene import seed_of


class LoopComposer:
    async def compose(self, picture: Picture) -> Music:
        return await asyncio.to_thread(_compose, picture)


def score_for(picture: Picture) -> tuple[list[Note], MusicStyle]:
    rng = np.random.default_rng(seed_of(picture.text))
    with Image.open(io.BytesIO(picture.png)) as image:
        pixels = np.asarray(image.convert("RGB").resize((32, 20), Image.Resampling.BOX))
    style = style_for(parse_scene(picture.text), pixels, rng)
    return arrange(write_tune(style, rng), style, rng), style


def _compose(picture: Picture) -> Music:
    notes, style = score_for(picture)
    return Music(recorded(notes, style, seed_of(picture.text)))


def recorded(notes: list[Note], style: MusicStyle, seed: int) -> bytes:
    """As a WAV file."""
    return wav_of(perform(notes, style, np.random.default_rng(seed)))


def wav_of(channels: Wave) -> bytes:
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setnchannels(len(channels))
        file.setsampwidth(2)
        file.setframerate(RATE_HZ)
        file.writeframes(np.rint(channels.T * 32767).astype("<i2").tobytes())
    return content.getvalue()
