"""A vector for each token of a text, from a BERT encoder in CTranslate2 form."""

import asyncio
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from goodfellow.core.errors import ModelError

MAX_TOKENS = 512
"""The rest of a longer text is not read."""


class BertEncoder:
    def __init__(self, folder: Path, threads: int) -> None:
        import ctranslate2
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.no_padding()
        self._model = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=threads)

    def knows(self, word: str) -> bool:
        return self._tokenizer.token_to_id(word) is not None

    async def encode(self, text: str) -> NDArray[np.float32]:
        return await asyncio.to_thread(self._encode, text)

    def _encode(self, text: str) -> NDArray[np.float32]:
        try:
            states = self._model.forward_batch([self._tokenizer.encode(text).ids]).last_hidden_state
        except (RuntimeError, MemoryError) as error:
            raise ModelError(f"The gate's model failed ({' '.join(str(error).split()).rstrip('.')}).") from error
        return np.array(states, dtype=np.float32).squeeze(axis=0)
