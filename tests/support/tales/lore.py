"""Embedders for the lore and the library: a scripted one, and the real one."""

import asyncio
import zlib
from contextlib import aclosing
from functools import cache

import numpy as np

from goodfellow.core.errors import ModelError
from goodfellow.core.settings import Settings
from goodfellow.wiring.models import Models


class ScriptedEmbedder:
    """Texts with a word from `alike` mean the same as each other. Any other two are unrelated."""

    def __init__(self, *alike, seed=0):
        self.alike = alike
        self.seed = seed
        self.embedded = []
        self.broken = False

    async def embed(self, texts):
        if self.broken:
            raise ModelError("The embedding model failed.")
        self.embedded += texts
        rows = np.array([self._row(text) for text in texts], dtype=np.float32)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    def _row(self, text):
        meaning = "alike" if any(word in text for word in self.alike) else text
        return np.random.default_rng([self.seed, zlib.crc32(meaning.encode())]).normal(size=256)


@cache
def real_embedder():
    """Call it outside an event loop."""

    async def load():
        async with aclosing(Models(Settings())) as models:
            return await models.embedder()

    return asyncio.run(load())
