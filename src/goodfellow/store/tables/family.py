"""Children's profiles, and what their grown-ups may look back on. A `user_id` column marks a table as a child's."""

from sqlalchemy import Column, Date, Integer, String, Text

from goodfellow.store.tables.base import UtcDateTime, owned

children = owned(
    "children",
    Column("user_id", String, primary_key=True),
    Column("document", Text, nullable=False),
    Column("added_at", UtcDateTime(), nullable=False),
    Column("seen_at", UtcDateTime(), nullable=False),
)

days = owned(
    "days",
    Column("user_id", String, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("played_ms", Integer, nullable=False),
    Column("active_ms", Integer, nullable=False),
)

transcripts = owned(
    "transcripts",
    Column("user_id", String, primary_key=True),
    Column("session_id", String, primary_key=True),
    Column("part_id", String, primary_key=True),
    Column("document", Text, nullable=False),
    Column("began_at", UtcDateTime(), nullable=False),
    Column("stops", Integer, nullable=False),
    Column("worries", Integer, nullable=False),
)

previews = owned(
    "previews",
    Column("user_id", String, primary_key=True),
    Column("document", Text, nullable=False),
)
