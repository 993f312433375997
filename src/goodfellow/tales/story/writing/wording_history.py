"""Keeping a new story unlike the last ones, by remembering which stock wordings each of them used."""

import logging
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

from pydantic import TypeAdapter, ValidationError

from goodfellow.core.files import write_atomically

logger = logging.getLogger(__name__)

_STORIES_REMEMBERED = 50
# How much more it costs to echo a story for each word that this one already has in common with it.
_COST_PER_SHARED_WORD = 1.04
_STORIES = TypeAdapter(list[set[int]])


class WordingHistory:
    """For one story. Its file holds checksums of stock wordings, and so none of a child's words."""

    def __init__(self, chance: Random, file: Path | None = None) -> None:
        self._chance = chance
        self._file = file
        self._earlier = self._load()
        self._shared_words = [0] * len(self._earlier)
        self._used: set[int] = set()

    def pick(self, wordings: Sequence[str]) -> str:
        """One that this story has not used yet, and that keeps it furthest from whichever story it is most like."""
        picked = min(self._chance.sample(wordings, len(wordings)), key=self._cost)
        self._used.add(_checksum(picked))
        for story in self._users(picked):
            self._shared_words[story] += len(picked.split())
        return picked

    def remember(self) -> None:
        if not self._file:
            return
        try:
            write_atomically(self._file, _STORIES.dump_json([*self._load(), self._used][-_STORIES_REMEMBERED:]))
        except OSError as error:
            logger.warning("Stories may sound more alike, as %s cannot be written: %s.", self._file, error.strerror)

    def _cost(self, wording: str) -> tuple[bool, float]:
        echoes = sum(_COST_PER_SHARED_WORD ** self._shared_words[story] for story in self._users(wording))
        return _checksum(wording) in self._used, echoes

    def _users(self, wording: str) -> list[int]:
        checksum = _checksum(wording)
        return [story for story, checksums in enumerate(self._earlier) if checksum in checksums]

    def _load(self) -> list[set[int]]:
        with suppress(OSError, ValidationError):
            return _STORIES.validate_json(self._file.read_bytes()) if self._file else []
        return []


def _checksum(wording: str) -> int:
    return zlib.crc32(wording.encode())
