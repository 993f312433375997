"""Checksums of a model's files. A damaged file may well load, and then talk nonsense or crash its runtime."""

import json
from pathlib import Path

import xxhash

_FILE_NAME = ".checksums.json"
_BLOCK_BYTES = 1024 * 1024


def write_checksums(folder: Path) -> None:
    checksums = {path.name: _checksum(path) for path in folder.iterdir() if path.name != _FILE_NAME}
    (folder / _FILE_NAME).write_text(json.dumps(checksums), encoding="utf-8")


def is_damaged(folder: Path) -> bool:
    """A folder that a person filled has no checksums, and is taken as it is."""
    try:
        checksums = json.loads((folder / _FILE_NAME).read_bytes())
        return any(_checksum(folder / name) != checksum for name, checksum in checksums.items())
    except FileNotFoundError:
        return (folder / _FILE_NAME).exists()
    except (OSError, ValueError, AttributeError):
        return True


def _checksum(path: Path) -> str:
    digest = xxhash.xxh3_64()
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            digest.update(block)
    return digest.hexdigest()
