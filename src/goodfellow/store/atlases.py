"""What is remembered about each kiosk, as a JSON document that only the kiosk agent reads."""

from sqlalchemy import ColumnElement, Engine, insert, select, update

from goodfellow.store.engine import transaction
from goodfellow.store.tables import atlases


class Atlases:
    def __init__(self, engine: Engine, owner_id: str) -> None:
        self._engine = engine
        self._owner_id = owner_id

    def load(self, kiosk_key: str) -> str | None:
        with transaction(self._engine) as connection:
            document: str | None = connection.scalar(select(atlases.c.document).where(self._of(kiosk_key)))
        return document

    def save(self, kiosk_key: str, document: str) -> None:
        with transaction(self._engine) as connection:
            if not connection.execute(update(atlases).where(self._of(kiosk_key)).values(document=document)).rowcount:
                connection.execute(
                    insert(atlases).values(owner_id=self._owner_id, kiosk_key=kiosk_key, document=document)
                )

    def _of(self, kiosk_key: str) -> ColumnElement[bool]:
        return (atlases.c.owner_id == self._owner_id) & (atlases.c.kiosk_key == kiosk_key)
