"""Calls for the staff. Each rings on every server's consoles until someone answers it, through a restart too."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime
from uuid import uuid4

from goodfellow.core.errors import StorageError
from goodfellow.kiosk.hosting.context import ShopContext
from goodfellow.kiosk.wire.console import StaffCall

REMIND_AFTER_S = 60

_CONSOLE_HOLD = "console/"

Webhook = Callable[[StaffCall], Awaitable[bool]]
"""Whether it was told."""

_log = logging.getLogger(__name__)


class StaffBell:
    """A device has one call at a time, however often its button is pressed."""

    def __init__(self, context: ShopContext, webhook: Webhook | None) -> None:
        self._context = context
        self._stored = context.store.staff_calls
        self._webhook = webhook
        self._consoles = 0
        self._last_read: dict[str, StaffCall] = {}
        self._unsaved: dict[str, StaffCall] = {}
        """A full disk is just when the staff are needed, so these ring on this server alone."""

    @property
    def has_unsaved_calls(self) -> bool:
        return bool(self._unsaved)

    async def calls(self) -> dict[str, StaffCall]:
        """By device."""
        is_heard = self._consoles > 0
        with suppress(StorageError):
            stored = await asyncio.to_thread(self._stored.unanswered)
            self._last_read = {call.device: StaffCall(**call._asdict()) for call in stored}
            if stored and not is_heard:
                is_heard = await asyncio.to_thread(self._context.store.holds.has_any, _CONSOLE_HOLD)
        return {
            device: call.model_copy(update={"reached": is_heard or call.webhook in ("sending", "sent")})
            for device, call in (self._unsaved | self._last_read).items()
        }

    @asynccontextmanager
    async def heard_by_a_console(self) -> AsyncIterator[None]:
        self._consoles += 1
        try:
            async with AsyncExitStack() as stack:
                with suppress(StorageError):  # Only the other servers would not know of it.
                    await stack.enter_async_context(self._context.holds.holding(_CONSOLE_HOLD + uuid4().hex))
                yield
        finally:
            self._consoles -= 1

    async def ring(self, device: str, thread_id: str | None) -> StaffCall:
        call = StaffCall(device=device, thread_id=thread_id, called_at=datetime.now(UTC), webhook=None)
        try:
            await self._ring_everywhere(call)
        except StorageError as error:
            _log.warning("A call for staff could not be saved. %s", error)
            await self._ring_here(self._unsaved.setdefault(device, call))
        self._context.notifier.notify()
        # If it has been answered already, someone did hear it.
        return (await self.calls()).get(device) or call.model_copy(update={"reached": True})

    async def answer(self, device: str) -> None:
        was_unsaved = self._unsaved.pop(device, None)
        try:
            await asyncio.to_thread(self._stored.answer, device)
        except StorageError:
            if not was_unsaved:
                raise
        self._context.notifier.notify()

    async def _ring_everywhere(self, call: StaffCall) -> None:
        device = call.device
        await asyncio.to_thread(self._stored.ring, device, call.thread_id)
        self._unsaved.pop(device, None)
        if not self._webhook:
            return
        if await asyncio.to_thread(self._stored.begin_webhook, device, again_after_s=REMIND_AFTER_S):
            self._context.notifier.notify()
            is_sent = await self._webhook((await self.calls()).get(device, call))
            with suppress(StorageError):  # In time it counts as failed, and the next press posts it again.
                await asyncio.to_thread(self._stored.end_webhook, device, "sent" if is_sent else "failed")

    async def _ring_here(self, call: StaffCall) -> None:
        if self._webhook and call.webhook in (None, "failed"):
            call.webhook = "sending"
            self._context.notifier.notify()
            call.webhook = "sent" if await self._webhook(call) else "failed"
