import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from goodfellow.tales.live.gemini.sentence_audio import cut_at_pauses
from goodfellow.tales.live.gemini.turn import SPEAKING_RATE_HZ, LiveTimeouts, ModelTurn
from goodfellow.voice.ports import Audio

SECOND = bytes(2 * SPEAKING_RATE_HZ)


@given(st.lists(st.text(min_size=1, max_size=60), min_size=1, max_size=6), st.integers(1, 4000))
def test_cutting_loses_no_sound_and_repeats_none(sentences, length):
    samples = np.random.default_rng(length).uniform(-1, 1, length).astype(np.float32)
    pieces = cut_at_pauses(Audio(samples, 1000), sentences)

    assert len(pieces) == len(sentences)
    assert np.array_equal(np.concatenate([piece.samples for piece in pieces]), samples)


@pytest.mark.parametrize("sound", [SECOND + b"\0", SECOND * 41, SECOND[:200]], ids=["odd", "endless", "too short"])
async def test_sound_that_cannot_be_its_words_is_not_given(sound):
    turn = ModelTurn(LiveTimeouts())
    turn.add_words("A cat came in. " * (40 if len(sound) > 40 * len(SECOND) else 1))
    turn.add_sound(sound)
    turn.end_turn()

    assert await turn.sound() is None


async def test_sound_after_a_finished_transcript_waits_for_its_own_words():
    turn = ModelTurn(LiveTimeouts(settle_s=0))
    turn.add_words("A cat came in.")
    turn.add_sound(SECOND)
    turn.end_words()
    turn.add_sound(SECOND)
    turn.give_way()

    assert await turn.sound() is None
