"""Media in a folder on this machine, with a folder inside it for each owner."""

import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from goodfellow.core.errors import StorageError
from goodfellow.core.files import disk_full_message, is_disk_full, write_atomically


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root
        self.name = f"folder {root}"

    def write(self, owner_id: str, name: str, content: bytes) -> None:
        with self._explained():
            write_atomically(self._root / owner_id / name, content)

    def read(self, owner_id: str, name: str) -> bytes | None:
        with self._explained(), suppress(FileNotFoundError):
            return (self._root / owner_id / name).read_bytes()
        return None

    def delete(self, owner_id: str, names: Collection[str]) -> None:
        with self._explained():
            for name in names:
                (self._root / owner_id / name).unlink(missing_ok=True)

    def delete_all(self, owner_id: str) -> None:
        with self._explained():
            while (self._root / owner_id).exists():
                # A file may be deleted by another in the meantime.
                with suppress(FileNotFoundError):
                    shutil.rmtree(self._root / owner_id)

    def written(self, owner_id: str) -> dict[str, datetime]:
        times = {}
        with self._explained(), suppress(FileNotFoundError):
            for path in (self._root / owner_id).iterdir():
                with suppress(FileNotFoundError):
                    if path.is_file():
                        times[path.name] = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        return times

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if is_disk_full(error):
                raise StorageError(disk_full_message(self._root)) from error
            raise StorageError(
                f"The {self.name} could not be used ({error.strerror}): check its permissions."
            ) from error
