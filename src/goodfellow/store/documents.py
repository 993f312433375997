"""A table of JSON documents by key. Only the part of the product that wrote a document reads it."""

from collections.abc import Callable

from sqlalchemy import Column, ColumnElement, Connection, Engine, delete, select

from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.sql.writes import lock, upsert


class Documents:
    def __init__(self, engine: Engine, owner_id: str, key: Column[str]) -> None:
        self._engine = engine
        self._owner_id = owner_id
        self._key = key
        self._table = key.table

    def load(self, key: str) -> str | None:
        with reading(self._engine) as connection:
            return self._load(connection, key)

    def save(self, key: str, document: str) -> None:
        with transaction(self._engine) as connection:
            self._save(connection, key, document)

    def revise(self, key: str, revised: Callable[[str | None], str]) -> None:
        """Replace the document, if any, with what `revised` makes of it. No other revision comes between."""
        with transaction(self._engine) as connection:
            lock(connection, self._owner_id, self._table.name, key)
            self._save(connection, key, revised(self._load(connection, key)))

    def delete(self, key: str) -> None:
        with transaction(self._engine) as connection:
            connection.execute(delete(self._table).where(self._of(key)))

    def _load(self, connection: Connection, key: str) -> str | None:
        document: str | None = connection.scalar(select(self._table.c.document).where(self._of(key)))
        return document

    def _save(self, connection: Connection, key: str, document: str) -> None:
        upsert(connection, self._table, {"owner_id": self._owner_id, self._key.name: key, "document": document})

    def _of(self, key: str) -> ColumnElement[bool]:
        return (self._table.c.owner_id == self._owner_id) & (self._key == key)
