"""One owner's pictures, sounds and videos. A file never changes, and its name cannot be guessed."""

import re
import secrets
from collections.abc import Callable, Collection
from datetime import datetime
from typing import Literal, Protocol

Kind = Literal["png", "jpg", "webp", "wav", "mp4", "webm"]

NAME = re.compile(r"[0-9a-f]{32}\.[a-z0-9]{3,4}")


class MediaBackend(Protocol):
    """Where every owner's media is kept. Each method blocks, and fails with StorageError."""

    name: str
    """For the middle of a sentence, after "the"."""

    def write(self, owner_id: str, name: str, content: bytes) -> None:
        """All of it is kept for good when this returns, and nobody ever reads a part."""

    def read(self, owner_id: str, name: str) -> bytes | None: ...

    def delete(self, owner_id: str, names: Collection[str]) -> None:
        """A name that is not there is no error."""

    def delete_all(self, owner_id: str) -> None: ...

    def written(self, owner_id: str) -> dict[str, datetime]:
        """When each of an owner's files was written, unfinished ones included."""


class Media:
    def __init__(self, files: MediaBackend, owner_id: str, mark: Callable[[], str]) -> None:
        self._files = files
        self._owner_id = owner_id
        self._mark = mark

    def put(self, content: bytes, kind: Kind) -> str:
        """The new file's name. Put a file before saving a row that names it, and delete it after the row.

        The name may stand anywhere in any text of the owner's rows. A file that none names is swept away in time.
        Never call this inside a transaction.
        """
        mark = self._mark()
        name = f"{mark}{secrets.token_hex(16)[len(mark) :]}.{kind}"
        self._files.write(self._owner_id, name, content)
        return name

    def read(self, name: str) -> bytes | None:
        """None for any name that `put` did not give, or that has been deleted."""
        return self._files.read(self._owner_id, name) if NAME.fullmatch(name) else None

    def delete(self, *names: str) -> None:
        if given := set(filter(NAME.fullmatch, names)):
            self._files.delete(self._owner_id, given)
