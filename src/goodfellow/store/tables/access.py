"""Tokens, devices, pairing codes and PINs. No secret is kept here, only its digest."""

from sqlalchemy import Column, Index, Integer, String

from goodfellow.store.tables.base import UtcDateTime, owned

keys = owned(
    "access_keys",
    Column("key_id", String, primary_key=True),
    Column("digest", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("kiosk", String),
    Column("name", String, nullable=False),
    Column("made_with", String),
)
Index("ix_access_keys_digest", keys.c.digest, unique=True)

pairing_codes = owned(
    "pairing_codes",
    Column("digest", String, primary_key=True),
    Column("kiosk", String),
    Column("expires_at", UtcDateTime(), nullable=False),
)

pins = owned("pins", Column("digest", String, nullable=False))

unlocks = owned(
    "unlocks",
    Column("digest", String, primary_key=True),
    Column("expires_at", UtcDateTime(), nullable=False),
)

attempts = owned(
    "attempts",
    Column("subject", String, primary_key=True),
    Column("tries", Integer, nullable=False),
    Column("last_at", UtcDateTime(), nullable=False),
)
