"""How many stories are told at once. The others wait their turn, so that those being told stay smooth."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from goodfellow.core.errors import GoodfellowError, InputError
from goodfellow.tales.live.plot.bookmark import OPENED_ELSEWHERE

MOST_WAITING = 256
MOST_A_HOUSEHOLD = 12
"""Told or waiting."""
RESTING_S = 90
"""A story in which nothing has happened for this long gives its seat to one that is waiting."""


class NoSeatError(GoodfellowError):
    pass


class StoryId(NamedTuple):
    owner_id: str
    user_id: str
    session_id: str


@dataclass(eq=False)
class Ticket:
    """One story's place in the line. To recall it is to end the story, with a reason."""

    story: StoryId
    quiet_s: Callable[[], float]
    moved: asyncio.Event = field(default_factory=asyncio.Event)
    left: asyncio.Event = field(default_factory=asyncio.Event)
    _recalled: asyncio.Event = field(default_factory=asyncio.Event)
    _reason: GoodfellowError | None = None

    def recall(self, reason: GoodfellowError) -> None:
        self._reason = self._reason or reason
        self._recalled.set()

    async def fail_when_recalled(self) -> None:
        await self._recalled.wait()
        assert self._reason
        raise self._reason


class Seats:
    """One line, in order of arrival. Those at its head are seated."""

    def __init__(self, count: int, resting_s: float = RESTING_S) -> None:
        self._count = count
        self._resting_s = resting_s
        self._line: list[Ticket] = []

    @asynccontextmanager
    async def joining(self, story: StoryId, quiet_s: Callable[[], float]) -> AsyncIterator[Ticket]:
        """A story that connects again takes back its own place: a dropped connection can look alive for minutes."""
        ticket = Ticket(story, quiet_s)
        earlier = self._join(ticket)
        try:
            if earlier:
                earlier.recall(InputError(OPENED_ELSEWHERE))
                await earlier.left.wait()
            yield ticket
        finally:
            ticket.left.set()
            if ticket in self._line:
                self._line.remove(ticket)
                for waiting in self._line[self._count - 1 :]:
                    waiting.moved.set()

    def place(self, ticket: Ticket) -> int:
        """1 for the next to be seated, and 0 once seated."""
        return max(0, self._line.index(ticket) - self._count + 1) if ticket in self._line else 0

    async def wait_turn(self, ticket: Ticket, tell_place: Callable[[int], Awaitable[None]]) -> None:
        told = 0
        while (place := self.place(ticket)) or told:
            ticket.moved.clear()
            if place != told:
                told = place
                await tell_place(place)
                continue
            if place == 1:
                self._recall_the_longest_at_rest()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._resting_s / 20):
                    await ticket.moved.wait()

    def _join(self, ticket: Ticket) -> Ticket | None:
        """The ticket whose place it takes."""
        for index, earlier in enumerate(self._line):
            if earlier.story == ticket.story:
                self._line[index] = ticket
                return earlier
        if sum(other.story.owner_id == ticket.story.owner_id for other in self._line) >= MOST_A_HOUSEHOLD:
            raise NoSeatError(f"This household has {MOST_A_HOUSEHOLD} stories open: close another one.")
        if len(self._line) >= self._count + MOST_WAITING:
            raise NoSeatError("Too many stories are waiting for Puck: try again later.")
        self._line.append(ticket)
        return None

    def _recall_the_longest_at_rest(self) -> None:
        quietest = max(self._line[: self._count], key=lambda seated: seated.quiet_s())
        if quietest.quiet_s() >= self._resting_s:
            quietest.recall(NoSeatError("While this story rested, Puck went to someone who was waiting."))
