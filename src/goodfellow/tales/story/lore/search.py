"""Finding the facts nearest to a topic, by meaning and by exact words."""

import asyncio
import logging
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from goodfellow.core.errors import InputError, ModelError
from goodfellow.llm.port import Embedder
from goodfellow.llm.vectors import Vectors, cached_vectors
from goodfellow.tales.story.findings import Fact
from goodfellow.tales.story.lore.entries import Entry, built_in_entries
from goodfellow.tales.story.lore.family_file import family_entries
from goodfellow.tales.text.topic_words import Name, TopicWords, content_words, singular_words

logger = logging.getLogger(__name__)

NEAR = 0.5
"""A fact of this nearness or more is about the topic. One of less is only the best that there is."""

# How much each kind of exact match counts. A family that wrote about a subject wants to hear its own fact first.
_FAMILY_SUBJECT, _SUBJECT, _SEARCH_WORD, _WORD_IN_FAMILY_FACT = 1.0, 0.85, 0.7, 0.55
_MEANING_SHARE = 0.25


@dataclass(frozen=True)
class Found:
    fact: Fact
    subject: str
    """For a family's fact that was given none, the fact itself."""
    nearness: float
    """From 0 to 1. Compare it with NEAR."""


@dataclass(frozen=True)
class _Indexed:
    entry: Entry
    names_by_weight: dict[float, list[Name]]

    def strength(self, topic: TopicWords) -> float:
        return max(weight * topic.strength(names) for weight, names in self.names_by_weight.items())


class Lore:
    def __init__(
        self, indexed: Sequence[_Indexed], embedder: Embedder | None, vectors: Vectors | None, warning: str | None
    ) -> None:
        self._indexed = indexed
        self._embedder = embedder
        self._vectors = vectors
        self.warning = warning
        """Why the family's facts were left out, if they were."""

    @classmethod
    async def open(cls, embedder: Embedder | None, family_folder: Path, cache_folder: Path) -> Self:
        """A bad family file is left out, with a warning. Without a working embedder, search is by words alone."""
        try:
            family, warning = await asyncio.to_thread(_index_family, family_folder), None
        except InputError as error:
            family, warning = [], str(error)
            logger.warning("%s The file is in %s. Until it is mended, the built-in lore is used.", error, family_folder)
        built_in = await asyncio.to_thread(_index_built_in)
        vectors = None
        if embedder:
            try:
                parts = [
                    await cached_vectors(embedder, [each.entry.gist for each in part], cache_folder / "lore", name)
                    for name, part in (("family", family), ("built-in", built_in))
                ]
                vectors = np.concatenate(parts)
            except ModelError as error:
                logger.warning("The lore is searched by words alone: %s", error)
        return cls([*family, *built_in], embedder, vectors, warning)

    async def search(self, topic: str, age: int, limit: int) -> list[Found]:
        """As many facts as the limit, the nearest first, however far they are."""
        words = TopicWords(topic)
        scored = [
            (_nearness(each.strength(words), meaning), each.entry)
            for each, meaning in zip(self._indexed, await self._meanings(topic), strict=True)
        ]
        # Ties fall differently for each topic, so that topics with no hit do not all get the same fact.
        scored.sort(key=lambda pair: (-pair[0], zlib.crc32(ascii((pair[1].subject, topic)).encode())))
        return [Found(entry.fact_for(age), entry.subject, nearness) for nearness, entry in scored[:limit]]

    async def _meanings(self, topic: str) -> list[float]:
        if self._embedder and self._vectors is not None:
            try:
                return [float(each) for each in np.clip(self._vectors @ (await self._embedder.embed([topic]))[0], 0, 1)]
            except ModelError as error:
                logger.warning("The lore is searched by words alone: %s", error)
        return [0.0] * len(self._indexed)


def _nearness(strength: float, meaning: float) -> float:
    if not strength:
        # Meaning alone can make a hit, but seldom a better one than the child's own word.
        return meaning if meaning < NEAR else NEAR + (meaning - NEAR) / 2
    return NEAR + (1 - NEAR) * ((1 - _MEANING_SHARE) * strength + _MEANING_SHARE * meaning)


@cache
def _index_built_in() -> Sequence[_Indexed]:
    return [
        _Indexed(
            entry, {_SUBJECT: [singular_words(entry.subject)], _SEARCH_WORD: list(map(singular_words, entry.words))}
        )
        for entry in built_in_entries()
    ]


def _index_family(folder: Path) -> list[_Indexed]:
    indexed = []
    for entry in family_entries(folder):
        names: dict[float, list[Name]] = {_WORD_IN_FAMILY_FACT: [(word,) for word in content_words(entry.answer)]}
        if entry.subject != entry.answer:
            names[_FAMILY_SUBJECT] = [
                singular_words(entry.subject),
                *((word,) for word in content_words(entry.subject)),
            ]
        indexed.append(_Indexed(entry, names))
    return indexed
