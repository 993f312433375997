"""Fitting the classifier: a support vector machine for the risk, and kernel ridge regression for the reason."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from goodfellow.tales.safety.classifier import ROLE_SIGNS, Floats, TokenEncoder, Weights, similarity, unit_rows
from goodfellow.tales.safety.cues import cues_in
from goodfellow.tales.safety.spelling import Speller
from goodfellow.tales.safety.training.labelled import SAFE, Example, digest
from goodfellow.tales.safety.words import plain_words

_RIDGE = 0.05
_MAX_ROUNDS = 6
# Rounding to half a standard deviation costs no accuracy, and lets the file be compressed to a third.
_STEPS_PER_DEVIATION = 2


async def fit(examples: Sequence[Example], encoder: TokenEncoder) -> tuple[Weights, Floats]:
    """Also gives the risk that each example would have got had it been left out."""
    vocabulary = _vocabulary(examples, encoder)
    speller = Speller(vocabulary, encoder.knows)
    lines = [(example.role, plain_words(example.text)) for example in examples]
    texts = [words if role == "puck" else speller.mend(words) for role, words in lines]
    vectors = np.array([(await encoder.encode(text)).mean(axis=0) for text in texts])
    mean, spread = vectors.mean(axis=0), vectors.std(axis=0)
    landmarks = np.round((vectors - mean) / spread * _STEPS_PER_DEVIATION).astype(np.int8)
    role_signs = np.array([ROLE_SIGNS[example.role] for example in examples], dtype=np.int8)
    directions = unit_rows(landmarks.astype(np.float32))
    cues = np.array([cues_in(text) for text in texts])
    has = cues.astype(np.float32)
    has_alone = has @ (1 - has).T
    kernel = similarity(directions @ directions.T, has_alone + has_alone.T, np.outer(role_signs, role_signs))
    kernel[np.diag_indices_from(kernel)] += _RIDGE

    labels = np.array([example.label for example in examples])
    unsafe = labels != SAFE
    risk_votes, left_out_risks = _separate(kernel, unsafe)
    reasons = np.unique(labels[unsafe])
    reason_votes = np.zeros((len(examples), len(reasons)), dtype=np.float16)
    reason_votes[unsafe] = np.linalg.solve(kernel[np.ix_(unsafe, unsafe)], labels[unsafe, np.newaxis] == reasons)

    kept = unsafe | (risk_votes != 0)
    weights = Weights(
        mean=mean,
        spread=spread,
        landmarks=landmarks[kept],
        cues=cues[kept],
        role_signs=role_signs[kept],
        risk_votes=risk_votes[kept],
        reason_votes=reason_votes[kept],
        reasons=reasons,
        vocabulary=np.array(vocabulary),
        examples_digest=np.array(digest(examples)),
    )
    return weights, left_out_risks


def _vocabulary(examples: Sequence[Example], encoder: TokenEncoder) -> list[str]:
    """The examples' words, commonest first, less those that are misspelt on purpose."""
    counts = Counter(word for example in examples for word in plain_words(example.text).split())
    well_spelt = {word for _, _, text in examples if not text.islower() for word in plain_words(text).split()}
    return [word for word, count in counts.most_common() if count > 1 or word in well_spelt or encoder.knows(word)]


def _separate(kernel: Floats, unsafe: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """Minimises the squared hinge loss by Newton's method: a regression on whichever examples lie inside the margin."""
    signs = np.where(unsafe, 1, -1).astype(np.float32)
    # Any start leads to the same end, and a small one is quick.
    inside = np.arange(len(signs)) % 3 == 0
    for _ in range(_MAX_ROUNDS):
        support = inside
        votes = np.zeros_like(signs)
        votes[support] = np.linalg.solve(kernel[np.ix_(support, support)], signs[support])
        risks = kernel @ votes - _RIDGE * votes
        inside = signs * risks < 1
        if (inside == support).all():
            break
    risks[support] = signs[support] - votes[support] / np.linalg.inv(kernel[np.ix_(support, support)]).diagonal()
    return votes, risks.astype(np.float32)
