"""Who made a request. The server decides that before any route runs."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection


@dataclass(frozen=True)
class Caller:
    owner_id: str
    key_id: str | None = None
    """The token or paired device that was shown. None at the machine itself, where nobody signs in."""
    kiosk: str | None = None
    """For a tablet that a shop's customers use, the one kiosk that it may order at."""
    has_token: bool = False
    """A token is only ever given to a grown-up, while a paired device may be in a child's hands."""


async def caller_of(connection: HTTPConnection) -> Caller:
    caller: Caller = connection.state.caller
    return caller


CurrentCaller = Annotated[Caller, Depends(caller_of)]
