"""Decides, each time, whether something is made by a cloud service or by the local maker."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import cache
from typing import Generic, TypeVar

from goodfellow.core.errors import GoodfellowError
from goodfellow.tales.studio.cloud.errors import ServiceError, WithdrawnError
from goodfellow.tales.studio.ports import MediaFile, Music, Picture

Maker = TypeVar("Maker")
Made = TypeVar("Made", Picture, Music, MediaFile)

LONGEST_REST_S = 3600

logger = logging.getLogger(__name__)


class CloudJob(Generic[Maker]):
    """Pictures, video or music for one household. After a failure the service rests, and the local maker stands in."""

    def __init__(
        self,
        is_chosen: Callable[[], Awaitable[bool]],
        create_maker: Callable[[], Maker],
        clock_s: Callable[[], float] = time.monotonic,
    ) -> None:
        """`create_maker` may block, and may raise GoodfellowError. It is not called until the service is chosen."""
        self._is_chosen = is_chosen
        self._create_maker = cache(create_maker)
        self._clock_s = clock_s
        self._rest_s = 0.0
        self._rest_ends_s = float("-inf")
        self._cause = ""
        self._unanswered_s = 0.0

    async def make(
        self,
        what: str,
        deadline_s: float,
        remote: Callable[[Maker], Awaitable[Made]],
        local: Callable[[], Awaitable[Made]],
    ) -> Made:
        if not await self._is_chosen():
            return await local()
        if not self._is_resting():
            try:
                return await self._attempt(remote, deadline_s)
            except WithdrawnError:
                return await local()
            except ServiceError as error:
                self._rest_after(error)
                cause = str(error)
            except GoodfellowError as error:
                cause = str(error)
            logger.warning("%s", cause)
        else:
            cause = self._cause
        pause = ", and Google is not asked again for a while" if self._is_resting() else ""
        return replace(await local(), note=f"{cause} This computer made the {what} instead{pause}.")

    async def _attempt(self, remote: Callable[[Maker], Awaitable[Made]], deadline_s: float) -> Made:
        maker = await asyncio.to_thread(self._create_maker)
        began_s = self._clock_s()
        try:
            async with asyncio.timeout(deadline_s):
                made = await remote(maker)
        except TimeoutError:
            raise ServiceError(f"Google did not finish within {deadline_s:g} seconds.") from None
        except asyncio.CancelledError:
            # If each scene gives way to the next before its deadline, all are paid for and none is ever seen.
            self._unanswered_s += self._clock_s() - began_s
            if self._unanswered_s >= deadline_s:
                self._rest_after(ServiceError("Google was too slow to keep up."))
            raise
        self._rest_s = self._unanswered_s = 0
        return made

    def _is_resting(self) -> bool:
        return self._clock_s() < self._rest_ends_s

    def _rest_after(self, error: ServiceError) -> None:
        """Each rest is twice the last, until something is made."""
        self._unanswered_s = 0
        if error.rest_s and not self._is_resting():
            self._rest_s = min(max(error.rest_s, 2 * self._rest_s), LONGEST_REST_S)
            self._rest_ends_s, self._cause = self._clock_s() + self._rest_s, str(error)
