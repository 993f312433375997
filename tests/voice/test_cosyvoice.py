import io
import wave

import numpy as np
import pytest

from goodfellow.core.errors import ModelError
from goodfellow.voice.audio import samples_to_pcm16
from goodfellow.voice.cosyvoice import CosyVoiceSpeaker
from goodfellow.voice.ports import Audio
from tests.support.services.speech_services import Reply, speech_service, tone

SAMPLE = Audio(tone(1, 16_000), 16_000)
TWO_SECONDS = samples_to_pcm16(tone(2, 24_000))


async def test_it_sends_the_text_and_the_voice_to_copy():
    with speech_service(Reply(TWO_SECONDS)) as (url, received):
        audio = await CosyVoiceSpeaker(url, SAMPLE).speak("두 잔 <|en|>[laughter]")
    assert (audio.duration_s, audio.sample_rate_hz) == (2, 24_000)
    assert received[0].path == "/inference_cross_lingual"
    prefix, text = received[0].form["tts_text"].decode().split("<|endofprompt|>")
    assert (prefix, text.split()) == ("You are a helpful assistant.", ["두", "잔", "en", "laughter"])
    with wave.open(io.BytesIO(received[0].form["prompt_wav"])) as sample:
        assert sample.getnframes() == sample.getframerate() == 16_000


async def test_a_slow_pace_is_longer_and_no_lower():
    with speech_service(Reply(TWO_SECONDS)) as (url, _):
        audio = await CosyVoiceSpeaker(url, SAMPLE).speak("천천히", pace=0.8)
    assert audio.duration_s == pytest.approx(2.5, abs=0.05)
    assert np.abs(np.fft.rfft(audio.samples)).argmax() / audio.duration_s == pytest.approx(440, abs=2)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(b""), "no sound"),
        (Reply(b"", cut_off=True), "broke off"),
        (Reply(TWO_SECONDS, cut_off=True), "broke off"),
        (Reply(TWO_SECONDS[:-1]), "broke off"),
        (Reply(TWO_SECONDS[:4800]), "broke off"),
        (Reply({"detail": "Not Found"}, status=404), "error 404"),
        (Reply({"status": "ok"}), "text, not sound"),
    ],
    ids=["empty", "failed at once", "failed midway", "half a sample", "too short", "refused", "another service"],
)
async def test_anything_but_the_whole_sentence_is_an_error(reply, cause):
    with speech_service(reply) as (url, _), pytest.raises(ModelError, match=cause):
        await CosyVoiceSpeaker(url, SAMPLE).speak("합계는 칠천오백 원입니다.")


async def test_a_server_that_is_silent_or_gone():
    with speech_service(Reply(hangs=True)) as (url, _), pytest.raises(ModelError, match="did not answer"):
        await CosyVoiceSpeaker(url, SAMPLE, deadline_s=0.05).speak("네")
    with pytest.raises(ModelError, match="cannot be reached"):
        await CosyVoiceSpeaker(url, SAMPLE).speak("네")
