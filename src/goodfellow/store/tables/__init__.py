"""The schema. A change here needs a new file in migrations/versions."""

from goodfellow.store.tables import access, family, kiosk, tales
from goodfellow.store.tables.base import marks, metadata, owners, preferences

__all__ = ["access", "family", "kiosk", "marks", "metadata", "owners", "preferences", "tales"]
