"""Which run holds each device, whoever owns the run. A lease that is not renewed runs out."""

from sqlalchemy import ColumnElement, Engine, delete, update

from goodfellow.store.sql.clock import now
from goodfellow.store.sql.engine import transaction
from goodfellow.store.sql.writes import insert_if_absent
from goodfellow.store.tables.kiosk import leases


class Leases:
    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._engine = engine
        self._owner_id = owner_id

    def take(self, device: str, thread_id: str, holder: str, *, for_s: float) -> bool:
        """A thread that is restored takes its own lease over, and need not wait for it to run out."""
        is_own = (leases.c.owner_id == self._owner_id) & (leases.c.thread_id == thread_id)
        lease = {"owner_id": self._owner_id, "device": device, "thread_id": thread_id, "holder": holder}
        with transaction(self._engine) as connection:
            is_free = is_own | (leases.c.expires_at <= now(connection))
            connection.execute(delete(leases).where(leases.c.device == device, is_free))
            return insert_if_absent(connection, leases, lease | {"expires_at": now(connection, plus_s=for_s)})

    def renew(self, device: str, holder: str, *, for_s: float) -> bool:
        """False if another has taken it meanwhile."""
        held = update(leases).where(self._of(device, holder))
        with transaction(self._engine) as connection:
            return bool(connection.execute(held.values(expires_at=now(connection, plus_s=for_s))).rowcount)

    def release(self, device: str, holder: str) -> None:
        with transaction(self._engine) as connection:
            connection.execute(delete(leases).where(self._of(device, holder)))

    def _of(self, device: str, holder: str) -> ColumnElement[bool]:
        return (leases.c.owner_id == self._owner_id) & (leases.c.device == device) & (leases.c.holder == holder)
