"""Each kiosk run's record and events, and which run holds each device."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _create(
        "runs",
        ["thread_id"],
        sa.Column("thread_id", sa.String),
        sa.Column("holder", sa.String, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
    )
    _create(
        "run_events",
        ["thread_id", "number"],
        sa.Column("thread_id", sa.String),
        sa.Column("number", sa.Integer),
        sa.Column("document", sa.Text, nullable=False),
        sa.Column("screenshot", sa.String),
    )
    _create(
        "leases",
        ["device"],
        sa.Column("device", sa.String),
        sa.Column("thread_id", sa.String, nullable=False),
        sa.Column("holder", sa.String, nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
    )


def _create(name: str, keys: list[str], *columns: sa.Column[Any]) -> None:
    op.create_table(
        name,
        sa.Column("owner_id", sa.String),
        *columns,
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
        sa.PrimaryKeyConstraint("owner_id", *keys, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["owner_id"], ["owners.id"], name=f"fk_{name}_owner_id", ondelete="CASCADE"),
    )
