"""Keeps a running story to what its grown-ups allow: counts its minutes, and notices when they change their minds."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from goodfellow.core.errors import InputError, StorageError
from goodfellow.tales.family.family import ENDING_S, OUT_OF_TIME, Family, Standing
from goodfellow.tales.live import events
from goodfellow.tales.live.tasks import is_set_within

LOOK_EVERY_S = 10
"""A change made through another server is noticed within this time, and a crash loses at most this much."""


class RulesChangedError(Exception):
    """The story must be opened again, and then resumes under the new rules."""


class Supervisor:
    """The clock runs from Puck's first line. It stops in a pause, and while a drafted story waits to be begun."""

    def __init__(
        self, family: Family, user_id: str, admitted: Standing, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._family = family
        self._user_id = user_id
        self._standing = admitted
        self._clock = clock
        self._changed = family.changed
        self._resting = {"not begun"}
        self._counted_at_s = clock()
        self._unsaved_s = 0.0

    def time_is_up(self) -> bool:
        return self._left_s() <= 0

    def note(self, event: events.Event) -> None:
        self._count()
        match event:
            case events.LineVoiced():
                self._resting.discard("not begun")
            case events.PauseChanged(reason=None):
                self._resting.discard("paused")
            case events.PauseChanged():
                self._resting.add("paused")
            case events.StoryDrafted():
                self._resting.add("asleep")
            case events.ThinkingBegan():
                self._resting.discard("asleep")

    async def watch(self) -> None:
        """Ends only by raising: RulesChangedError, or InputError when the story may not go on."""
        try:
            while True:
                await is_set_within(self._changed, LOOK_EVERY_S)
                self._changed = self._family.changed
                # With a store that fails, the time is still counted here, and the rules stay as they were.
                with suppress(StorageError):
                    await self._save()
                with suppress(StorageError):
                    await self._look()
                if self._left_s() <= -ENDING_S:
                    raise InputError(OUT_OF_TIME)
        finally:
            with suppress(StorageError):
                await self._save()

    async def _look(self) -> None:
        before, self._standing = self._standing, await self._family.allowed(self._user_id)
        if _told_by(before) != _told_by(self._standing):
            raise RulesChangedError

    async def _save(self) -> None:
        self._count()
        played_s, self._unsaved_s = self._unsaved_s, 0
        if not played_s:
            return
        before = self._standing
        self._standing = Standing(before.profile, before.played_today_s + played_s)
        try:
            await asyncio.shield(self._family.count_play(self._user_id, played_s))
        except StorageError:
            self._standing, self._unsaved_s = before, self._unsaved_s + played_s
            raise

    def _left_s(self) -> float:
        self._count()
        return self._standing.left_s - self._unsaved_s

    def _count(self) -> None:
        now_s = self._clock()
        self._unsaved_s += 0 if self._resting else now_s - self._counted_at_s
        self._counted_at_s = now_s


def _told_by(standing: Standing) -> dict[str, object]:
    return standing.profile.model_dump(exclude={"daily_minutes"})
