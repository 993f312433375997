"""A picture and its music for one scene in each setting: how long they take, and how the music measures."""

import asyncio
import io
import statistics
import time
import wave
from contextlib import aclosing

import numpy as np

from goodfellow.core.settings import Settings
from goodfellow.tales.studio.catalogue import things
from goodfellow.tales.studio.music.composer import score_for
from goodfellow.tales.studio.parsing.lexicon import lexicon
from goodfellow.wiring.models import Models
from goodfellow.wiring.tales.studio import composer, painter

RATE_HZ = 48_000
HOURS = ("on a sunny day", "at night", "at sunset", "in the rain")
# The two stages of ITU-R BS.1770's K-weighting at 48 kHz, each as its numerator and denominator.
K_WEIGHTING = (
    ((1.53512485958697, -2.69169618940638, 1.19839281085285), (1, -1.69065929318241, 0.73248077421585)),
    ((1, -2, 1), (1, -1.99004745483398, 0.99007225036621)),
)
# How well listeners found each note to fit a key (Krumhansl and Kessler, 1982), by whether it is minor.
KEY_PROFILES = {
    False: (6.35, 2.23, 3.48, 2.33, 4.38, 4.09, 2.52, 5.19, 2.39, 3.66, 2.29, 2.88),
    True: (6.33, 2.68, 3.52, 5.38, 2.60, 3.53, 2.54, 4.75, 3.98, 2.69, 3.34, 3.17),
}


def samples_of(wav: bytes) -> np.ndarray:
    with wave.open(io.BytesIO(wav)) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").reshape(-1, 2) / 32768


def loudness_lufs(samples: np.ndarray) -> float:
    """Ungated, since the music has no silences."""
    seconds = samples.reshape(-1, RATE_HZ, 2)
    gain = np.prod([np.fft.rfft(top, RATE_HZ)[1:] / np.fft.rfft(bottom, RATE_HZ)[1:] for top, bottom in K_WEIGHTING], 0)
    weighted = np.fft.rfft(seconds, axis=1)[:, 1:] * gain[:, None] / RATE_HZ
    return float(-0.691 + 10 * np.log10(2 * (np.abs(weighted) ** 2).sum() / len(seconds)))


def key_of(samples: np.ndarray) -> tuple[int, bool]:
    """The tonic, where C is 0, and whether the key is minor."""
    frames = samples.mean(axis=1).reshape(-1, RATE_HZ // 2)
    power = (np.abs(np.fft.rfft(frames * np.hanning(frames.shape[1]))) ** 2)[:, 35:1000]
    notes = np.rint(69 + 12 * np.log2(2 * np.arange(35, 1000) / 440)).astype(int) % 12
    chroma = np.sqrt([np.bincount(notes, frame) for frame in power]).sum(axis=0)
    keys = [(tonic, minor) for tonic in range(12) for minor in KEY_PROFILES]
    return max(keys, key=lambda key: np.corrcoef(np.roll(KEY_PROFILES[key[1]], key[0]), chroma)[0, 1])


def scenes() -> list[str]:
    rng = np.random.default_rng(0)
    creatures = [thing.words[0].rstrip("?") for thing in things().values() if thing.alive]
    places = {means["setting"]: word for word, means in reversed(lexicon().means.items()) if "setting" in means}
    return [
        f"A {rng.choice(creatures)} and a {rng.choice(creatures)} and a dachshund in the {place} {rng.choice(HOURS)}"
        for place in places.values()
    ]


async def measure() -> list[dict]:
    settings, rows = Settings(), []
    async with aclosing(Models(settings)) as models:
        artist = painter(settings, models)
        await artist.paint("a dachshund")  # The first unknown noun loads the embedder.
        for text in scenes():
            start = time.perf_counter()
            picture = await artist.paint(text)
            painted = time.perf_counter()
            wav = (await composer().compose(picture)).wav
            row = {"picture_s": painted - start, "music_s": time.perf_counter() - painted}
            samples, style = samples_of(wav), score_for(picture)[1]
            row |= {"loudness_lufs": loudness_lufs(samples), "peak_dbfs": 20 * np.log10(np.abs(samples).max())}
            rows.append(row | {"in_key": key_of(samples) == (style.tonic % 12, style.minor)})
    return rows


def run() -> dict:
    rows = asyncio.run(measure())
    figures: dict = {"scenes": len(rows), "things": len(things()), "heard_in_key": sum(row["in_key"] for row in rows)}
    for name in ("picture_s", "music_s", "loudness_lufs", "peak_dbfs"):
        values = [round(float(row[name]), 2) for row in rows]
        figures[name] = {"least": min(values), "median": statistics.median_low(values), "most": max(values)}
    return figures
