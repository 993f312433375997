import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from goodfellow.voice.audio import joined
from goodfellow.voice.ports import HEARING_RATE_HZ
from goodfellow.voice.silero import Silero
from goodfellow.voice.turns import MAX_UTTERANCE_S, PRE_ROLL_S, PauseDetector
from goodfellow.voice.whisper import speech_pieces
from tests.support.models import noise, silence, spoken


class LoudIsSpeech:
    def speech_chance(self, frame):
        return float(frame.mean())

    def reset(self):
        pass


def speech(seconds):
    return silence(seconds) + 1


def seconds_of_speech(utterances):
    return [round(float(utterance.sum()) / HEARING_RATE_HZ, 2) for utterance in utterances]


@given(st.lists(st.integers(0, 80_000), max_size=10))
def test_a_short_pause_joins_and_a_long_one_parts_however_the_stream_is_cut(cuts):
    stream = joined([silence(1), speech(0.5), silence(0.4), speech(0.5), silence(1), speech(0.2), silence(1)])
    detector = PauseDetector(LoudIsSpeech())
    utterances = [utterance for piece in np.split(stream, sorted(cuts)) for utterance in detector.feed(piece)]
    assert seconds_of_speech(utterances) == [1.0, 0.2]
    assert utterances[0].argmax() / HEARING_RATE_HZ == pytest.approx(PRE_ROLL_S, abs=0.04)


def test_the_utterance_is_offered_at_a_pause_and_that_very_one_ends_unless_more_is_said():
    detector = PauseDetector(LoudIsSpeech())
    detector.feed(joined([speech(0.5), silence(0.25)]))
    assert seconds_of_speech([detector.paused]) == [0.5]
    detector.feed(joined([speech(0.5), silence(0.25)]))
    assert detector.paused is None, "A halting speaker must stop for longer than before."
    detector.feed(silence(0.2))
    offered = detector.paused
    assert detector.feed(silence(1))[0] is offered


def test_an_utterance_that_was_ended_early_does_not_end_again():
    detector = PauseDetector(LoudIsSpeech())
    detector.feed(joined([speech(0.5), silence(0.25)]))
    detector.end()
    assert (detector.in_speech, detector.feed(silence(2))) == (False, [])


def test_a_click_is_not_a_turn():
    assert PauseDetector(LoudIsSpeech()).feed(joined([silence(1), speech(0.04), silence(1)])) == []


def test_endless_speech_comes_in_bounded_pieces_with_nothing_lost():
    utterances = PauseDetector(LoudIsSpeech()).feed(joined([speech(50), silence(1)]))
    assert seconds_of_speech(utterances) == [MAX_UTTERANCE_S, MAX_UTTERANCE_S, 10]


def test_reset_forgets_a_turn_in_progress():
    detector = PauseDetector(LoudIsSpeech())
    detector.feed(speech(1))
    assert detector.in_speech
    detector.reset()
    assert not detector.in_speech
    assert detector.feed(silence(2)) == []


@pytest.mark.parametrize("volume", [1, 0.05])
@pytest.mark.parametrize("word", ["No.", "Yes!", "Up."])
async def test_silero_hears_one_word_after_a_long_wait(speaker, word, volume):
    stream = joined([silence(10), await spoken(speaker, word) * volume, silence(1.5)])
    assert len(PauseDetector(Silero()).feed(stream + noise(len(stream) / HEARING_RATE_HZ, 0.001))) == 1


@pytest.mark.parametrize("higher", [1.3, 1.6])
@pytest.mark.parametrize("words", ["Yes!", "Bubble!", "Wait for me!", "A big purple elephant."])
async def test_silero_hears_a_voice_pitched_up_like_a_small_childs(speaker, words, higher):
    voice = await spoken(speaker, words)
    high = np.interp(np.arange(0, len(voice) - 1, higher), np.arange(len(voice)), voice).astype(np.float32)
    (utterance,) = PauseDetector(Silero()).feed(joined([silence(1), high, silence(1.5)]))
    assert speech_pieces(utterance)


def test_silero_takes_no_noise_for_a_turn():
    assert PauseDetector(Silero()).feed(joined([silence(1), noise(3, 0.2), silence(1)])) == []


@pytest.mark.parametrize(("last_stop_s", "turns"), [(1.2, [1.5]), (1.7, [1.0, 0.5])])
def test_a_halting_speaker_is_waited_for_longer_but_not_for_ever(last_stop_s, turns):
    stream = joined([speech(0.5), silence(0.85), speech(0.5), silence(last_stop_s), speech(0.5), silence(2)])
    assert seconds_of_speech(PauseDetector(LoudIsSpeech()).feed(stream)) == turns
