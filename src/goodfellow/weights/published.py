"""A model of the catalogue: found in a folder or the cache, or else downloaded and converted into the cache."""

import asyncio
import logging
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from filelock import AsyncFileLock

from goodfellow.core.errors import ModelError
from goodfellow.weights.catalogue import MB, Entry
from goodfellow.weights.checksums import is_damaged, write_checksums
from goodfellow.weights.conversion.process import ConversionError, convert
from goodfellow.weights.hub import DownloadError, Hub
from goodfellow.weights.status import ModelStatus, State

LOCK_TIMEOUT_S = 6 * 3600
"""How long another process may take over the same download."""
_DRAFT_PREFIX = "converting-"

_log = logging.getLogger(__name__)


class PublishedWeights:
    """Progress is read from the disk, so it also shows while another process does the work."""

    def __init__(self, entry: Entry, cache: Path, origin: Hub | Path) -> None:
        """`origin` is a hub, or a folder that holds a folder for each model and is never written to."""
        self._entry = entry
        self._origin = origin
        self._cache = cache
        self._cached = cache / entry.name
        self._work_folder = cache / f".{entry.name}.unfinished"
        self._downloads = self._work_folder / "sources"
        self._fetchers = 0
        self._error: str | None = None
        self._damage: str | None = None

    @property
    def cure(self) -> str:
        found = self._find() or self._cached
        return f"delete {found} to fetch it again" if found == self._cached else f"replace the files in {found}"

    @property
    def needed_bytes(self) -> int:
        """The free disk that fetching would still take at its peak."""
        if self._find():
            return 0
        to_download = self._entry.download_bytes - self._downloaded_bytes() if isinstance(self._origin, Hub) else 0
        return to_download + self._entry.converted_bytes

    def status(self) -> ModelStatus:
        fault = self._damage if self._find() else self._error or self._missing_from_folder()
        error = None if self._fetchers else fault
        state = "failed" if error else self._state()
        total_bytes = self._entry.download_bytes
        return ModelStatus(
            name=self._entry.name,
            purpose=self._entry.job.value,
            state=state,
            done_bytes=total_bytes if state in ("converting", "ready") else self._downloaded_bytes(),
            total_bytes=total_bytes,
            error=error,
        )

    async def fetch(self) -> Path:
        self._fetchers += 1
        self._error = self._damage = None
        try:
            await self._discard_if_damaged()
            return (self._find() or await self._install()) / self._entry.files[0]
        except ModelError as error:
            self._error = str(error)
            raise
        finally:
            self._fetchers -= 1

    async def _discard_if_damaged(self) -> None:
        if not (found := self._find()) or not await asyncio.to_thread(is_damaged, found):
            return
        if found == self._cached:
            _log.warning("The files of %s are damaged, so it is being fetched again.", self._entry.name)
            await asyncio.to_thread(shutil.rmtree, found, ignore_errors=True)
        if self._find() == found:
            self._damage = f"The files of {self._entry.name} are damaged: {self.cure}."
            raise ModelError(self._damage)

    def _state(self) -> State:
        if self._find():
            return "ready"
        if not self._fetchers:
            return "missing"
        downloaded = isinstance(self._origin, Path) or _holds(self._downloads, self._entry.source_names)
        return "converting" if downloaded else "downloading"

    def _find(self) -> Path | None:
        places = [self._origin / self._entry.name, self._cached] if isinstance(self._origin, Path) else [self._cached]
        return next((place for place in places if _holds(place, self._entry.files)), None)

    def _missing_from_folder(self) -> str | None:
        if isinstance(self._origin, Hub) or _holds(self._origin / self._entry.name, self._entry.source_names):
            return None
        return (
            f"{self._origin / self._entry.name} does not hold {', '.join(self._entry.files)}: "
            "put the model there, or unset GOODFELLOW_MODELS_FOLDER to download it."
        )

    def _downloaded_bytes(self) -> int:
        # Files are renamed and removed while they are being counted.
        for _ in range(2):
            with suppress(OSError):
                return min(sum(file.stat().st_size for file in self._downloads.iterdir()), self._entry.download_bytes)
        return 0

    async def _install(self) -> Path:
        if missing := self._missing_from_folder():
            raise ModelError(missing)
        name = self._entry.name
        try:
            self._cache.mkdir(parents=True, exist_ok=True)
            async with AsyncFileLock(self._cache / f".{name}.lock", timeout=LOCK_TIMEOUT_S, run_in_executor=False):
                if not self._find():
                    await self._build()
        except DownloadError as error:
            raise ModelError(
                f"Could not download {name} ({error}): check the connection and try again, "
                "or set GOODFELLOW_MODELS_FOLDER to a folder that holds it."
            ) from error
        except ConversionError as error:
            sources = self._origin / name if isinstance(self._origin, Path) else self._work_folder
            raise ModelError(
                f"Could not convert {name} ({error}): "
                f"try again, and if that fails too, remove {sources} and get it anew."
            ) from error
        except TimeoutError as error:
            raise ModelError(f"Another Goodfellow is still fetching {name}: stop it and try again.") from error
        except OSError as error:
            raise self._no_room(error.strerror or str(error)) from error
        return self._cached

    async def _build(self) -> None:
        self._downloads.mkdir(parents=True, exist_ok=True)
        await asyncio.to_thread(self._remove_drafts)
        needed_bytes, free_bytes = self.needed_bytes, shutil.disk_usage(self._cache).free
        if needed_bytes > free_bytes:
            raise self._no_room(f"it needs {needed_bytes // MB:,} MB and {free_bytes // MB:,} MB are free")
        finished = await self._gather_sources()
        try:
            if self._entry.conversion:
                # A name of its own, since the converter of a killed process may still be writing to an older draft.
                sources, finished = finished, self._work_folder / f"{_DRAFT_PREFIX}{uuid.uuid4().hex}"
                finished.mkdir()
                await convert(self._entry.conversion, sources, finished)
            await asyncio.to_thread(write_checksums, finished)
            await asyncio.to_thread(_flush, finished)
            shutil.rmtree(self._cached, ignore_errors=True)
            finished.replace(self._cached)
        finally:
            self._remove_drafts()
        await asyncio.to_thread(shutil.rmtree, self._work_folder, ignore_errors=True)

    async def _gather_sources(self) -> Path:
        if isinstance(self._origin, Path):
            return self._origin / self._entry.name
        for source, name in zip(self._entry.sources, self._entry.source_names, strict=True):
            if not (self._downloads / name).exists():
                await self._origin.download(f"{self._entry.address}/{source}", self._downloads / name)
        return self._downloads

    def _remove_drafts(self) -> None:
        for draft in self._work_folder.glob(f"{_DRAFT_PREFIX}*"):
            shutil.rmtree(draft, ignore_errors=True)

    def _no_room(self, reason: str) -> ModelError:
        return ModelError(
            f"Could not save {self._entry.name} in {self._cache} ({reason}): "
            "make room there, or set GOODFELLOW_CACHE to another folder."
        )


def _holds(folder: Path, names: tuple[str, ...]) -> bool:
    try:
        return all((folder / name).stat().st_size for name in names)
    except OSError:
        return False


def _flush(folder: Path) -> None:
    """Without this, a power cut could leave a folder that looks finished and is not."""
    for path in folder.iterdir():
        with path.open("r+b") as file:
            os.fsync(file.fileno())
