"""The stored orders, read and closed without an agent or its device."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from uuid import uuid4

from goodfellow.core.errors import StorageError
from goodfellow.kiosk import wording
from goodfellow.kiosk.report import Report
from goodfellow.kiosk.routes.console_wire import ListedOrder
from goodfellow.kiosk.steps.record import Allowed, RunRecord
from goodfellow.store.database import Store


class Archived(NamedTuple):
    record: RunRecord
    idle_for: timedelta


class Archive:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def find(self, thread_id: str) -> Archived | None:
        stored = await asyncio.to_thread(self._store.runs.load, thread_id)
        return Archived(RunRecord.read(stored.document), datetime.now(UTC) - stored.saved_at) if stored else None

    async def listed(self) -> list[ListedOrder]:
        """Newest first."""
        orders = []
        for stored in await asyncio.to_thread(self._store.runs.recent):
            with suppress(StorageError):  # One damaged record must not hide the rest.
                record = RunRecord.read(stored.document)
                order = ListedOrder(
                    thread_id=stored.thread_id,
                    instruction=record.request.text,
                    device=record.request.device,
                    status=record.report.status,
                    started_at=stored.started_at,
                )
                orders.append(order)
        return orders

    async def screenshot(self, thread_id: str, name: str) -> bytes | None:
        if not await asyncio.to_thread(self._store.runs.has_screenshot, thread_id, name):
            return None
        return await asyncio.to_thread(self._store.media.read, name)

    async def end(self, thread_id: str, *, fault: str | None = None) -> Report:
        """As stopped, or with a fault, as failed."""
        return await asyncio.to_thread(self._end, thread_id, fault)

    async def delete(self, thread_id: str) -> None:
        await asyncio.to_thread(self._store.runs.delete, thread_id)

    def _end(self, thread_id: str, fault: str | None) -> Report:
        holder = uuid4().hex
        record = RunRecord.read(self._store.runs.claim(thread_id, holder) or "")
        report = record.report
        report.status, report.is_fault = "failed" if fault else "aborted", bool(fault)
        report.message = fault or wording.remark("stopped", report.language)
        # What was allowed includes a name or a phone number, which no order keeps past its end.
        report.question, report.question_id, record.allowed = None, None, Allowed()
        self._store.runs.save(thread_id, holder, record.model_dump_json(), report.status)
        return report
