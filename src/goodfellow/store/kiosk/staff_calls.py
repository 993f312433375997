"""Unanswered calls for the staff, one to a device."""

from datetime import UTC, datetime
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Engine, delete, func, select, update

from goodfellow.store.sql.clock import now
from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.sql.writes import upsert
from goodfellow.store.tables.kiosk import staff_calls as calls

WebhookState = Literal["sending", "sent", "failed"]

_LONGEST_SENDING_S = 15
"""After this, the server that was telling the webhook must have died."""


class StoredCall(NamedTuple):
    device: str
    thread_id: str | None
    called_at: datetime
    webhook: WebhookState | None


class StaffCalls:
    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._engine = engine
        self._owner_id = owner_id

    def ring(self, device: str, thread_id: str | None) -> None:
        call = {"owner_id": self._owner_id, "device": device, "thread_id": thread_id}
        known = {"thread_id": func.coalesce(thread_id, calls.c.thread_id)}
        with transaction(self._engine) as connection:
            upsert(connection, calls, call | {"called_at": now(connection)}, changes=known)

    def begin_webhook(self, device: str, *, again_after_s: float) -> bool:
        """Whether the webhook is due to be told, which only one of those who ask at once is answered."""
        with transaction(self._engine) as connection:
            is_due = (
                calls.c.webhook.is_(None)
                | (calls.c.webhook == "failed")
                | (calls.c.webhook_at <= now(connection, plus_s=-again_after_s))
                | ((calls.c.webhook == "sending") & (calls.c.webhook_at <= now(connection, plus_s=-_LONGEST_SENDING_S)))
            )
            begun = update(calls).where(self._of(device), is_due).values(webhook="sending", webhook_at=now(connection))
            return bool(connection.execute(begun).rowcount)

    def end_webhook(self, device: str, state: WebhookState) -> None:
        with transaction(self._engine) as connection:
            connection.execute(update(calls).where(self._of(device)).values(webhook=state))

    def answer(self, device: str) -> None:
        with transaction(self._engine) as connection:
            connection.execute(delete(calls).where(self._of(device)))

    def unanswered(self) -> list[StoredCall]:
        """Oldest first."""
        with reading(self._engine) as connection:
            is_late = (calls.c.webhook_at <= now(connection, plus_s=-_LONGEST_SENDING_S)).label("is_late")
            own = select(calls, is_late).where(calls.c.owner_id == self._owner_id).order_by(calls.c.called_at)
            return [
                StoredCall(
                    row.device,
                    row.thread_id,
                    row.called_at.astimezone(UTC),
                    "failed" if row.webhook == "sending" and row.is_late else row.webhook,
                )
                for row in connection.execute(own)
            ]

    def _of(self, device: str) -> ColumnElement[bool]:
        return (calls.c.owner_id == self._owner_id) & (calls.c.device == device)
