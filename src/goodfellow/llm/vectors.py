"""Embedding many texts once, and keeping the vectors for the next start."""

import asyncio
import hashlib
import io
import json
import logging
import zipfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from goodfellow.core.files import write_atomically
from goodfellow.llm.port import Embedder

logger = logging.getLogger(__name__)

Vectors = NDArray[np.float32]

# An embedder is known by what it makes of this, so that a new model under an old name is noticed too.
_PROBE = "A small green dragon flew over the sea to find a friend."
_SAME_EMBEDDER = 0.999


async def cached_vectors(embedder: Embedder, texts: Sequence[str], folder: Path, name: str) -> Vectors:
    """A row for each text. A cache that is stale, damaged or cannot be written only costs time."""
    probe = (await embedder.embed([_PROBE]))[0]
    if not texts:
        return np.empty((0, len(probe)), dtype=np.float32)
    path = folder / f"{name}-{len(probe)}.npz"
    digest = hashlib.sha256(json.dumps(texts).encode()).hexdigest()
    vectors = await asyncio.to_thread(_load, path, digest, probe)
    if vectors is None:
        vectors = await embedder.embed(texts)
        await asyncio.to_thread(_save, path, digest, probe, vectors)
    return vectors


def _load(path: Path, digest: str, probe: Vectors) -> Vectors | None:
    try:
        with path.open("rb") as file, np.load(file) as saved:
            if saved["digest"] == digest and saved["probe"] @ probe > _SAME_EMBEDDER:
                return np.asarray(saved["vectors"], dtype=np.float32)
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        logger.debug("No vectors were read from %s: %r", path, error)
    return None


def _save(path: Path, digest: str, probe: Vectors, vectors: Vectors) -> None:
    content = io.BytesIO()
    np.savez(content, digest=digest, probe=probe, vectors=vectors)
    try:
        write_atomically(path, content.getvalue())
    except OSError as error:
        logger.warning("Vectors cannot be kept in %s: %s.", path.parent, error.strerror)
