"""Puck's sight. A frame counts only while Puck watches, and only for the challenge that it was taken for."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from goodfellow.tales.moves.activity import Activity
from goodfellow.tales.moves.catalogue import MoveName
from goodfellow.tales.moves.pose import Pose
from goodfellow.tales.moves.watch import MoveWatch, RoomCheck

_STALE_S = 3


class Eyes:
    def __init__(self) -> None:
        self.has_camera = False
        self.frames = 0
        """Since the watching began."""
        self.moves_seen: set[MoveName] = set()
        """Those that the detectors have counted to the end of a challenge."""
        self._watching: tuple[str, MoveWatch | RoomCheck] | None = None
        self._activity = Activity()
        self._taken_active_s = 0.0
        self._news: asyncio.Future[None] | None = None
        self._jpeg: bytes | None = None
        self._jpeg_at_s = 0.0
        self._glimpsed = asyncio.Event()

    @property
    def jpeg(self) -> bytes | None:
        """The room as it is now. There is none once the camera is off, or its pictures have stopped coming."""
        return self._jpeg if time.monotonic() - self._jpeg_at_s < _STALE_S else None

    def plug(self, *, camera: bool) -> None:
        self.has_camera = camera
        if not camera:
            self._jpeg = None
        self._tell_news()

    def glimpse(self, jpeg: bytes) -> None:
        """Only the newest picture is kept."""
        if self.has_camera:
            self._jpeg, self._jpeg_at_s = jpeg, time.monotonic()
            self._glimpsed.set()

    async def next_glimpse(self) -> None:
        await self._glimpsed.wait()
        self._glimpsed.clear()

    def feed(self, challenge_id: str, poses: Sequence[Pose]) -> None:
        if not self._watching or self._watching[0] != challenge_id:
            return
        watch = self._watching[1]
        before = _standing(watch), self.frames > 0
        self.frames += 1
        self._activity.feed(watch.feed(poses))
        if isinstance(watch, MoveWatch) and watch.done:
            self.moves_seen.add(watch.name)
        if (_standing(watch), True) != before:
            self._tell_news()

    def news(self) -> asyncio.Future[None]:
        """Done when next the camera comes or goes, its first frame arrives, or the watch has something new to say."""
        if not self._news or self._news.done():
            self._news = asyncio.get_running_loop().create_future()
        return self._news

    def take_active_s(self) -> float:
        """For how long somebody has moved since this was last asked."""
        taken, self._taken_active_s = self._taken_active_s, self._activity.active_s
        return self._taken_active_s - taken

    @contextmanager
    def watching(self, challenge_id: str, watch: MoveWatch | RoomCheck) -> Iterator[None]:
        self._watching, self.frames = (challenge_id, watch), 0
        try:
            yield
        finally:
            self._watching = None

    def _tell_news(self) -> None:
        if self._news and not self._news.done():
            self._news.set_result(None)


def _standing(watch: MoveWatch | RoomCheck) -> tuple[int, bool]:
    return watch.count if isinstance(watch, MoveWatch) else watch.done, watch.needs_advice
