import re

import numpy as np
import pytest

from goodfellow.core.errors import InputError
from goodfellow.voice.audio import joined
from goodfellow.voice.ports import HEARING_RATE_HZ
from goodfellow.voice.whisper import MAX_PIECE_S, WhisperTranscriber, likely_language, says_twice, speech_pieces
from tests.support.models import noise, real_model_folder, silence, spoken


@pytest.fixture(scope="module")
def transcriber():
    return WhisperTranscriber(real_model_folder("whisper-tiny"), threads=1)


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
