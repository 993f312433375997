"""Which of the kinds of word in cues.toml a sentence has."""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from goodfellow.tales.data_files import read_toml


def cues_in(words: str) -> NDArray[np.int8]:
    return np.array([bool(pattern.search(words)) for pattern in cue_patterns()], dtype=np.int8)


@cache
def cue_patterns() -> list[re.Pattern[str]]:
    kinds = read_toml(__package__, "cues.toml")
    return [re.compile(rf"\b(?:{'|'.join(entries.split())})(?:s|es|ed|ing)?\b") for entries in kinds.values()]
