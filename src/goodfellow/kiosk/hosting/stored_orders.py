"""The stored orders, read and closed without an agent or its device."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from goodfellow.core.errors import StorageError
from goodfellow.kiosk import wording
from goodfellow.kiosk.hosting.holds import Hold
from goodfellow.kiosk.report import Report
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.steps.record import Allowed, RunRecord
from goodfellow.kiosk.wire.console import ListedOrder
from goodfellow.store.database import Store
from goodfellow.store.kiosk.holds import HoldLostError


class StoredOrder(NamedTuple):
    record: RunRecord
    idle_for: timedelta


def is_over(report: Report) -> bool:
    return report.status not in ("running", "needs_human")


def ended(report: Report, fault: str | None = None) -> Report:
    """As stopped, or with a fault, as failed."""
    ending = {"status": "failed" if fault else "aborted", "is_fault": bool(fault)}
    message = fault or wording.remark("stopped", report.language)
    return report.model_copy(update=ending | {"message": message, "question": None, "question_id": None})


class StoredOrders:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._requests: dict[tuple[str, datetime], Request] = {}
        """Of the last listing, which each console asks for again every second."""

    async def find(self, thread_id: str) -> StoredOrder | None:
        stored = await asyncio.to_thread(self._store.runs.load, thread_id)
        return StoredOrder(RunRecord.read(stored.document), stored.idle_for) if stored else None

    async def claim(self, thread_id: str, hold: Hold) -> StoredOrder | None:
        """The order, which a server that had it before and is only asleep can no longer save."""
        await asyncio.to_thread(self._store.runs.claim, thread_id, hold.holder, under=hold.holder)
        return await self.find(thread_id)

    async def listed(self) -> list[ListedOrder]:
        """Newest first."""
        return await asyncio.to_thread(self._listed)

    async def screenshot(self, thread_id: str, name: str) -> bytes | None:
        if not await asyncio.to_thread(self._store.runs.has_screenshot, thread_id, name):
            return None
        return await asyncio.to_thread(self._store.media.read, name)

    async def end(self, thread_id: str, hold: Hold, report: Report) -> None:
        await asyncio.to_thread(self._end, thread_id, hold.holder, report)

    async def delete(self, thread_id: str) -> None:
        await asyncio.to_thread(self._store.runs.delete, thread_id)
        self._requests = {}
        with suppress(StorageError):  # The journal is written over before long in any case.
            await asyncio.to_thread(self._store.scrub, keep_backups=True)

    def _listed(self) -> list[ListedOrder]:
        orders, requests = [], {}
        for stored in self._store.runs.recent():
            key = stored.thread_id, stored.started_at
            with suppress(StorageError):  # One damaged record must not hide the rest.
                request = requests[key] = self._requests.get(key) or RunRecord.read(stored.document).request
                known = {"thread_id": stored.thread_id, "status": stored.status, "started_at": stored.started_at}
                orders.append(
                    ListedOrder.model_validate(known | {"instruction": request.text, "device": request.device})
                )
        self._requests = requests
        return orders

    def _end(self, thread_id: str, holder: str, report: Report) -> None:
        record = RunRecord.read(self._store.runs.claim(thread_id, holder, under=holder) or "")
        # What was allowed includes a name or a phone number, which no order keeps past its end.
        record.report, record.allowed, record.atlas = report, Allowed(), None
        if not self._store.runs.save(thread_id, holder, record.model_dump_json(), report.status):
            raise HoldLostError
