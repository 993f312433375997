"""What Kiosk has learned, its runs, and what its servers must agree on."""

from sqlalchemy import Boolean, Column, Index, Integer, String, Text

from goodfellow.store.tables.base import UtcDateTime, owned

atlases = owned(
    "atlases",
    Column("kiosk_key", String, primary_key=True),
    Column("document", Text, nullable=False),
)

runs = owned(
    "runs",
    Column("thread_id", String, primary_key=True),
    Column("holder", String, nullable=False),
    Column("status", String, nullable=False),
    Column("document", Text, nullable=False),
    Column("started_at", UtcDateTime(), nullable=False),
    Column("saved_at", UtcDateTime(), nullable=False),
)
Index("ix_runs_status", runs.c.status)
Index("ix_runs_saved_at", runs.c.saved_at)

run_events = owned(
    "run_events",
    Column("thread_id", String, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("document", Text, nullable=False),
    Column("screenshot", String),
)
Index("ix_run_events_created_at", run_events.c.created_at)

leases = owned(
    "leases",
    Column("device", String, primary_key=True),
    Column("thread_id", String, nullable=False),
    Column("holder", String, nullable=False),
    Column("expires_at", UtcDateTime(), nullable=False),
)
Index("ix_leases_device", leases.c.device, unique=True)

holds = owned(
    "holds",
    Column("name", String, primary_key=True),
    Column("holder", String, nullable=False),
    Column("expires_at", UtcDateTime(), nullable=False),
)

letters = owned(
    "letters",
    Column("id", String, primary_key=True),
    Column("holder", String, nullable=False),
    Column("document", Text, nullable=False),
    Column("is_collected", Boolean, nullable=False),
    Column("reply", Text),
)

staff_calls = owned(
    "staff_calls",
    Column("device", String, primary_key=True),
    Column("thread_id", String),
    Column("called_at", UtcDateTime(), nullable=False),
    Column("webhook", String),
    Column("webhook_at", UtcDateTime()),
)

sentences = owned(
    "sentences",
    Column("name", String, primary_key=True),
    Column("document", Text, nullable=False),
)
