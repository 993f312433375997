"""Atomic writes, so that nobody ever finds half of a file, even after a power cut."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_DRAFT_SUFFIX = ".unfinished"


def write_atomically(path: Path, content: bytes) -> None:
    """Makes its folder if need be. A file that was there stays as it was if this raises OSError."""
    if path.exists() and not path.is_file():
        # A pipe or a device must be written to, not replaced.
        path.write_bytes(content)
        return
    with atomic_file(path) as draft:
        draft.write_bytes(content)


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """Somewhere to write a file, which takes the place of `path` only if the block ends well."""
    path = path.resolve()
    _make_folder(path.parent)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}{_DRAFT_SUFFIX}")
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _flush_folder(path.parent)


def is_draft(path: Path) -> bool:
    """A process that is killed leaves its draft behind."""
    return path.name.startswith(".") and _DRAFT_SUFFIX in path.name


def is_disk_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def disk_full_message(path: Path | str | None) -> str:
    disk = f"The disk that holds {path}" if path else "The disk"
    return f"{disk} is full: free some space and try again."


def _make_folder(folder: Path) -> None:
    made = [one for one in (folder, *folder.parents) if not one.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for one in made:
        _flush_folder(one.parent)


def _flush_folder(folder: Path) -> None:
    # Windows cannot open a folder, and some file systems cannot flush one.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
