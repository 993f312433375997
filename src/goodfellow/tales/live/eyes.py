"""Puck's sight. A frame counts only while Puck watches, and only for the challenge that it was taken for."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto

from goodfellow.tales.moves.pose import Detector, Pose


class Sight(Enum):
    NO_CAMERA = auto()
    OUT_OF_VIEW = auto()
    NO_MOVE = auto()
    MOVED = auto()


class Watch:
    """What the camera has shown since one move was asked for."""

    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self._frames = 0
        self._frames_in_view = 0
        self._moved = asyncio.Event()

    def feed(self, pose: Pose) -> None:
        self._frames += 1
        self._frames_in_view += self._detector.can_see(pose)
        if self._detector.feed(pose):
            self._moved.set()

    async def wait(self, timeout_s: float) -> Sight:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._moved.wait(), timeout_s)
        if self._moved.is_set():
            return Sight.MOVED
        if not self._frames:
            return Sight.NO_CAMERA
        return Sight.NO_MOVE if self._frames_in_view > self._frames / 2 else Sight.OUT_OF_VIEW


class Eyes:
    def __init__(self) -> None:
        self._watches: dict[str, Watch] = {}

    def feed(self, challenge_id: str, pose: Pose) -> None:
        if watch := self._watches.get(challenge_id):
            watch.feed(pose)

    @contextmanager
    def watching(self, challenge_id: str, detector: Detector) -> Iterator[Watch]:
        self._watches[challenge_id] = watch = Watch(detector)
        try:
            yield watch
        finally:
            del self._watches[challenge_id]
