"""What children have earned and made."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, String, Text, true

from goodfellow.store.tables.base import UtcDateTime, owned

rewards = owned(
    "rewards",
    Column("user_id", String, primary_key=True),
    Column("session_id", String, primary_key=True),
    Column("challenge_id", String, primary_key=True),
    Column("move", String, nullable=False),
    Column("energy", Integer, nullable=False),
    Column("verified", Boolean, nullable=False, server_default=true()),
)

stories = owned(
    "stories",
    Column("user_id", String, primary_key=True),
    Column("session_id", String, primary_key=True),
    Column("document", Text, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("saved_at", UtcDateTime(), nullable=False),
    Column("holder", String),
)

badges = owned(
    "badges",
    Column("user_id", String, primary_key=True),
    Column("badge", String, primary_key=True),
)

tallies = owned(
    "tallies",
    Column("user_id", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("amount", BigInteger().with_variant(Integer, "sqlite"), nullable=False),
)

heroes = owned(
    "heroes",
    Column("user_id", String, primary_key=True),
    Column("document", Text, nullable=False),
)

books = owned(
    "books",
    Column("user_id", String, primary_key=True),
    Column("session_id", String, primary_key=True),
    Column("document", Text, nullable=False),
    Column("finished_at", UtcDateTime()),
)
