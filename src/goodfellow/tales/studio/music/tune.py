"""Writes a tune and its chords. Pitches are steps of the scale, with the tonic at 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.random import Generator

from goodfellow.tales.studio.music.style import MusicStyle

DOMINANT = 4
_RANGE = np.arange(-3, 10)
_DRAFTS = 10

# Four bars each, by whether the key is minor. A question ends on the dominant. Its answer starts alike and comes home.
_QUESTIONS = {
    False: ((0, 3, 0, 4), (0, 5, 3, 4), (0, 0, 3, 4), (0, 5, 0, 4), (0, 0, 1, 4)),
    True: ((0, 3, 0, 4), (0, 5, 3, 4), (0, 0, 3, 4)),
}
_MIDDLES = {False: ((3, 0, 1, 4), (3, 0, 3, 4), (3, 3, 0, 4), (5, 3, 0, 4)), True: ((3, 0, 5, 4), (5, 3, 0, 4))}
# The lengths in beats of a bar's notes, by the beats in the bar and whether the piece is lively.
_RHYTHMS: dict[tuple[int, bool], tuple[tuple[float, ...], ...]] = {
    (3, False): ((2, 1), (1, 1, 1), (1.5, 0.5, 1), (2, 0.5, 0.5), (1, 0.5, 0.5, 1)),
    (3, True): ((1, 1, 1), (1.5, 0.5, 1), (1, 0.5, 0.5, 1), (0.5, 0.5, 1, 1), (1, 1, 0.5, 0.5)),
    (4, False): ((1, 1, 2), (1.5, 0.5, 1, 1), (1, 0.5, 0.5, 2), (2, 1, 1), (1, 1, 1, 0.5, 0.5)),
    (4, True): ((1, 0.5, 0.5, 1, 1), (0.75, 0.25, 1, 1, 1), (0.5, 0.5, 1, 0.5, 0.5, 1), (1.5, 0.5, 1, 1), (1, 1, 2)),
}


@dataclass(frozen=True)
class Bar:
    chord: int
    """The step that its triad stands on."""
    lengths: tuple[float, ...]
    steps: tuple[int, ...]


Phrase = tuple[Bar, ...]


def write_tune(style: MusicStyle, rng: Generator) -> list[Phrase]:
    """Question and answer, then as room allows a contrasting middle and the answer again."""
    choices = _RHYTHMS[style.beats, style.lively]
    picked = [choices[index] for index in rng.permutation(len(choices))[:3]]
    # Two notes are too few for a motif that is heard twice in a row.
    motif, onward, other = sorted(picked, key=lambda lengths: len(lengths) < 3)
    rest = (float(style.beats),)
    chords = _QUESTIONS[style.minor][rng.integers(len(_QUESTIONS[style.minor]))]
    middle_chords = _MIDDLES[style.minor][rng.integers(len(_MIDDLES[style.minor]))]
    height = float(rng.uniform(1, 4))

    def phrase(start: Phrase, plan: Sequence[tuple[int, tuple[float, ...], float]], last: int) -> Phrase:
        drafts = (_draft(rng, start, plan, last, minor=style.minor) for _ in range(_DRAFTS))
        return max(drafts, key=_singable)

    arch = (height, height + 1.5, height + 1, 1)
    question = phrase((), list(zip(chords, (motif, motif, onward, rest), arch, strict=True)), last=1)
    answer = phrase(question[:2], [(DOMINANT, onward, 2), (0, rest, 0)], last=0)
    middle = phrase((), list(zip(middle_chords, (other, other, motif, rest), (5, 6, 4.5, 4), strict=True)), last=4)
    return {8: [question, answer], 12: [question, middle, answer], 16: [question, answer, middle, answer]}[style.bars]


def in_chord(steps: np.ndarray, chord: int) -> np.ndarray:
    return np.isin((steps - chord) % 7, (0, 2, 4))


def _draft(
    rng: Generator, start: Phrase, plan: Sequence[tuple[int, tuple[float, ...], float]], last: int, *, minor: bool
) -> Phrase:
    bars = list(start)
    for chord, lengths, height in plan[:-1]:
        consonant = in_chord(_RANGE, chord)
        echoed = np.diff(bars[-1].steps) if bars and bars[-1].lengths == lengths else None
        steps: list[int] = []
        previous = bars[-1].steps[-1] if bars else round(height)
        passing = bool(bars) and not in_chord(np.array(previous), bars[-1].chord)
        for index, (beat, length) in enumerate(zip(accumulate(lengths, initial=0.0), lengths, strict=False)):
            leap = np.abs(_RANGE - previous)
            odds = np.exp(-(((_RANGE - height) / 3.2) ** 2)) * np.interp(
                leap, (0, 1, 2, 3, 5), (0.25, 1, 0.5, 0.12, 1e-4)
            )
            # A note outside the chord is short, off the main beats, and both reached and left by step.
            odds *= consonant | (
                (leap == 1) & (beat not in (0, 2) or index == len(lengths) - 1) & (length <= 1) & (not passing)
            )
            odds *= np.where(passing & (leap != 1), 0.01, 1)
            if minor and chord == DOMINANT:
                odds *= _RANGE % 7 != 5  # It lies three semitones from the raised seventh.
            if echoed is not None and index:
                odds *= np.where(_RANGE - previous == echoed[index - 1], 12, 1)
            if len(bars) == 2 and index == len(lengths) - 1:
                odds *= np.where(np.abs(_RANGE - last) == 1, 40, 1)
            previous = int(rng.choice(_RANGE, p=odds / odds.sum()))
            passing = not consonant[previous - _RANGE[0]]
            steps.append(previous)
        bars.append(Bar(chord, lengths, tuple(steps)))
    return (*bars, Bar(plan[-1][0], plan[-1][1], (last,)))


def _singable(phrase: Phrase) -> float:
    """It moves mostly by step, goes somewhere, dwells on no note, and has one highest note."""
    steps = np.concatenate([bar.steps for bar in phrase])
    leaps = np.abs(np.diff(steps))
    dithering = np.sum(steps[2:] == steps[:-2])
    peaks = np.sum(steps == steps.max())
    droning = np.bincount(steps - steps.min(), [length for bar in phrase for length in bar.lengths]).max()
    return float(
        min(len(set(steps)), 6)
        - 0.8 * np.maximum(leaps - 2, 0).sum()
        - 0.4 * dithering
        - 0.5 * peaks
        - 0.6 * droning
        - abs(leaps[-1] - 1)
    )
