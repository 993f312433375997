import io
import wave

import numpy as np
import pytest

from benchmarks.tales.studio import loudness_lufs, samples_of
from goodfellow.tales.studio.cloud.media.music_loop import looped_wav
from tests.support.services.google_makers import BEAT_S, pictures_in, tune

RATE_HZ = 48_000


async def test_lyria_is_given_the_picture_and_asked_for_an_instrumental_that_it_does_not_store(google, cloud_makers):
    makers = await cloud_makers()
    music, theme = await makers.music(), await makers.tune()

    assert (music.note, theme.note, theme.kind, theme.content) == (None, None, "wav", music.wav)
    for (path, _, body), size, words in zip(
        google.requests, [(480, 320), (400, 500)], ["«A meadow»", "march"], strict=True
    ):
        assert (path, body["model"], body["store"]) == ("/v1beta/interactions", "lyria-3-clip-preview", False)
        assert [picture.size for picture in pictures_in(body)] == [size]
        assert ("Instrumental only" in str(body), words in str(body), "Adalind" in str(body)) == (True, True, False)


@pytest.mark.parametrize(
    "clip", [{}, {"gain": 0.03, "rate_hz": 22_050, "layout": "mono", "beat_s": 0.31}], ids=["as documented", "faint"]
)
def test_a_clip_becomes_a_level_loop_that_keeps_its_pitch_and_its_beat(clip):
    wav, beat_s = looped_wav(tune(**clip)), clip.get("beat_s", BEAT_S)
    samples = samples_of(wav)

    with wave.open(io.BytesIO(wav)) as file:
        assert file.getparams()[:3] == (2, 2, RATE_HZ)
    assert loudness_lufs(samples[: len(samples) // RATE_HZ * RATE_HZ]) == pytest.approx(-18, abs=1)
    assert np.abs(samples).max() < 0.85
    loudest_hz = np.abs(np.fft.rfft(samples[:, 0])).argmax() * RATE_HZ / len(samples)
    assert min(abs(loudest_hz - note) for note in (440, 554, 659, 831)) < 3
    bars = len(samples) / RATE_HZ / beat_s / 4
    assert (bars, bars >= 3) == (pytest.approx(round(bars), abs=0.01), True)
    beat = round(beat_s * RATE_HZ)
    beats = np.sqrt(np.mean(samples[: len(samples) // beat * beat].reshape(-1, 2 * beat) ** 2, axis=1))
    assert beats.min() > beats.max() / 2
    bends = np.abs(np.diff(np.roll(samples[:, 0], 2), 2))
    assert bends[:2].max() <= bends[2:].max()


def test_a_long_piece_is_cut_to_half_a_minute():
    assert 25 <= len(samples_of(looped_wav(tune(40, rate_hz=8000, layout="mono")))) / RATE_HZ <= 30
