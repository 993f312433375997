"""The sound of one note on each instrument, summed from its partials."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

RATE_HZ = 48_000
Wave = NDArray[np.floating[Any]]

_HIGHEST_HZ = 12_000
_TABLE = 4096


def _times(seconds: float) -> Wave:
    return np.arange(int(seconds * RATE_HZ), dtype=np.float32) / RATE_HZ


def _shaped(wave: Wave, attack_s: float, release_s: float) -> Wave:
    for part, seconds in ((wave, attack_s), (wave[::-1], release_s)):
        count = min(int(seconds * RATE_HZ), len(wave))
        part[:count] *= np.sin(np.linspace(0, np.pi / 2, count, dtype=np.float32)) ** 2
    return wave


def _struck(hz: float, seconds: float, partials: Iterable[tuple[float, float, float]], attack_s: float) -> Wave:
    """Each partial has its ratio to the pitch, its strength, and the time in which it falls to a third."""
    t = _times(seconds)
    wave = np.zeros_like(t)
    for ratio, strength, decay_s in partials:
        if hz * ratio < _HIGHEST_HZ:
            alive = t[: int(9 * decay_s * RATE_HZ)]
            wave[: len(alive)] += strength * np.sin(2 * np.pi * hz * ratio * alive) * np.exp(-alive / decay_s)
    return _shaped(wave, attack_s, min(0.35, seconds / 2))


def _sustained(hz: float, harmonics: Iterable[float], bend: Wave) -> Wave:
    """`bend` is how far the pitch is from true at each moment, as a share of it."""
    turn = np.arange(_TABLE) * 2 * np.pi / _TABLE
    cycle = np.sum(
        [strength * np.sin(k * turn + k * k) for k, strength in enumerate(harmonics, 1) if k * hz < _HIGHEST_HZ], axis=0
    )
    phase = np.cumsum(1 + bend, dtype=np.float64) * (hz * _TABLE / RATE_HZ)
    return np.asarray(cycle[phase.astype(np.int64) & (_TABLE - 1)], dtype=np.float32)


def _hiss(rng: Generator, count: int, centre_hz: float) -> Wave:
    spectrum = np.fft.rfft(rng.standard_normal(2**14))
    octaves = np.log2((np.fft.rfftfreq(2**14, 1 / RATE_HZ) + 1) / centre_hz)
    band = np.fft.irfft(spectrum * np.exp(-2.5 * octaves**2))
    return np.resize(band / band.std(), count).astype(np.float32)


def _music_box(hz: float, held_s: float, _: Generator) -> Wave:
    # A steel tine's second mode lies at 6.27 times its first. Two tines share a note, never quite in tune.
    partials = ((1, 0.8, 0.75), (1.002, 0.2, 0.9), (2, 0.2, 0.45), (4, 0.14, 0.3), (6.27, 0.16, 0.06))
    return _struck(hz, held_s + 1, partials, 0.002)


def _harp(hz: float, held_s: float, _: Generator) -> Wave:
    ring_s = 0.9 * (260 / hz) ** 0.4
    return _struck(hz, held_s + 0.7, ((k, math.sin(k * 0.9) / k**1.4, ring_s / k**0.7) for k in range(1, 11)), 0.004)


def _marimba(hz: float, _: float, __: Generator) -> Wave:
    # Its bars are carved so that their overtones lie two octaves, and three and a third, above the note.
    ring_s = 0.38 * (260 / hz) ** 0.4
    return _struck(hz, 1.2, ((1, 1, ring_s), (4, 0.26, ring_s / 4), (10, 0.06, ring_s / 14)), 0.003)


def _bass(hz: float, held_s: float, _: Generator) -> Wave:
    # The overtones carry it on a tablet's small speaker.
    return _struck(hz, held_s + 0.15, ((1, 1, 1.1), (2, 0.55, 0.7), (3, 0.22, 0.4), (4, 0.1, 0.25)), 0.012)


def _flute(hz: float, held_s: float, rng: Generator) -> Wave:
    t = _times(held_s + 0.06)
    vibrato = np.sin(2 * np.pi * 5.1 * t) * np.clip(t * 2 - 0.3, 0, 1)
    tone = _sustained(hz, (1, 0.32, 0.19, 0.07, 0.04, 0.015), 0.004 * vibrato - 0.008 * np.exp(-t * 40))
    breath = _hiss(rng, len(t), hz * 2.5) * (0.012 + 0.05 * np.exp(-t * 25))
    return _shaped((tone * (1 + 0.09 * vibrato) + breath) * (0.75 + 0.25 * np.exp(-t * 1.5)), 0.05, 0.11)


def _strings(hz: float, held_s: float, rng: Generator) -> Wave:
    t = _times(held_s + 0.3)
    harmonics = [np.exp(-k * hz / 2400) / k for k in range(1, 15)]
    section = np.zeros_like(t)
    for detuning, strength in ((-0.003, 0.5), (0, 1), (0.0035, 0.5)):
        vibrato = np.sin(2 * np.pi * rng.uniform(4.6, 5.8) * t + rng.uniform(0, 6))
        section += strength * _sustained(hz, harmonics, detuning + 0.0025 * vibrato)
    return _shaped(section, min(0.35, held_s / 5), 0.4)


def _horn(hz: float, held_s: float, _: Generator) -> Wave:
    # Brass starts a little flat, and its upper partials open after its lower ones.
    t = _times(held_s * 0.85 + 0.08)
    bend = -0.015 * np.exp(-t * 45) + 0.002 * np.sin(2 * np.pi * 5.4 * t) * np.clip(t * 2 - 0.5, 0, 1)
    mellow, bright = (_sustained(hz, [np.exp(-k / reach) for k in range(1, 13)], bend) for reach in (1.1, 2.6))
    opened = np.clip(t * 16, 0, 1) * (0.5 + 0.5 * np.exp(-t * 4))
    return _shaped(mellow * (1 - opened) + bright * opened, 0.025, 0.08)


def _pizzicato(hz: float, _: float, __: Generator) -> Wave:
    return _struck(hz, 0.7, ((k, math.sin(k * 0.7) / k**1.2, 0.17 / k**0.6) for k in range(1, 11)), 0.004)


def _chime(hz: float, _: float, __: Generator) -> Wave:
    # A free steel bar's modes. The upper ones are not in tune, so they must die at once.
    return _struck(hz, 1.6, ((1, 1, 0.5), (2, 0.2, 0.25), (2.76, 0.18, 0.06), (5.4, 0.1, 0.02)), 0.002)


def _bird(hz: float, _: float, __: Generator) -> Wave:
    """A chirp that slides up on to the note, an octave high."""
    t = _times(0.13)
    return _shaped(
        _sustained(2 * hz, (1, 0.04), -0.3 * np.exp(-t * 45) + 0.02 * np.sin(2 * np.pi * 38 * t)), 0.02, 0.06
    )


def _drum(hz: float, _: float, __: Generator) -> Wave:
    # A kettledrum's modes are nearly the second to the fifth harmonics of a note an octave down.
    return _struck(hz, 0.9, ((1, 1, 0.22), (1.5, 0.5, 0.16), (1.98, 0.35, 0.1), (2.44, 0.2, 0.06)), 0.004)


def _snare(_: float, __: float, rng: Generator) -> Wave:
    t = _times(0.2)
    wires = (_hiss(rng, len(t), 3800) + 0.6 * _hiss(rng, len(t), 1400)) * np.exp(-t * 26)
    return _shaped(wires + 1.2 * np.sin(2 * np.pi * 190 * t) * np.exp(-t * 45), 0.003, 0.04)


def _shaker(_: float, __: float, rng: Generator) -> Wave:
    t = _times(0.12)
    return _shaped(_hiss(rng, len(t), 6500) * np.exp(-t * 38), 0.012, 0.02)


INSTRUMENTS: dict[str, Callable[[float, float, Generator], Wave]] = {
    "music box": _music_box,
    "harp": _harp,
    "marimba": _marimba,
    "bass": _bass,
    "flute": _flute,
    "strings": _strings,
    "horn": _horn,
    "pizzicato": _pizzicato,
    "chime": _chime,
    "bird": _bird,
    "drum": _drum,
    "snare": _snare,
    "shaker": _shaker,
}
"""Each takes a pitch in hertz and the seconds for which the note is held."""
