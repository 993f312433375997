import wave

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from goodfellow.core.errors import InputError, StorageError
from goodfellow.voice.audio import (
    Resampler,
    joined,
    pcm16_to_samples,
    read_audio,
    resample,
    samples_to_pcm16,
    write_wav,
)
from goodfellow.voice.ports import HEARING_RATE_HZ, Audio


def tone(rate_hz, pitch_hz=440):
    return (0.5 * np.sin(2 * np.pi * pitch_hz * np.arange(rate_hz) / rate_hz)).astype(np.float32)


def encode(path, codec, rate_hz, channels):
    layout = {1: "mono", 2: "stereo", 6: "5.1"}[len(channels)]
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, rate=rate_hz, layout=layout)
        frame = av.AudioFrame.from_ndarray(np.stack(channels), format="fltp", layout=layout)
        frame.sample_rate = rate_hz
        container.mux(stream.encode(frame) + stream.encode(None))


@given(st.lists(st.integers(-32768, 32767)))
def test_pcm_survives_the_round_trip(values):
    pcm = np.array(values, dtype="<i2").tobytes()
    assert samples_to_pcm16(pcm16_to_samples(pcm)) == pcm


def test_loud_samples_are_clipped_and_not_wrapped():
    assert samples_to_pcm16(np.array([1, 3, -3], dtype=np.float32)) == b"\xff\x7f\xff\x7f\x00\x80"


def test_half_a_sample_is_refused():
    with pytest.raises(InputError, match="even number"):
        pcm16_to_samples(b"abc")


@given(st.sampled_from([8_000, 16_000, 22_050, 44_100, 48_000]), st.lists(st.integers(0, 8_000), max_size=8))
def test_a_stream_is_the_same_tone_however_it_is_cut(rate_hz, cuts):
    resampler = Resampler(rate_hz)
    heard = joined([*map(resampler.feed, np.split(tone(rate_hz), sorted(cuts))), resampler.finish()])
    assert len(heard) == HEARING_RATE_HZ
    assert np.abs(heard - tone(HEARING_RATE_HZ))[100:-100].max() < 0.01


def test_sound_too_high_for_the_new_rate_is_filtered_out():
    assert np.abs(resample(Audio(tone(48_000, 12_000), 48_000), HEARING_RATE_HZ).samples[100:-100]).max() < 0.01


@pytest.mark.parametrize("rate_hz", [0, -16_000, 10**10])
def test_an_impossible_rate_is_refused(rate_hz):
    with pytest.raises(InputError, match="sample rate"):
        Resampler(rate_hz)


@pytest.mark.parametrize(
    ("name", "codec", "rate_hz", "channels"),
    [
        ("주문 1.wav", "pcm_s24le", 96_000, 2),
        ("a.wav", "pcm_u8", 8_000, 1),
        ("a.wav", "pcm_f32le", 44_100, 6),
        ("a.flac", "flac", 44_100, 2),
        ("a.mp3", "libmp3lame", 44_100, 2),
        ("a.m4a", "aac", 48_000, 1),
        ("a.webm", "libopus", 48_000, 2),
    ],
)
def test_files_as_people_save_them_give_the_same_sound(tmp_path, name, codec, rate_hz, channels):
    encode(tmp_path / name, codec, rate_hz, [tone(rate_hz)] * channels)
    audio = read_audio(tmp_path / name)
    assert audio.duration_s == pytest.approx(1, abs=0.06)
    assert np.abs(np.fft.rfft(audio.samples, HEARING_RATE_HZ)).argmax() == 440
    assert audio.samples[2_000:-2_000].std() == pytest.approx(tone(rate_hz).std(), rel=0.1)


def test_a_recording_that_was_cut_off_gives_what_it_holds(tmp_path):
    write_wav(tmp_path / "a.wav", Audio(tone(16_000), 16_000))
    (tmp_path / "a.wav").write_bytes((tmp_path / "a.wav").read_bytes()[:16_045])
    assert read_audio(tmp_path / "a.wav").duration_s == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("content", [b"", b"plain words", b"RIFF\0\0\0\0WAVE", None])
def test_a_file_that_is_not_audio_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(InputError, match=r"a\.wav"):
        read_audio(tmp_path / "a.wav")


def test_a_playlist_cannot_open_other_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_wav(tmp_path / "other.wav", Audio(tone(16_000), 16_000))
    (tmp_path / "list.wav").write_text("ffconcat version 1.0\nfile other.wav\n", encoding="utf-8")
    with pytest.raises(InputError):
        read_audio(tmp_path / "list.wav")


def test_a_written_file_is_16_bit_mono_in_a_folder_made_for_it(tmp_path):
    write_wav(tmp_path / "new" / "a.wav", Audio(tone(22_050), 22_050))
    with wave.open(str(tmp_path / "new" / "a.wav")) as wav:
        assert wav.getparams()[:4] == (1, 2, 22_050, 22_050)


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(StorageError, match="Could not write"):
        write_wav(tmp_path, Audio(tone(16_000), 16_000))
