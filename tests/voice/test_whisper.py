import re

import numpy as np
import pytest

from benchmarks.voice.sounds import SOUNDS, sound
from goodfellow.core.errors import InputError
from goodfellow.voice.audio import joined
from goodfellow.voice.ports import HEARING_RATE_HZ
from goodfellow.voice.whisper import (
    MAX_PIECE_S,
    WhisperTranscriber,
    before_loop,
    is_speech,
    likely_language,
    said_once,
    says_twice,
    speech_pieces,
)
from goodfellow.voice.whisper_model import ENGLISH, Reading, WhisperModel
from tests.support.models import noise, real_model_folder, silence, spoken


@pytest.fixture(scope="module")
def transcriber():
    return WhisperTranscriber(real_model_folder("whisper-tiny"), threads=1)


@pytest.fixture(scope="module")
def default_transcriber():
    """The smaller models cannot tell a cough from a word."""
    return WhisperTranscriber(real_model_folder("whisper-small"), threads=1)


@pytest.mark.parametrize(("volume", "language"), [(1, None), (1, "en-US"), (0.003, "EN")])
async def test_what_is_spoken_is_heard_back_once(speaker, transcriber, volume, language):
    samples = await spoken(speaker, "This morning the little dragon went over the mountain.")
    text = await transcriber.transcribe(samples * volume, language=language)
    assert text.lower().count("mountain") == 1


async def test_a_long_recording_is_heard_whole_and_in_order(speaker, transcriber):
    places = ["garden", "kitchen", "mountain", "river", "window", "forest"]
    sentences = [await spoken(speaker, f"Then we all went to the {place} together.") for place in places]
    recording = joined(piece for sentence in sentences for piece in (sentence, silence(9)))
    text = await transcriber.transcribe(recording, language="en")
    assert re.findall("|".join(places), text.lower()) == places


async def test_speech_with_no_pause_is_cut_to_fit_the_window_with_nothing_dropped(speaker):
    breathless = np.tile(await spoken(speaker, "and on and on we ran along the river"), 30)
    lengths = [len(piece) for piece in speech_pieces(breathless)]
    assert max(lengths) <= (MAX_PIECE_S + 1) * HEARING_RATE_HZ < len(breathless)
    assert sum(lengths) >= 0.99 * len(breathless)


@pytest.mark.parametrize(
    "samples",
    [silence(0), silence(0.01) + 0.1, silence(3), noise(3, 0.001), noise(3, 0.3), np.sin(np.arange(48_000) / 7)],
    ids=["nothing", "a blip", "silence", "hiss", "roar", "a tone"],
)
async def test_sound_without_speech_gives_no_words(transcriber, samples):
    assert await transcriber.transcribe(samples.astype(np.float32)) == ""


async def test_endless_repetition_gives_a_bounded_answer(speaker, transcriber):
    chant = np.tile(await spoken(speaker, "go, go, go,"), 4)
    text = await transcriber.transcribe(chant, language="en")
    assert 0 < len(text.split()) <= 30


@pytest.mark.parametrize("language", ["Klingon", "xx", "transcribe"])
async def test_an_unknown_language_is_refused(transcriber, language):
    with pytest.raises(InputError, match="language code"):
        await transcriber.transcribe(silence(1), language=language)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I like cats. I like cats.", True),
        ("Hello there, hello there, hel", True),
        ("We went up up up and away", True),
        ("커피 주세요. 커피 주세요.", True),
        ("It was a very very big cat.", False),
        ("This is", False),
        ("", False),
    ],
)
def test_what_looks_like_a_loop(text, expected):
    assert says_twice(text) is expected


def test_another_language_is_believed_only_when_the_model_is_sure():
    assert likely_language({"<|zh|>": 0.6, "<|en|>": 0.3, "<|ko|>": 0.1}) == "<|en|>"
    assert likely_language({"<|ja|>": 0.6, "<|en|>": 0.1, "<|ko|>": 0.3}) == "<|ko|>"
    assert likely_language({"<|fr|>": 0.97, "<|en|>": 0.02, "<|ko|>": 0.01}) == "<|fr|>"


@pytest.fixture(scope="module")
def model():
    return WhisperModel(real_model_folder("whisper-tiny"), threads=1)


async def test_a_short_window_is_read_once_through_with_no_guard(speaker, model):
    for sentence in ("We went to the garden.", "I like the mountain.", "Open the window."):
        encoding = model.encode(await spoken(speaker, sentence))
        reading = model.read(encoding, ENGLISH)
        assert len(encoding.states) < 300
        assert not reading.ran_away
        assert not says_twice(reading.text)


async def test_english_numbers_come_as_the_words_that_were_said(speaker, transcriber):
    text = await transcriber.transcribe(await spoken(speaker, "I counted seven, four, nine, five."), language="en")
    assert "seven" in text.lower()
    assert not re.search(r"\d", text)


async def test_the_sounds_of_a_playroom_become_neither_words_nor_answers(default_transcriber):
    sounds = {(name, seed): sound(name, seed) for name in SOUNDS for seed in range(20, 23)}
    assert any(speech_pieces(samples) for samples in sounds.values())
    for which, samples in sounds.items():
        assert await default_transcriber.hear(samples, ["you", "boom", "yes"], ["stop"]) == ("", ""), which


async def test_a_made_up_word_is_heard_only_when_it_is_both_said_and_expected(speaker, default_transcriber):
    samples = await spoken(speaker, "The magic word is dinosaur.")
    heard = await default_transcriber.hear(samples, ["Lantern", "Dinosore"], ["stop"])
    assert "dinosore" in heard.meant
    assert "dinosore" not in heard.text.lower()
    assert await default_transcriber.hear(samples, ["Lantern", "The sock"], ["stop"]) == (heard.text, heard.text)


@pytest.mark.parametrize(
    ("text", "mean_log_chance", "no_speech_chance", "expected"),
    [
        ("Thank you.", -0.4, 0.5, True),
        ("Thank you.", -1.4, 0.3, False),
        ("Jinx", -1.3, 0.65, True),
        ("Jinx", -1.3, 0.8, False),
        ("Ah", -3, 0.3, True),
        ("Ah", -3, 0.5, False),
        ("...", -0.1, 0, False),
    ],
)
def test_doubtful_words_need_other_signs_of_speech(text, mean_log_chance, no_speech_chance, expected):
    assert is_speech(Reading(text, False, mean_log_chance, no_speech_chance)) is expected


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Jack ran fast. Jack ran fast. Jack ran fast. Jack r", "Jack ran fast."),
        ("Jack ran fast. Jack ran fast. Jack", "Jack ran fast."),
        ("One, two, eight, eight, eight, eight, eight, ei", "One, two, eight,"),
        ("A very very big cat sat down on the", "A very very big cat sat down on the"),
        ("Ahhhhhhhhhhhh", "Ah"),
        ("커피 주세요 커피 주세요 커피 주세요 커", "커피 주세요"),
    ],
)
def test_a_loop_is_cut_where_it_begins(text, kept):
    assert before_loop(text) == kept


@pytest.mark.parametrize(
    ("text", "kept"),
    [("He asked. He asked.", "He asked."), ("Bye bye", "Bye bye"), ("Nine two nine two six", "Nine two nine two six")],
)
def test_only_a_whole_phrase_said_over_is_kept_once(text, kept):
    assert said_once(text) == kept
