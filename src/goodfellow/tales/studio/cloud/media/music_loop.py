"""Turns a clip that begins and ends into a loop like the local composer's."""

import av
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from goodfellow.tales.studio.cloud.errors import UnusableError
from goodfellow.tales.studio.cloud.media.clips import opened_clip
from goodfellow.tales.studio.music.composer import wav_of
from goodfellow.tales.studio.music.instruments import RATE_HZ, Wave
from goodfellow.tales.studio.music.mix import levelled

LONGEST_S = 32
"""Of a longer piece, only this much is decoded."""
SHORTEST_S = 8

_HOP = RATE_HZ // 100
_OVERLAP_HOPS = 200
_SEARCH_HOPS = 500
"""Longer than a slow bar, so that some place in it is on the opening's beat."""
_SILENT_RMS = 10 ** (-60 / 20)


def looped_wav(content: bytes) -> bytes:
    """Blocks. Raises UnusableError."""
    body = _without_fades(_decoded(content))
    end, overlap = _most_like_the_opening(body), _OVERLAP_HOPS * _HOP
    opening, ending = body[:, :overlap], body[:, end : end + overlap]
    angle = np.linspace(0, np.pi / 2, overlap, dtype=np.float32)
    # Sounds that are alike add up to more than sounds that are not.
    alike = np.sum(opening * ending) / (np.linalg.norm(opening) * np.linalg.norm(ending) + 1e-9)
    seam = (opening * np.sin(angle) + ending * np.cos(angle)) / np.sqrt(1 + max(alike, -0.5) * np.sin(2 * angle))
    return wav_of(levelled(np.fft.rfft(np.hstack([seam, body[:, overlap:end]])), end))


def _decoded(content: bytes) -> Wave:
    pieces, frames = [np.zeros((2, 0), np.float32)], 0
    resampler = av.AudioResampler("fltp", "stereo", RATE_HZ)
    with opened_clip(content, "music") as container:
        for frame in container.decode(audio=0):
            for piece in resampler.resample(frame):
                pieces.append(np.asarray(piece.to_ndarray(), np.float32))
                frames += piece.samples
            if frames >= LONGEST_S * RATE_HZ:
                break
    return np.clip(np.nan_to_num(np.hstack(pieces)[:, : min(frames, LONGEST_S * RATE_HZ) // _HOP * _HOP]), -2, 2)


def _without_fades(wave: Wave) -> Wave:
    if wave.shape[1] >= SHORTEST_S * RATE_HZ:
        power = np.mean(wave.reshape(2, -1, _HOP) ** 2, axis=(0, 2))
        level = np.sqrt(np.convolve(power, np.ones(50) / 50, "same"))
        full = np.flatnonzero(level >= max(np.percentile(level, 60) / 2, _SILENT_RMS))
        if len(full) * _HOP >= SHORTEST_S * RATE_HZ:
            return wave[:, full[0] * _HOP : full[-1] * _HOP]
    raise UnusableError(f"the music has less than {SHORTEST_S} seconds of sound")


def _most_like_the_opening(body: Wave) -> int:
    """The frame near the end from which the notes and their beat best match those at the start."""
    last_hops = _OVERLAP_HOPS + min(_SEARCH_HOPS, body.shape[1] // _HOP // 3)
    opening = _onsets(body[:, : _OVERLAP_HOPS * _HOP])
    endings = sliding_window_view(_onsets(body[:, -last_hops * _HOP :]), opening.shape)[:, 0]
    match = np.einsum("htf,tf->h", endings, opening) / np.sqrt(np.einsum("htf,htf->h", endings, endings) + 1e-9)
    return int(body.shape[1] - (last_hops - np.argmax(match)) * _HOP)


def _onsets(wave: Wave) -> Wave:
    """For each hop, how much each pitch up to about 4 kHz has swelled."""
    window = np.hanning(4 * _HOP).astype(np.float32)
    spectra = np.abs(np.fft.rfft(sliding_window_view(wave.sum(axis=0), len(window))[::_HOP] * window))[:, :160]
    return np.asarray(np.maximum(np.diff(np.sqrt(spectra), axis=0), 0), np.float32)
