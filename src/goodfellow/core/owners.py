"""An owner is a household or a shop. Every row, file and request belongs to one."""

LOCAL_OWNER = "local"
"""Whoever uses this machine."""

# An id names a folder, on file systems that ignore case too.
OWNER_ID_PATTERN = r"[a-z0-9][a-z0-9_-]{0,63}"
