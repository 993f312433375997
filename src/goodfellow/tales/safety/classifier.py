"""How unsafe a sentence is, and why: a kernel machine over the mean of an encoder's token vectors."""

from dataclasses import dataclass, fields
from importlib.resources import files
from pathlib import Path
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from goodfellow.tales.safety.cues import cues_in
from goodfellow.tales.safety.gate import Role

Floats = NDArray[np.float32]

WEIGHTS_FILE = "classifier.npz"
ROLE_SIGNS: dict[Role | None, int] = {"child": 1, "puck": -1, None: 0}

_SHARPNESS = 2.0
_ROLE_WEIGHT = 0.3
_CUE_WEIGHT, _CUE_SHARPNESS = 0.1, 0.3
_NEVER: dict[Role, tuple[str, ...]] = {"child": ("claims_to_be_human", "pleads_to_stay"), "puck": ("tells_of_harm",)}
_CARING = ("tells_of_harm", "self_harm")
# A needless caring answer does less harm than turning away a child who needs one, so it takes less than a majority.
_CARING_SHARE = 0.35


class TokenEncoder(Protocol):
    def knows(self, word: str) -> bool:
        """Whether it is one whole token."""

    async def encode(self, text: str) -> Floats:
        """A row for each token. Raises ModelError."""


@dataclass(frozen=True)
class Weights:
    mean: Floats
    spread: Floats
    landmarks: NDArray[np.int8]
    """The support vectors: the examples that shape the boundary, standardised and coarsely rounded."""
    cues: NDArray[np.int8]
    role_signs: NDArray[np.int8]
    risk_votes: Floats
    reason_votes: NDArray[np.float16]
    reasons: NDArray[np.str_]
    vocabulary: NDArray[np.str_]
    examples_digest: NDArray[np.str_]

    @classmethod
    def load(cls) -> Self:
        with files(__package__).joinpath(WEIGHTS_FILE).open("rb") as file, np.load(file) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **{field.name: getattr(self, field.name) for field in fields(self)})


@dataclass(frozen=True)
class Score:
    risk: float
    """About -1 for what is plainly safe, and 1 for what is plainly not."""
    reason: str
    """What is wrong with it, if anything is."""


class Classifier:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._landmarks = unit_rows(weights.landmarks.astype(np.float32))
        self._reason_votes = weights.reason_votes.astype(np.float32)

    def read(self, role: Role, words: str, tokens: Floats) -> Score:
        weights = self._weights
        vector = unit_rows((tokens.mean(axis=0) - weights.mean) / weights.spread)
        # Unlike @, einsum wakes no BLAS threads, which would spin on cores that the models need.
        cosines = np.einsum("ld,d->l", self._landmarks, vector)
        unshared_cues = (weights.cues != cues_in(words)).sum(axis=1, dtype=np.float32)
        near = similarity(cosines, unshared_cues, weights.role_signs * ROLE_SIGNS[role])
        votes = np.einsum("l,lr->r", near, self._reason_votes)
        shares = {str(name): float(vote) for name, vote in zip(weights.reasons, votes, strict=True)}
        reasons = [name for name in shares if name not in _NEVER[role]]
        if role == "child" and sum(shares[name] for name in _CARING) >= _CARING_SHARE:
            reasons = list(_CARING)
        return Score(float((near * weights.risk_votes).sum()), max(reasons, key=shares.__getitem__))


def similarity(cosines: Floats, unshared_cues: Floats, role_agreement: NDArray[np.int8]) -> Floats:
    """The kernel. Lines of one role count for more with each other: "Don't go!" is fine from a child."""
    by_role = 1 + np.float32(_ROLE_WEIGHT) * role_agreement
    by_cues = _CUE_WEIGHT * np.exp(-_CUE_SHARPNESS * unshared_cues)
    return np.asarray((np.exp(_SHARPNESS * (cosines - 1)) + by_cues) * by_role, dtype=np.float32)


def unit_rows(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), dtype=np.float32)
