"""The copies that are made before each upgrade of the schema, and how long they stay."""

import re
from datetime import UTC, datetime, timedelta

from goodfellow.store.sql.engine import Backend

MOST_BACKUPS = 3
BACKUP_LIFE = timedelta(days=30)

_NAME = re.compile(r"goodfellow_(\d{8}_\d{6})_schema_(\d+)")
_TIME = "%Y%m%d_%H%M%S"


def backup_name(revision: str, made_at: datetime) -> str:
    return f"goodfellow_{made_at:{_TIME}}_schema_{revision}"


def drop_backups(backend: Backend, *, keep: int = MOST_BACKUPS) -> None:
    """All but the newest few, and any past its life. Whatever a person has put beside them stays."""
    oldest = f"{datetime.now(UTC) - BACKUP_LIFE:{_TIME}}"
    kept: set[str] = set()
    for found in filter(None, map(_NAME.fullmatch, sorted(backend.backups(), reverse=True))):
        name, made_at, revision = found.group(0, 1, 2)
        # One for each schema, or an upgrade that fails at every restart would push the earlier ones out.
        if len(kept) >= keep or made_at < oldest or revision in kept:
            backend.drop_backup(name)
        else:
            kept.add(revision)
