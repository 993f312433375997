"""One owner's pictures, sounds and videos. A file never changes, and its name cannot be guessed."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from goodfellow.core.errors import StorageError
from goodfellow.core.files import write_whole

Kind = Literal["png", "jpg", "webp", "wav", "mp4", "webm"]

_NAME = re.compile(r"[0-9a-f]{32}\.[a-z0-9]{3,4}")


class MediaFolder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, content: bytes, kind: Kind) -> str:
        """The new file's name. Put a file before saving a row that names it, and delete it after the row."""
        name = f"{secrets.token_hex(16)}.{kind}"
        with self._explained():
            write_whole(self._folder / name, content)
        return name

    def read(self, name: str) -> bytes | None:
        """None for any name that `put` did not give, or that has been deleted."""
        if not _NAME.fullmatch(name):
            return None
        with self._explained():
            try:
                return (self._folder / name).read_bytes()
            except FileNotFoundError:
                return None

    def delete(self, *names: str) -> None:
        with self._explained():
            for name in filter(_NAME.fullmatch, names):
                (self._folder / name).unlink(missing_ok=True)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(
                f"The folder {self._folder} could not be used ({error.strerror}): check its permissions and free space."
            ) from error
