"""From the name that a person gave to the weights that it means."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from goodfellow.core.errors import ModelError
from goodfellow.weights.catalogue import CATALOGUE, Job
from goodfellow.weights.hub import Hub
from goodfellow.weights.published import PublishedWeights
from goodfellow.weights.status import ModelStatus

_GGUF_MAGIC = b"GGUF"


class Weights(Protocol):
    @property
    def cure(self) -> str:
        """What to do if the files will not load, as a clause."""

    @property
    def needed_bytes(self) -> int:
        """The free disk that fetching would still take at its peak."""

    def status(self) -> ModelStatus: ...

    async def fetch(self) -> Path:
        """The main file, with any others beside it. Raises ModelError."""


def choose_weights(name: str, job: Job, cache: Path, origin: Hub | Path) -> Weights:
    """A wrong name fails only when fetched, so that whatever needs no model keeps working."""
    entry = CATALOGUE.get(name.strip().lower())
    if entry and entry.job is job:
        return PublishedWeights(entry, cache, origin)
    return _Unlisted(name.strip(), job)


@dataclass(frozen=True)
class _Unlisted:
    """A name outside the catalogue. Only a language model may be one, as the path of a GGUF file."""

    name: str
    job: Job
    cure = "name a whole GGUF chat model that llama.cpp supports"
    needed_bytes = 0

    def status(self) -> ModelStatus:
        error = self._fault()
        return ModelStatus(
            name=self._path.name,
            purpose=self.job.value,
            state="failed" if error else "ready",
            done_bytes=0,
            total_bytes=0,
            error=error,
        )

    async def fetch(self) -> Path:
        if error := self._fault():
            raise ModelError(error)
        return self._path

    @property
    def _path(self) -> Path:
        return Path(os.path.expanduser(self.name))  # noqa: PTH111  # Path's own raises on an unknown user.

    def _fault(self) -> str | None:
        if self.job is Job.LANGUAGE and self._is_gguf():
            return None
        choices = [entry.name for entry in CATALOGUE.values() if entry.job is self.job]
        if self.job is Job.LANGUAGE:
            choices.append("the path of a GGUF file")
        return f"“{self.name}” is not a {self.job.name.lower()} model: choose {' or '.join(choices)}."

    def _is_gguf(self) -> bool:
        try:
            with self._path.open("rb") as file:
                return file.read(len(_GGUF_MAGIC)) == _GGUF_MAGIC
        except OSError:
            return False
