"""Owners, their children's rewards and their kiosks' atlases."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    owners = op.create_table(
        "owners",
        sa.Column("id", sa.String),
        sa.PrimaryKeyConstraint("id", name="pk_owners"),
    )
    op.bulk_insert(owners, [{"id": "local"}])
    op.create_table(
        "rewards",
        sa.Column("owner_id", sa.String),
        sa.Column("user_id", sa.String),
        sa.Column("session_id", sa.String),
        sa.Column("challenge_id", sa.String),
        sa.Column("move", sa.String, nullable=False),
        sa.Column("energy", sa.Integer, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
        sa.PrimaryKeyConstraint("owner_id", "user_id", "session_id", "challenge_id", name="pk_rewards"),
        sa.ForeignKeyConstraint(["owner_id"], ["owners.id"], name="fk_rewards_owner_id", ondelete="CASCADE"),
    )
    op.create_table(
        "atlases",
        sa.Column("owner_id", sa.String),
        sa.Column("kiosk_key", sa.String),
        sa.Column("document", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
        sa.PrimaryKeyConstraint("owner_id", "kiosk_key", name="pk_atlases"),
        sa.ForeignKeyConstraint(["owner_id"], ["owners.id"], name="fk_atlases_owner_id", ondelete="CASCADE"),
    )
