"""Opens the sound or video that a service sent."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import av
from av.container import InputContainer

from goodfellow.tales.studio.cloud.errors import UnusableError

# Some other formats are lists of files and addresses, which FFmpeg would go and open.
_SELF_CONTAINED = {"format_whitelist": "mp3,wav,ogg,flac,mov,matroska"}


@contextmanager
def opened_clip(content: bytes, what: str) -> Iterator[InputContainer]:
    """Raises UnusableError, also for whatever fails to decode inside the block."""
    try:
        with av.open(io.BytesIO(content), "r", options=_SELF_CONTAINED, metadata_errors="ignore") as container:
            yield container
    except (av.FFmpegError, OSError, ValueError, IndexError) as error:
        raise UnusableError(f"the {what} is damaged") from error
