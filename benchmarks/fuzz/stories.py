"""What a page sends to a story that is being told."""

import json
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count

import numpy as np
from hypothesis import strategies as st

from benchmarks.fuzz.shapes import ODD_NUMBERS, floods, garbled, jumbles, mostly, spoilt_json
from goodfellow.core.errors import DeviceError, InputError
from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.tales.live import events
from goodfellow.tales.live.plot.steps import Challenge
from goodfellow.tales.moves.catalogue import MOVES
from goodfellow.tales.routes.mirror.connection import MAX_MESSAGE_BYTES, parse_message
from goodfellow.tales.routes.mirror.messages import MAX_TYPED_CHARS
from goodfellow.tales.routes.mirror.session import deliver
from goodfellow.voice.audio import Resampler, pcm16_to_samples
from goodfellow.voice.echo import EchoGuard
from tests.support.store.local import open_database
from tests.support.tales.family import enrol
from tests.support.tales.figure import doing
from tests.support.tales.mirror import Page, leaves, taps
from tests.support.tales.scripted import HASTY, STOCK, TELLING_OF_HARM, UNSAFE_QUESTION, sound

IMPATIENT = replace(HASTY, speech_s=0.05, pause_s=0.05)

_WORDS = st.sampled_from(
    [
        *("a dragon", "why", "what if", "I want", "stop", "again", "no", "yes", "bubble", "the owl", "and", "um"),
        *("$idea", "${", "{0}", "\\1", "[[", "?", ".", "'", "-", "a", " ", "\n", "\0", "İ", "²", "공룡", "🐉"),
        *(TELLING_OF_HARM, UNSAFE_QUESTION),
    ]
)
_TYPED = mostly(jumbles(_WORDS, 6, " "), floods(_WORDS, MAX_TYPED_CHARS))
_MESSAGES = st.one_of(
    _TYPED.map(lambda text: {"type": "text_typed", "text": text}),
    st.sampled_from(
        [
            {"type": "mirror_opened", "sample_rate_hz": 16_000},
            *({"type": "devices_changed", "microphone": on, "camera": on} for on in (True, False)),
            {"type": "line_played", "line_id": 3},
            {"type": "frame_seen", "jpeg_base64": "/9j/4A=="},
            *({"type": "answer_tapped", "answer": answer} for answer in (STOCK.wake, "Ask the owl")),
            *({"type": "button_pressed", "button": button} for button in ("pause", "resume")),
            {"type": "poses_seen", "challenge_id": "warm-up", "poses": [{"t": 0, "aspect": 1, "landmarks": {}}]},
        ]
    ),
)
_SOUNDS = st.binary(max_size=9) | st.builds(sound, st.sampled_from([0.04, 2]), st.sampled_from([0, 0.1, 1, -1]))
_SENT = st.one_of(
    _MESSAGES.map(json.dumps),
    garbled(spoilt_json(_MESSAGES), st.sampled_from(["", "[" * 30_000, '"', "1e999"])),
    _SOUNDS,
)
# How a film of a real move is bent: its clock's start and pace, the body's size, and how many people there are.
_FILMS = st.tuples(
    mostly(st.just(0), ODD_NUMBERS),
    st.just(1) | ODD_NUMBERS,
    mostly(st.just(1), st.sampled_from([0, 1e-300, 1e-9, -1])),
    st.integers(1, 3),
)
_TURNS = st.lists(st.tuples(st.lists(_SENT, max_size=5), st.lists(_FILMS, max_size=2)), min_size=1, max_size=5)


@contextmanager
def pages(folder):
    """Gives a function that makes a page of a new story, which leaves once it has done its turns."""
    sessions = count()
    with open_database(folder) as database:
        enrol(store := database.of(LOCAL_OWNER))
        yield lambda *turns: Page(store, *turns, leaves, at={"ready": taps(STOCK.wake)}, session_id=str(next(sessions)))


def socket(folder):
    """The story goes on after a message that is refused, so that one story meets many."""

    async def check(case):
        mode, move, turns = case
        page = new_page(*(lambda page, turn=turn: _take_turn(page, move, *turn) for turn in turns))
        steps = [Challenge(text="Move!", move=move, magic_word="bubble")] * 2 if mode == "moves" else []
        # A pause that nobody ends is given up with this.
        with suppress(DeviceError):
            await page.tell(*steps, mode="live" if mode == "live" else "agent", timeouts=IMPATIENT)
        assert 0 <= page.story.eyes._activity.active_s < 3600
        assert all(0 <= energy <= 100 for energy in page.energies)

    with pages(folder) as new_page:
        yield st.tuples(st.sampled_from(["moves", "live", "agent"]), st.sampled_from(list(MOVES)), _TURNS), check


def _take_turn(page, move, sent, films):
    watching = page.all(events.WatchingBegan)
    filmed = [frame for film in films for frame in _film(move, watching[-1].challenge_id, *film)] if watching else []
    for message in [*filmed, *sent]:
        with suppress(InputError):
            deliver(parse_message(message), page.story)


def _film(move, challenge_id, start_s, pace, size, people):
    for pose in doing(move, times=2):
        landmarks = {joint: (x * size, y * size, seen) for joint, (x, y, seen) in pose.landmarks.items()}
        with suppress(OverflowError):
            poses = [{"t": start_s + pose.t * pace, "aspect": pose.aspect, "landmarks": landmarks}] * people
            yield json.dumps({"type": "poses_seen", "challenge_id": challenge_id, "poses": poses})


def microphone(_folder):
    """Blocks of any length, at any rate that a page may name."""

    def check(case):
        rate_hz, blocks = case
        resampler, guard = Resampler(rate_hz), EchoGuard()
        for pattern, length, sounding in blocks:
            pcm16 = (pattern * length)[: length // 2 * 2]
            assert np.isfinite(guard.feed(resampler.feed(pcm16_to_samples(pcm16)), sounding=sounding)).all()

    lengths = st.sampled_from([0, 2, 4, 1280, MAX_MESSAGE_BYTES])
    blocks = st.tuples(st.binary(min_size=1, max_size=6), lengths, st.booleans())
    yield st.tuples(st.integers(8_000, 384_000), st.lists(blocks, max_size=8)), check
