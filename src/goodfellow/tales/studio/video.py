"""Frames in, an MP4 file out."""

import io
from collections.abc import Iterable

import av
import numpy as np
from numpy.typing import NDArray

_BT_601 = 6


def mp4(frames: Iterable[NDArray[np.uint8]], size_px: tuple[int, int], frames_per_s: int) -> bytes:
    file = io.BytesIO()
    with av.open(file, "w", format="mp4") as container:
        stream = container.add_stream("libx264", frames_per_s, {"crf": "20", "preset": "veryfast", "threads": "1"})
        stream.width, stream.height = size_px
        stream.pix_fmt = "yuv420p"
        # Browsers guess at the colours of a video that does not say which standard it follows.
        stream.codec_context.colorspace = _BT_601
        for frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(frame, format="rgb24")))
        container.mux(stream.encode())
    return file.getvalue()
