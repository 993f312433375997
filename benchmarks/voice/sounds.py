"""Seeded imitations of what a microphone in a playroom picks up besides speech."""

from collections.abc import Callable

import numpy as np

from goodfellow.voice.ports import HEARING_RATE_HZ, Samples

_TIME_S = np.arange(3 * HEARING_RATE_HZ) / HEARING_RATE_HZ
_HZ = np.fft.rfftfreq(len(_TIME_S), 1 / HEARING_RATE_HZ)

Dice = np.random.Generator


def _filtered(wave: np.ndarray, gain: np.ndarray) -> np.ndarray:
    shaped = np.fft.irfft(np.fft.rfft(wave) * gain)
    return shaped / shaped.std()


def _hiss(dice: Dice) -> np.ndarray:
    return dice.normal(size=len(_TIME_S))


def _struck(at_s: float, decay_s: float) -> np.ndarray:
    since_s = np.maximum(_TIME_S - at_s, 0)
    return np.minimum(since_s / 0.005, 1) * np.exp(-since_s / decay_s)


def _beats(dice: Dice, shortest_s: float, longest_s: float) -> np.ndarray:
    return np.arange(0.3, 2.6, dice.uniform(shortest_s, longest_s))


def _note(pitch_hz: float | np.ndarray, harmonics: int) -> np.ndarray:
    phase = 2 * np.pi * np.cumsum(np.broadcast_to(pitch_hz, _TIME_S.shape)) / HEARING_RATE_HZ
    return sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, harmonics + 1))


def _fan(dice: Dice) -> np.ndarray:
    return _filtered(_hiss(dice), 1 / (_HZ + 50)) + _note(dice.choice([50, 60, 120]), 5)


def _music(dice: Dice) -> np.ndarray:
    key_hz, harmonics, decay_s = dice.uniform(200, 400), dice.integers(2, 9), dice.uniform(0.15, 0.6)
    return 0.2 * _note(key_hz / 2, 3) + sum(
        _note(key_hz * 2 ** (dice.choice([0, 2, 4, 7, 9, 12]) / 12), harmonics) * _struck(at_s, decay_s)
        for at_s in _beats(dice, 0.25, 0.5)
    )


def _cough(dice: Dice) -> np.ndarray:
    """Bursts of breath, each with a voiced end, through a throat's resonances."""
    throat = sum(1 / (1 + ((_HZ - peak_hz * dice.uniform(0.8, 1.3)) / 150) ** 2) for peak_hz in (600, 1500, 2700))
    starts_s = _beats(dice, 0.3, 0.5)[: dice.integers(1, 4)]
    breath = _hiss(dice) * sum(_struck(at_s, 0.07) for at_s in starts_s)
    voice = _note(dice.uniform(220, 350) * (1 - _TIME_S / 6), 10) * sum(_struck(at_s + 0.12, 0.04) for at_s in starts_s)
    return _filtered(breath + 0.4 * voice, throat)


def _thumps(dice: Dice) -> np.ndarray:
    floor = _filtered(_hiss(dice), 1 / (1 + (_HZ / 200) ** 2)) + _note(dice.uniform(50, 110), 2)
    return floor * sum(_struck(at_s, 0.08) for at_s in _beats(dice, 0.4, 0.7))


def _claps(dice: Dice) -> np.ndarray:
    hands = _filtered(_hiss(dice), 1 / (1 + ((_HZ - dice.uniform(1000, 2500)) / 800) ** 2))
    return hands * sum(_struck(at_s, 0.02) for at_s in _beats(dice, 0.25, 0.5))


SOUNDS: dict[str, Callable[[Dice], np.ndarray]] = {
    "hiss": _hiss,
    "fan": _fan,
    "music": _music,
    "cough": _cough,
    "thumps": _thumps,
    "claps": _claps,
}


def sound(name: str, seed: int) -> Samples:
    """Three seconds of it, over a quiet room."""
    dice = np.random.default_rng(seed)
    wave = SOUNDS[name](dice)
    return (wave / np.abs(wave).max() * dice.uniform(0.05, 0.9) + 0.0005 * _hiss(dice)).astype(np.float32)
