"""Fits a portrait to a service's tall frame, and turns the clip that comes back into a silent loop of its shape."""

from collections.abc import Iterator

import cv2
import numpy as np
from av import VideoFrame
from numpy.typing import NDArray
from PIL import ImageOps

from goodfellow.tales.studio.cloud.errors import UnusableError
from goodfellow.tales.studio.cloud.media import stills
from goodfellow.tales.studio.cloud.media.clips import opened_clip
from goodfellow.tales.studio.encoding import jpeg
from goodfellow.tales.studio.ports import VIDEO_SECONDS
from goodfellow.tales.studio.threads import stop_if_abandoned
from goodfellow.tales.studio.video import mp4

ASPECT_RATIO = "9:16"
SHORTEST_S = 2

_TALL_PX = (720, 1280)
_LOOP_PX = (576, 720)
_FRAMES_PER_S = 24
_DISSOLVE_FRAMES = 10
_MAX_FRAME_PIXELS = 3840 * 2160
_MAX_FRAMES = 120 * VIDEO_SECONDS


def first_frame(portrait: bytes) -> bytes:
    """A JPEG. Bare paper is added above and below, or the service would cut off the sides."""
    return jpeg(np.asarray(ImageOps.pad(stills.opened(portrait), _TALL_PX, color="white")))


def looped_mp4(content: bytes) -> bytes:
    """Blocks. Raises UnusableError. The sound is left out, since no gate has heard it."""
    return mp4(_dissolving(_frames(content)), _LOOP_PX, _FRAMES_PER_S)


def _dissolving(frames: Iterator[NDArray[np.uint8]]) -> Iterator[NDArray[np.uint8]]:
    """The end melts into the first frame. A clip that ends early holds its last."""
    first = frame = next(frames)
    for left in range(VIDEO_SECONDS * _FRAMES_PER_S, 0, -1):
        stop_if_abandoned()
        share = left / _DISSOLVE_FRAMES
        yield np.asarray(cv2.addWeighted(frame, share, first, 1 - share, 0)) if share < 1 else frame
        frame = next(frames, frame)


def _frames(content: bytes) -> Iterator[NDArray[np.uint8]]:
    """At the loop's own size and rate."""
    given, began_s = 0, None
    with opened_clip(content, "video") as container:
        stream = container.streams.video[0]
        stream.codec_context.options = {"max_pixels": str(_MAX_FRAME_PIXELS)}
        for _, frame in zip(range(_MAX_FRAMES), container.decode(stream), strict=False):
            began_s = (frame.time or 0) if began_s is None else began_s
            due = round(((frame.time or 0) - began_s) * _FRAMES_PER_S) + 1
            if due > given:
                fitted = _middle_of(frame)
                while given < due:
                    given += 1
                    yield fitted
    if given < SHORTEST_S * _FRAMES_PER_S:
        raise UnusableError(f"the video is shorter than {SHORTEST_S} seconds")


def _middle_of(frame: VideoFrame) -> NDArray[np.uint8]:
    scale = min(frame.width / _LOOP_PX[0], frame.height / _LOOP_PX[1])
    width, height = (max(1, round(side * scale)) for side in _LOOP_PX)
    left, top = (frame.width - width) // 2, (frame.height - height) // 2
    middle = frame.to_ndarray(format="rgb24")[top : top + height, left : left + width]
    return np.asarray(cv2.resize(middle, _LOOP_PX, interpolation=cv2.INTER_AREA), np.uint8)
