"""Arranges a tune for a small band."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from goodfellow.tales.studio.music.style import MusicStyle
from goodfellow.tales.studio.music.tune import DOMINANT, Bar, Phrase, in_chord

_LOWEST_VOICE = 53
_SCALES = {False: (0, 2, 4, 5, 7, 9, 11), True: (0, 2, 3, 5, 7, 8, 10)}
# Which of the chord's notes, from the lowest, each half beat of a bar plays.
_BROKEN_CHORDS = {3: ((0, 1, 2, 3, 2, 1), (0, 2, 1, 3, 1, 2)), 4: ((0, 1, 2, 3, 2, 3, 2, 1), (0, 2, 1, 2, 3, 2, 1, 2))}
# The beat and force of each stroke on the snare drum.
_TATTOO = ((0, 1), (1, 0.6), (1.75, 0.45), (2, 0.9), (3, 0.6), (3.5, 0.45), (3.75, 0.5))
_ROLL = ((0, 1), *((2 + stroke / 6, 0.25 + 0.05 * stroke) for stroke in range(12)))


@dataclass(frozen=True)
class Note:
    part: str
    """One of "tune", "doubling", "chords", "pad", "bass", "ornament", "drum" and "pulse"."""
    instrument: str
    beat: float
    length: float
    pitch: int
    """As a MIDI note."""
    force: float = 1


def arrange(phrases: Sequence[Phrase], style: MusicStyle, rng: np.random.Generator) -> list[Note]:
    figure = _BROKEN_CHORDS[style.beats][rng.integers(2)]
    notes: list[Note] = []
    for number, phrase in enumerate(phrases):
        closing = number == len(phrases) - 1
        middle = len(phrases) > 2 and number == len(phrases) - 2
        for place, bar in enumerate(phrase):
            start = (number * len(phrase) + place) * style.beats
            notes += _melody(
                bar,
                start,
                style,
                style.second if middle else style.lead,
                doubled=closing,
                swell=(0.88, 0.96, 1, 0.85)[place],
            )
            # The strings creep in, so that the piece grows towards its last phrase.
            fullness = 0.35 + 0.85 * start / (style.bars * style.beats)
            notes += _backing(bar, start, style, figure if middle or not style.lively else None, fullness)
            notes += _bass_line(bar, start, style, leads_on=place == len(phrase) - 1)
            notes += _beat(start, style, rolls=place == len(phrase) - 1)
        notes += _ornament(phrase[-1], ((number + 1) * len(phrase) - 1) * style.beats, style, rising=number % 2 == 0)
    return notes


def _pitch(step: int, chord: int, style: MusicStyle) -> int:
    octave, degree = divmod(step, 7)
    leading = style.minor and chord == DOMINANT and degree == 6
    return style.tonic + 12 * octave + _SCALES[style.minor][degree] + leading


def _melody(
    bar: Bar, start: float, style: MusicStyle, instrument: str, *, doubled: bool, swell: float
) -> Iterator[Note]:
    for beat, length, step in zip(accumulate(bar.lengths, initial=0.0), bar.lengths, bar.steps, strict=False):
        force = swell * (1 if beat == 0 else 0.85)
        # The last note of a phrase leaves time for a breath.
        held = length - 0.6 * (length == style.beats)
        yield Note("tune", instrument, start + beat, held, _pitch(step + 7, bar.chord, style), force)
        if doubled:
            # A third below where that is in the chord or both notes are passing, and otherwise a sixth.
            sixth = in_chord(np.array(step), bar.chord) and not in_chord(np.array(step - 2), bar.chord)
            yield Note(
                "doubling",
                style.second,
                start + beat,
                held,
                _pitch(step + (2 if sixth else 5), bar.chord, style),
                force,
            )


def _chord_from(lowest: int, bar: Bar, style: MusicStyle) -> list[int]:
    span = np.arange(-14, 28)
    pitches = (_pitch(int(step), bar.chord, style) for step in span[in_chord(span, bar.chord)])
    return [pitch for pitch in pitches if pitch >= lowest]


def _backing(
    bar: Bar, start: float, style: MusicStyle, figure: Sequence[int] | None, fullness: float
) -> Iterator[Note]:
    """Broken chords if there is a figure for them, and otherwise chords off the beat."""
    # Every chord is taken from the same span, so that each voice moves as little as it can.
    voices = _chord_from(_LOWEST_VOICE, bar, style)
    yield from (Note("pad", "strings", start, style.beats, pitch, fullness) for pitch in voices[:3])
    if figure:
        for half, voice in enumerate(figure):
            yield Note("chords", style.accompanist, start + half / 2, 1, voices[voice], 0.75 if half % 2 else 1)
    else:
        for beat in (1, 3) if style.beats == 4 else (1, 2):
            yield from (
                Note("chords", style.accompanist, start + beat + 0.02 * i, 0.5, pitch, 0.7)
                for i, pitch in enumerate(voices[1:4])
            )


def _bass_line(bar: Bar, start: float, style: MusicStyle, *, leads_on: bool) -> Iterator[Note]:
    """At the end of a phrase it walks up through the chord."""
    root = 40 + (_pitch(bar.chord, bar.chord, style) - 40) % 12
    if leads_on:
        third, fifth = _chord_from(root, bar, style)[1:3]
        line = [(0, style.beats - 2, root, 1), (style.beats - 2, 1, third, 0.6), (style.beats - 1, 1, fifth, 0.7)]
    elif style.lively and style.beats == 4:
        line = [(0, 2, root, 1), (2, 2, root - 5 if root > 44 else root + 7, 0.75)]
    else:
        line = [(0, style.beats, root, 1)]
    yield from (Note("bass", "bass", start + beat, length, pitch, force) for beat, length, pitch, force in line)


def _beat(start: float, style: MusicStyle, *, rolls: bool) -> Iterator[Note]:
    if style.marching:
        yield from (
            Note("drum", "snare", start + beat, 0.25, 0, force) for beat, force in (_ROLL if rolls else _TATTOO)
        )
        if rolls:
            # The dominant is in the chord at both kinds of cadence.
            yield Note("drum", "drum", start, 1, 41 + (style.tonic + 7 - 41) % 12, 3)
    elif style.lively:
        yield from (
            Note("pulse", "shaker", start + half / 2, 0.5, 0, 1 if half % 2 else 0.5) for half in range(style.beats * 2)
        )


def _ornament(bar: Bar, start: float, style: MusicStyle, *, rising: bool) -> Iterator[Note]:
    """Fills the bar in which the tune rests."""
    if style.ornament == "bird":
        high, low = _chord_from(84, bar, style)[1::-1]
        run = [(0, high), (0.25, high), (0.5, low), (1.25, high), (1.5, high)]
    else:
        pitches = _chord_from(67, bar, style)[:8] if style.ornament == "harp" else _chord_from(82, bar, style)[:5]
        run = [(1.4 * place / len(pitches), pitch) for place, pitch in enumerate(pitches if rising else pitches[::-1])]
    yield from (Note("ornament", style.ornament, start + 1 + beat, 1, pitch) for beat, pitch in run)
