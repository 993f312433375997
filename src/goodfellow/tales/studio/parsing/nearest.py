"""Finds, for a word that the studio does not know, the nearest one that it can paint."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from goodfellow.llm.port import Embedder
from goodfellow.llm.vectors import cached_vectors
from goodfellow.tales.studio.parsing.lexicon import lexicon

MAX_WORDS = 40
_NEAR_ENOUGH = 0.66
_SPELLING_BONUS = 0.1
"""What the model gives to a rare word and any other that starts with the same letters, as "chalet" and "chameleon"."""


class NearestWords:
    def __init__(self, embedder: Embedder, cache_folder: Path) -> None:
        self._embedder = embedder
        self._cache_folder = cache_folder
        known = lexicon()
        self._paintable = [
            word
            for word, means in known.means.items()
            if means.keys() & {"thing", "setting"} and " " not in word and word not in known.doubtful
        ]
        self._words = [*self._paintable, *known.unpaintable]
        self._vectors: NDArray[np.float32] | None = None

    async def guess(self, phrases: Sequence[Sequence[str]]) -> dict[str, str]:
        """Of each phrase's words, the one that is nearest to a known word, if any is near enough."""
        words = list(dict.fromkeys(word for phrase in phrases for word in phrase))[:MAX_WORDS]
        if self._vectors is None:
            self._vectors = await cached_vectors(self._embedder, _framed(self._words), self._cache_folder, "words")
        nearness = await self._embedder.embed(_framed(words)) @ self._vectors.T
        for word, row in zip(words, nearness, strict=True):
            row -= _SPELLING_BONUS * np.array([known[:2] == word[:2] and known not in word for known in self._words])
        matches = {
            word: (row.max(), self._words[row.argmax()])
            for word, row in zip(words, nearness, strict=True)
            if row.argmax() < len(self._paintable) and row.max() >= _NEAR_ENOUGH
        }
        best = (max((w for w in phrase if w in matches), key=matches.__getitem__, default="") for phrase in phrases)
        return {word: matches[word][1] for word in best if word}


def _framed(words: Sequence[str]) -> list[str]:
    """A bare word is matched by its spelling as much as by its meaning."""
    return [f"a picture of a {word}" for word in words]
