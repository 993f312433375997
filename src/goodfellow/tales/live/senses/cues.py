"""Whatever the child does that calls for Puck's attention, in the order that it happened."""

import asyncio
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

Button = Literal["pause", "resume"]
Endings = Collection[asyncio.Future[Any]]
"""A wait is over as soon as one of these is done."""

_MAX_WAITING = 16


@dataclass(frozen=True)
class SpeechBegan:
    """Someone has begun to speak. A `Said` always follows."""


@dataclass(frozen=True)
class Said:
    """Spoken or typed, and not yet judged. Empty for a cough, a mumble or an echo."""

    text: str
    meant: str = ""
    """The same, if an expected answer or a command can be put in place of what it was misheard as."""


@dataclass(frozen=True)
class Paused:
    """Someone has stopped speaking, but not for long enough to have finished. A `Said` always follows."""

    so_far: Said


@dataclass(frozen=True)
class Tapped:
    answer: str


@dataclass(frozen=True)
class Pressed:
    button: Button


Cue = SpeechBegan | Paused | Said | Tapped | Pressed


class Inbox:
    """When it is full, the oldest cue is lost."""

    def __init__(self) -> None:
        self._cues: deque[Cue] = deque(maxlen=_MAX_WAITING)
        self._arrival: asyncio.Future[None] | None = None

    def put(self, cue: Cue) -> None:
        self._cues.append(cue)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def take(self, timeout_s: float | None, until: Endings = ()) -> Cue | None:
        if not self._cues:
            self._arrival = asyncio.get_running_loop().create_future()
            await asyncio.wait([self._arrival, *until], timeout=timeout_s, return_when=asyncio.FIRST_COMPLETED)
        return self._cues.popleft() if self._cues else None
