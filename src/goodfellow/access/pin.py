"""The grown-up's PIN. A route is put behind it with `dependencies=[GROWN_UP]`."""

import secrets
from datetime import UTC, datetime, timedelta
from typing import Annotated

from fastapi import Depends, HTTPException
from sqlalchemy import Engine
from starlette.requests import HTTPConnection

from goodfellow.access import cookies
from goodfellow.access.caller import CurrentCaller
from goodfellow.access.digests import digest_of, matches_slow_digest, slow_digest_of
from goodfellow.access.guesses import count_guess
from goodfellow.store.access.attempts import Attempts
from goodfellow.store.access.pins import Pins

FREE_TRIES = 5
UNLOCKED_FOR = timedelta(minutes=10)
LOCKED = 423


class Pin:
    """One owner's. Every call blocks. A `ticket` is what a browser holds once it has entered the PIN."""

    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._pins = Pins(engine, owner_id)
        self._attempts = Attempts(engine, owner_id, "pin", free=FREE_TRIES)

    def is_set(self) -> bool:
        return self._pins.digest() is not None

    def choose(self, pin: str, current: str | None) -> str:
        """Sets the first PIN or changes it, which locks every other browser. Gives a ticket."""
        old = self._pins.digest()
        if old and current:
            self._check(current, old)
        if (old and not current) or not self._pins.replace(old, slow_digest_of(pin)):
            raise HTTPException(409, "There is a PIN already: enter it to change it.")
        return self._new_ticket()

    def unlock(self, pin: str) -> str:
        """Gives a ticket."""
        if not (digest := self._pins.digest()):
            raise HTTPException(409, "There is no PIN yet: choose one first.")
        self._check(pin, digest)
        return self._new_ticket()

    def time_left(self, ticket: str) -> timedelta:
        until = self._pins.unlocked_until(digest_of(ticket))
        return max(until - datetime.now(UTC), timedelta()) if until else timedelta()

    def prolong(self, ticket: str) -> bool:
        return self._pins.prolong(digest_of(ticket), datetime.now(UTC) + UNLOCKED_FOR)

    def lock(self, ticket: str) -> None:
        self._pins.lock(digest_of(ticket))

    def reset(self) -> None:
        while not self._pins.replace(self._pins.digest(), None):
            pass
        self._attempts.forget()

    def _check(self, pin: str, digest: str) -> None:
        count_guess(self._attempts)
        if not matches_slow_digest(pin, digest):
            raise HTTPException(403, "That is not the PIN.")
        self._attempts.forget()

    def _new_ticket(self) -> str:
        ticket = secrets.token_urlsafe(32)
        self._pins.unlock(digest_of(ticket), datetime.now(UTC) + UNLOCKED_FOR)
        return ticket


async def _pin_of(connection: HTTPConnection, caller: CurrentCaller) -> Pin:
    return Pin(connection.app.state.engine, caller.owner_id)


async def _ticket_of(connection: HTTPConnection) -> str:
    return connection.cookies.get(cookies.UNLOCK, "")


CallersPin = Annotated[Pin, Depends(_pin_of)]
Ticket = Annotated[str, Depends(_ticket_of)]


def _require_pin(connection: HTTPConnection, pin: CallersPin, ticket: Ticket) -> None:
    # Only a change shows that somebody is still there: a page that merely polls must not stay open for ever.
    is_reading = connection.scope.get("method", "GET") in ("GET", "HEAD")
    if not (pin.time_left(ticket) if is_reading else pin.prolong(ticket)):
        raise HTTPException(LOCKED, "This is for grown-ups: enter the PIN first.")


def _require_pin_if_set(connection: HTTPConnection, pin: CallersPin, ticket: Ticket) -> None:
    if pin.is_set():
        _require_pin(connection, pin, ticket)


def _is_known_grown_up(caller: CurrentCaller, pin: CallersPin, ticket: Ticket) -> bool:
    return caller.has_token or bool(pin.time_left(ticket))


IsKnownGrownUp = Annotated[bool, Depends(_is_known_grown_up)]
GROWN_UP = Depends(_require_pin)
GROWN_UP_IF_PIN_IS_SET = Depends(_require_pin_if_set)
