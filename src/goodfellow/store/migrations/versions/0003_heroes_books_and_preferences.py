"""Each child's hero and books, and what a grown-up or an operator has chosen."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _create_documents("heroes", ["user_id"])
    _create_documents("books", ["user_id", "session_id"], sa.Column("finished_at", sa.DateTime(timezone=True)))
    _create_documents("preferences", ["name"])


def _create_documents(name: str, keys: list[str], *columns: sa.Column[Any]) -> None:
    op.create_table(
        name,
        *(sa.Column(key, sa.String) for key in ("owner_id", *keys)),
        sa.Column("document", sa.Text, nullable=False),
        *columns,
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
        sa.PrimaryKeyConstraint("owner_id", *keys, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["owner_id"], ["owners.id"], name=f"fk_{name}_owner_id", ondelete="CASCADE"),
    )
