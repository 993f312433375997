"""Whether a sentence is about something that a parent has banned, even if it never names it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from goodfellow.llm.port import Embedder
from goodfellow.tales.safety.classifier import Floats, unit_rows
from goodfellow.tales.safety.words import topic_names

# Any two nouns are somewhat alike. What these have in common is taken out of every vector.
_ANY_NOUN = (
    "animals people things places food weather toys feelings birds fish games trees houses stories colours water"
)
_SHARE_TAKEN_OUT = 0.8
# Sums of two cosines with a topic: the whole sentence's, and its nearest word's.
_ABOUT_IT = 0.7
_WORTH_A_LOOK_AT_EACH_WORD = 0.15


@dataclass(frozen=True)
class BannedTopicMatcher:
    embedder: Embedder
    background: Floats
    topics: Floats

    @classmethod
    async def of(cls, topics: Sequence[str], embedder: Embedder) -> Self:
        background = _SHARE_TAKEN_OUT * (await embedder.embed(_ANY_NOUN.split())).mean(axis=0)
        names = [name for topic in topics for name in topic_names(topic)]
        return cls(embedder, background, unit_rows(await embedder.embed(names) - background))

    async def touched_by(self, sentences: Sequence[str]) -> bool:
        """The sentences are in plain words."""
        for sentence, whole in zip(sentences, await self._nearness(sentences), strict=True):
            if np.any(whole >= _WORTH_A_LOOK_AT_EACH_WORD):
                nearest_word = (await self._nearness(sorted(set(sentence.split())))).max(axis=0)
                if np.any(whole + nearest_word >= _ABOUT_IT):
                    return True
        return False

    async def _nearness(self, texts: Sequence[str]) -> Floats:
        return unit_rows(await self.embedder.embed(texts) - self.background) @ self.topics.T
