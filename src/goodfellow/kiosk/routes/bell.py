"""Calls for the staff. Each rings until someone answers it, through a restart too."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Literal

import httpx
from pydantic import BaseModel, ValidationError

from goodfellow.core.errors import StorageError
from goodfellow.kiosk.routes.changes import Changes
from goodfellow.kiosk.routes.console_wire import StaffCall
from goodfellow.store.documents import Documents

WEBHOOK_DEADLINE_S = 5.0
REMIND_AFTER = timedelta(minutes=1)

_KEY = "kiosk.staff_calls"

Webhook = Callable[[StaffCall], Awaitable[bool]]
"""Whether it was told."""

_log = logging.getLogger(__name__)


class _Stored(BaseModel):
    format: Literal[1] = 1
    calls: list[StaffCall] = []


class Bell:
    """A device has one call at a time, however often its button is pressed."""

    def __init__(self, preferences: Documents, changes: Changes, webhook: Webhook | None) -> None:
        self._preferences = preferences
        self._changes = changes
        self._webhook = webhook
        self._calls: dict[str, StaffCall] = {}
        self._webhook_told_at: dict[str, datetime] = {}
        self._consoles = 0
        self._saving = asyncio.Lock()

    async def load(self) -> None:
        document = await asyncio.to_thread(self._preferences.load, _KEY)
        try:
            stored = _Stored.model_validate_json(document or "{}")
        except ValidationError:
            _log.warning("The calls for staff that were left unanswered could not be read.")
        else:
            self._calls = {call.device: call for call in stored.calls}

    @property
    def calls(self) -> tuple[StaffCall, ...]:
        return tuple(map(self._as_it_stands, self._calls.values()))

    def call_from(self, device: str) -> StaffCall | None:
        return next((call for call in self.calls if call.device == device), None)

    @contextmanager
    def heard_by_a_console(self) -> Iterator[None]:
        self._consoles += 1
        try:
            yield
        finally:
            self._consoles -= 1

    async def ring(self, device: str, thread_id: str | None) -> StaffCall:
        now = datetime.now(UTC)
        call = self._calls.setdefault(device, StaffCall(device=device, thread_id=None, called_at=now, webhook=None))
        call.thread_id = thread_id or call.thread_id
        told_at = self._webhook_told_at.get(device)
        if self._webhook and (call.webhook in (None, "failed") or not told_at or now - told_at > REMIND_AFTER):
            call.webhook, self._webhook_told_at[device] = "sending", now
            await self._changed()
            call.webhook = "sent" if await self._webhook(call) else "failed"
        await self._changed()
        return self._as_it_stands(call)

    async def answer(self, device: str) -> None:
        self._calls.pop(device, None)
        await self._changed()

    def _as_it_stands(self, call: StaffCall) -> StaffCall:
        return call.model_copy(update={"reached": self._consoles > 0 or call.webhook in ("sending", "sent")})

    async def _changed(self) -> None:
        self._changes.tell()
        async with self._saving:
            document = _Stored(calls=list(self._calls.values())).model_dump_json()
            try:
                await asyncio.to_thread(self._preferences.save, _KEY, document)
            except StorageError as error:
                # A full disk is just when the staff are needed.
                _log.warning("A call for staff could not be saved. %s", error)


async def post_call(url: str, call: StaffCall, deadline_s: float = WEBHOOK_DEADLINE_S) -> bool:
    """`text` is the field that chat services show. Nothing that the customer said is sent."""
    body = call.model_dump(mode="json", include={"device", "thread_id", "called_at"})
    body |= {"event": "staff_called", "text": f"직원 호출 · A customer needs help: {call.device}"}
    try:
        async with (
            asyncio.timeout(deadline_s),
            await asyncio.to_thread(httpx.AsyncClient) as client,
            client.stream("POST", url, json=body) as response,
        ):
            trouble = None if response.is_success else f"it answered {response.status_code}"
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
        # Not the error's own words, which may hold the address, and with it a secret.
        trouble = type(error).__name__
    if trouble:
        _log.warning("The staff webhook failed: %s.", trouble)
    return trouble is None
