"""Every owner's tokens, paired devices and pairing codes. A digest is looked up before its owner is known."""

from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import ColumnElement, Engine, delete, func, insert, select

from goodfellow.core.errors import InputError
from goodfellow.store.sql.engine import reading, transaction
from goodfellow.store.sql.writes import lock
from goodfellow.store.tables.access import keys, pairing_codes

Kind = Literal["token", "device"]

MOST_KEYS = 200
MOST_OPEN_CODES = 20


@dataclass(frozen=True)
class Key:
    owner_id: str
    key_id: str
    kind: Kind
    kiosk: str | None
    """The one kiosk that it may order at, if it is a customer's tablet."""
    name: str
    created_at: datetime
    made_with: str | None = None
    """For a browser that signed in with a token, that token's digest. It lasts only as long as the token."""


class Keys:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def add(self, key: Key, digest: str) -> None:
        with transaction(self._engine) as connection:
            lock(connection, key.owner_id, "keys")
            held = connection.execute(select(func.count()).where(keys.c.owner_id == key.owner_id)).scalar_one()
            if held >= MOST_KEYS:
                raise InputError(f"There are {MOST_KEYS} tokens and devices already: revoke one first.")
            connection.execute(insert(keys).values(digest=digest, **asdict(key)))

    def find(self, digest: str) -> Key | None:
        return next(iter(self._where(keys.c.digest == digest)), None)

    def of(self, owner_id: str) -> list[Key]:
        return self._where(keys.c.owner_id == owner_id)

    def has_any(self) -> bool:
        with reading(self._engine) as connection:
            return connection.scalar(select(keys.c.key_id).where(keys.c.made_with.is_(None)).limit(1)) is not None

    def revoke(self, owner_id: str, key_id: str) -> bool:
        """False if the owner has no such key."""
        owned = delete(keys).where(keys.c.owner_id == owner_id)
        with transaction(self._engine) as connection:
            if digest := connection.scalar(owned.where(keys.c.key_id == key_id).returning(keys.c.digest)):
                connection.execute(owned.where(keys.c.made_with == digest))
        return digest is not None

    def add_code(self, owner_id: str, digest: str, kiosk: str | None, expires_at: datetime) -> None:
        """The oldest of the owner's codes makes room for it."""
        codes = pairing_codes.c
        newest = select(codes.digest).where(codes.owner_id == owner_id).order_by(codes.expires_at.desc())
        with transaction(self._engine) as connection:
            dropped = list(connection.scalars(newest))[MOST_OPEN_CODES - 1 :]
            connection.execute(delete(pairing_codes).where(codes.owner_id == owner_id, codes.digest.in_(dropped)))
            code = {"owner_id": owner_id, "digest": digest, "kiosk": kiosk, "expires_at": expires_at}
            connection.execute(insert(pairing_codes).values(code))

    def use_code(self, digest: str) -> tuple[str, str | None] | None:
        """Its owner and kiosk, for the first to ask and nobody after."""
        codes = pairing_codes.c
        using = delete(pairing_codes).where(codes.digest == digest, codes.expires_at > datetime.now(UTC))
        with transaction(self._engine) as connection:
            row = connection.execute(using.returning(codes.owner_id, codes.kiosk)).first()
        return (row.owner_id, row.kiosk) if row else None

    def _where(self, condition: ColumnElement[bool]) -> list[Key]:
        columns = [keys.c[field.name] for field in fields(Key)]
        with reading(self._engine) as connection:
            rows = connection.execute(select(*columns).where(condition).order_by(keys.c.created_at))
            return [Key(*row) for row in rows]
