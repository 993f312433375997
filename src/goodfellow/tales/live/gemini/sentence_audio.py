"""Cutting a turn's sound into its sentences, so that captions follow it and a broken sentence can begin again."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from goodfellow.voice.ports import Audio

_PAUSE_S = 0.2
# Less than half of a sentence, so that two cuts cannot cross.
_LEEWAY = 0.45


def cut_at_pauses(audio: Audio, sentences: Sequence[str]) -> list[Audio]:
    """Each cut is at the quietest moment near to where the sentences' lengths put it. No sound is lost."""
    samples = audio.samples
    energy_so_far = np.concatenate([[0], np.cumsum(np.square(samples, dtype=np.float64))])
    per_char = len(samples) / sum(map(len, sentences))
    marks = [0, *(round(chars * per_char) for chars in accumulate(map(len, sentences)))]
    half = round(_PAUSE_S * audio.sample_rate_hz / 2)
    cuts = []
    for before, mark, after in zip(marks, marks[1:], marks[2:], strict=False):
        near = np.arange(mark - int(_LEEWAY * (mark - before)), mark + int(_LEEWAY * (after - mark)) + 1)
        energy = energy_so_far[np.minimum(near + half, len(samples))] - energy_so_far[np.maximum(near - half, 0)]
        cuts.append(int(near[np.argmin(energy)]))
    return [Audio(samples[start:end], audio.sample_rate_hz) for start, end in pairwise([0, *cuts, len(samples)])]
