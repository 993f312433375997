"""Renders a score as a loop of sound. Whatever rings past the end is heard at the start."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from goodfellow.tales.studio.music.instruments import INSTRUMENTS, RATE_HZ, Wave
from goodfellow.tales.studio.music.score import Note
from goodfellow.tales.studio.music.style import MusicStyle

LOUDNESS_LUFS = -18
_CEILING = 0.84
_LEAD_IN_S = 0.12
"""The file starts this long before the first note, so that its ends do not meet on an attack."""
# For each part, how loud its notes are in decibels, and where it sits from left (-1) to right (1).
_DESK = {
    "tune": (0, 0.1),
    "doubling": (-7, -0.55),
    "chords": (-9, -0.55),
    "pad": (-17, 0.7),
    "ornament": (-14, 0.6),
    "drum": (-17, -0.25),
    "bass": (-6.5, 0),
    "pulse": (-26, 0.6),
}


def perform(notes: Sequence[Note], style: MusicStyle, rng: Generator) -> Wave:
    """The left channel and the right."""
    frames = style.loop_s * RATE_HZ
    beat_s = style.loop_s / (style.bars * style.beats)
    dry = np.zeros((2, frames), dtype=np.float32)

    def sound(note: Note) -> tuple[str, int, float]:
        return note.instrument, note.pitch, note.length

    for (instrument, pitch, length), alike in groupby(sorted(notes, key=sound), key=sound):
        wave = INSTRUMENTS[instrument](440 * 2 ** ((pitch - 69) / 12), length * beat_s, rng)
        wave /= np.sqrt(np.mean(wave[: RATE_HZ // 2] ** 2))
        for note in alike:
            level_db, pan = _DESK[note.part]
            # No player is exact in time or in touch.
            start = int((note.beat * beat_s + _LEAD_IN_S + rng.normal(0, 0.004)) * RATE_HZ) % frames
            gain = note.force * 10 ** ((level_db + rng.normal(0, 0.6)) / 20)
            for channel, share in zip(dry, ((1 - pan) / 2, (1 + pan) / 2), strict=True):
                heard = wave * np.float32(gain * share**0.5)
                room = min(len(heard), frames - start)
                channel[start : start + room] += heard[:room]
                channel[: len(heard) - room] += heard[room:]
    return _mastered(dry, style.room_s, rng)


def _mastered(dry: Wave, room_s: float, rng: Generator) -> Wave:
    frames = dry.shape[1]
    hz = np.fft.rfftfreq(frames, 1 / RATE_HZ).astype(np.float32)
    t = np.arange(int(room_s * RATE_HZ), dtype=np.float32) / RATE_HZ
    echoes = (
        rng.standard_normal((2, len(t)), dtype=np.float32) * np.exp(-6.9 * t / room_s) * np.clip(t * 50 - 0.9, 0, 1)
    )
    echoes /= np.linalg.norm(echoes, axis=1, keepdims=True)
    # The room is dull at the top, and leaves the bass clear.
    damping = 0.5 * hz / (hz + 180) / (1 + (hz / 5500) ** 2)
    return levelled(np.fft.rfft(dry) * (1 + damping * np.fft.rfft(echoes, frames)), frames)


def levelled(spectrum: NDArray[np.complexfloating], frames: int) -> Wave:
    """The loop that has this spectrum, free of rumble, and at the set loudness unless it would then clip."""
    hz = np.fft.rfftfreq(frames, 1 / RATE_HZ).astype(np.float32)
    spectrum = spectrum * (hz**2 / (hz**2 + 30**2))
    # The K-weighting of ITU-R BS.1770, as power: a high pass at 38 Hz, and a shelf of 4 dB above 1.5 kHz.
    weighting = (hz**2 / (hz**2 + 38**2)) ** 2 * (1 + 1.51 * hz**4 / (hz**4 + 1680.0**4))
    power = 2 * np.sum(np.abs(spectrum / frames) ** 2 * weighting)
    wave = np.fft.irfft(spectrum, frames)
    gain = np.sqrt(10 ** ((LOUDNESS_LUFS + 0.691) / 10) / power)
    return np.asarray(wave * min(gain, _CEILING / np.abs(wave).max()), dtype=np.float32)
