"""Audio in other shapes: 16-bit PCM, other sample rates, and files. PyAV is imported on first use."""

import io
import wave
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from goodfellow.core.errors import InputError, StorageError
from goodfellow.core.files import write_atomically
from goodfellow.voice.ports import HEARING_RATE_HZ, Audio, Samples

if TYPE_CHECKING:
    from av import AudioFrame

MIN_RATE_HZ = 1_000
MAX_RATE_HZ = 768_000
MAX_FILE_S = 4 * 3600
_PCM16_SCALE = 32_768


def pcm16_to_samples(pcm: bytes) -> Samples:
    """Read little-endian 16-bit PCM."""
    if len(pcm) % 2:
        raise InputError("16-bit audio must have an even number of bytes.")
    return np.frombuffer(pcm, dtype="<i2").astype(np.float32) / np.float32(_PCM16_SCALE)


def samples_to_pcm16(samples: Samples) -> bytes:
    return np.clip(np.rint(samples * _PCM16_SCALE), -_PCM16_SCALE, _PCM16_SCALE - 1).astype("<i2").tobytes()


def joined(pieces: Iterable[Samples]) -> Samples:
    return np.concatenate([np.empty(0, dtype=np.float32), *pieces])


class Resampler:
    """Changes the rate of a stream that comes in pieces of any size, with no click between them."""

    def __init__(self, from_hz: int, to_hz: int = HEARING_RATE_HZ) -> None:
        import av

        for rate_hz in (from_hz, to_hz):
            if not MIN_RATE_HZ <= rate_hz <= MAX_RATE_HZ:
                raise InputError(f"A sample rate must be from {MIN_RATE_HZ:,} to {MAX_RATE_HZ:,} Hz, not {rate_hz:,}.")
        self._from_hz = from_hz
        self._resampler = av.AudioResampler(format="flt", layout="mono", rate=to_hz)

    def feed(self, samples: Samples) -> Samples:
        """The filter holds back about a millisecond until the next piece."""
        return self._convert(_frame(Audio(samples, self._from_hz))) if len(samples) else joined([])

    def finish(self) -> Samples:
        """End the stream, and return what was held back."""
        return self._convert(None)

    def _convert(self, frame: "AudioFrame | None") -> Samples:
        return joined(np.asarray(out.to_ndarray()[0], dtype=np.float32) for out in self._resampler.resample(frame))


def resample(audio: Audio, rate_hz: int) -> Audio:
    resampler = Resampler(audio.sample_rate_hz, rate_hz)
    return Audio(joined([resampler.feed(audio.samples), resampler.finish()]), rate_hz)


def slowed_to(audio: Audio, pace: float) -> Audio:
    """At a pace from a half to two, with its pitch unchanged."""
    import av

    graph = av.filter.Graph()
    graph.link_nodes(
        graph.add_abuffer(
            sample_rate=audio.sample_rate_hz, format="flt", layout="mono", time_base=Fraction(1, audio.sample_rate_hz)
        ),
        graph.add("atempo", str(pace)),
        graph.add("abuffersink"),
    ).configure()
    graph.push(_frame(audio))
    graph.push(None)
    pieces = []
    with suppress(av.EOFError):
        while isinstance(frame := graph.pull(), av.AudioFrame):
            pieces.append(_mono(frame))
    return Audio(joined(pieces), audio.sample_rate_hz)


def read_audio(path: Path, longest_s: int = MAX_FILE_S) -> Audio:
    """The first sound track of an audio or video file, as mono at HEARING_RATE_HZ."""
    try:
        with path.open("rb") as file:
            return decode_audio(file, str(path), longest_s)
    except OSError as error:
        raise InputError(f"Could not read {path}: {error.strerror}.") from error


def decode_audio(file: BinaryIO, name: str, longest_s: int, rate_hz: int = HEARING_RATE_HZ) -> Audio:
    """As `read_audio`. The name is for messages."""
    import av

    pieces: list[Samples] = []
    length = 0
    try:
        for piece in _at_rate(_decode(file, name), rate_hz):
            pieces.append(piece)
            length += len(piece)
            if length > longest_s * rate_hz:
                limit = f"{longest_s // 3600} hours" if longest_s > 3600 else f"{longest_s} seconds"
                raise InputError(f"{name} is longer than {limit}: cut it into parts.")
    # In a file that is empty or cut short, FFmpeg seeks to places that are not there.
    except (av.FFmpegError, OSError, ValueError) as error:
        raise InputError(f"{name} is not audio in a known format, or is damaged.") from error
    return Audio(np.nan_to_num(joined(pieces), copy=False, posinf=1, neginf=-1), rate_hz)


def wav_bytes(audio: Audio) -> bytes:
    """In 16-bit PCM."""
    content = io.BytesIO()
    with wave.open(content, "wb") as wav:
        wav.setnchannels(1)
        wav.setsampwidth(2)
        wav.setframerate(audio.sample_rate_hz)
        wav.writeframes(samples_to_pcm16(audio.samples))
    return content.getvalue()


def write_wav(path: Path, audio: Audio) -> None:
    """A file that was there before stays whole if this fails."""
    try:
        write_atomically(path, wav_bytes(audio))
    except OSError as error:
        raise StorageError(f"Could not write {path}: {error.strerror}.") from error


def _decode(file: BinaryIO, name: str) -> Iterator[Audio]:
    import av

    # With no protocol allowed, a playlist cannot make FFmpeg open other files or addresses.
    options = {"protocol_whitelist": "none"}
    with av.open(file, "r", options=options, metadata_errors="ignore") as container:
        if not container.streams.audio:
            raise InputError(f"{name} holds no sound.")
        for packet in container.demux(container.streams.audio[0]):
            try:
                frames = packet.decode()
            except av.InvalidDataError:
                # Players skip a bad packet too: a recording that was cut off often ends in one.
                continue
            yield from (Audio(_mono(frame), frame.sample_rate) for frame in frames)


def _frame(audio: Audio) -> "AudioFrame":
    import av

    row = np.ascontiguousarray(audio.samples, dtype=np.float32).reshape(1, -1)
    frame = av.AudioFrame.from_ndarray(row, format="flt", layout="mono")
    frame.sample_rate = audio.sample_rate_hz
    frame.time_base = Fraction(1, audio.sample_rate_hz)
    return frame


def _mono(frame: "AudioFrame") -> Samples:
    import av

    channels = av.AudioResampler(format="flt").resample(frame)[0].to_ndarray().reshape(frame.samples, -1)
    return np.asarray(channels.mean(axis=1), dtype=np.float32)


def _at_rate(pieces: Iterable[Audio], to_hz: int) -> Iterator[Samples]:
    # Files that were joined end to end can change their rate on the way.
    for rate_hz, run in groupby(pieces, key=lambda piece: piece.sample_rate_hz):
        resampler = Resampler(rate_hz, to_hz)
        yield from (resampler.feed(piece.samples) for piece in run)
        yield resampler.finish()
