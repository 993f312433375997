"""One connection: the page's messages go in while the story runs, and when either ends, so does the other."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import assert_never

from goodfellow.core.errors import InputError
from goodfellow.tales.live.cast import Cast
from goodfellow.tales.live.director import Director
from goodfellow.tales.live.energy import HeroicEnergy
from goodfellow.tales.live.patience import deadline
from goodfellow.tales.routes.link import Link
from goodfellow.tales.routes.messages import LinePlayed, MirrorOpened, PoseSeen

GatherCast = Callable[[], Awaitable[Cast]]

_OPENING_TIMEOUT_S = 30
_MUST_OPEN = "A story must begin with one mirror_opened message."


class Session:
    def __init__(self, link: Link, gather_cast: GatherCast, energy: HeroicEnergy) -> None:
        self._link = link
        self._gather_cast = gather_cast
        self._energy = energy
        self._director: Director | None = None

    async def run(self) -> None:
        async with deadline(_OPENING_TIMEOUT_S, InputError(_MUST_OPEN)):
            opened = await self._link.receive()
        if not isinstance(opened, MirrorOpened):
            raise InputError(_MUST_OPEN)
        tasks = [asyncio.create_task(self._take_messages()), asyncio.create_task(self._tell(opened))]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _tell(self, opened: MirrorOpened) -> None:
        cast = await self._gather_cast()
        self._director = cast.director(self._energy, self._link.announce, opened.sample_rate_hz)
        await self._director.run()

    async def _take_messages(self) -> None:
        while True:
            message = await self._link.receive()
            if isinstance(message, MirrorOpened):
                raise InputError(_MUST_OPEN)
            # The microphone already streams while the models load.
            if self._director is None:
                continue
            match message:
                case bytes():
                    self._director.ears.feed(message)
                case LinePlayed():
                    self._director.mouth.played(message.line_id)
                case PoseSeen():
                    self._director.eyes.feed(message.challenge_id, message.pose)
                case _:
                    assert_never(message)
