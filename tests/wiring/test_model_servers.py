"""Language, hearing and speech on OpenAI-compatible servers, as both apps get them from the settings."""

import asyncio
import io
import wave
from contextlib import aclosing, asynccontextmanager, contextmanager

import numpy as np
import pytest

from goodfellow.core.errors import ModelError
from goodfellow.core.settings import Settings
from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.live.narration.narrator import LocalNarrator
from goodfellow.tales.live.narration.port import Prompt
from goodfellow.voice.audio import resample, wav_bytes
from goodfellow.voice.ports import HEARING_RATE_HZ, Audio, Hints
from goodfellow.wiring.kiosk.speech import order_transcriber
from goodfellow.wiring.models import Models
from goodfellow.wiring.tales.notices import sent_elsewhere
from tests.support.services.collector import collector, traced
from tests.support.services.model_services import STALL, Raw, in_turn, model_service
from tests.support.services.speech_services import Reply, speech_service, tone

SOUND = Reply(wav_bytes(Audio(tone(0.5, 22_050), 22_050)))
HINTS = Hints({"en": ["Cafe Latte"], "ko": ["카페라떼"]}, "ko")
FAULTS = [
    (Reply(hangs=True), "did not answer within 1.5 seconds"),
    (Reply(b"RIFF", cut_off=True), "broke off its answer"),
    (Reply({"error": "key a-key is wrong"}, 401), "did not accept the key"),
    (Reply({"detail": "a-key"}, 404), "error 404"),
    (Reply(b"<html>"), "sent something that is not"),
    (Reply({"words": []}), "sent something that is not"),
]


def heard(text):
    return Reply({"text": text})


@pytest.fixture(scope="module")
def speech():
    async def spoken():
        async with aclosing(Models(Settings())) as models:
            return await (await models.speaker()).speak("One latte, please.")

    return resample(asyncio.run(spoken()), HEARING_RATE_HZ).samples


@asynccontextmanager
async def served(job, url, **others):
    settings = Settings(**{f"{job}_url": f"{url}/v1", f"{job}_key": "a-key"}, model_server_seconds=90, **others)
    async with aclosing(Models(settings)) as models:
        yield models


@contextmanager
def impatient(model, deadline, wanted=True):
    """Only the request that hangs is hurried, so that a busy machine fails no other."""
    assert getattr(model, deadline) == 90
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(model, deadline, 1.5 if wanted else 90)
        yield


async def test_a_model_on_a_server_is_ready_and_is_never_fetched(tmp_path):
    urls = {f"{job}_url": "http://127.0.0.1:1/v1" for job in ("language", "hearing", "voice")}
    models = Models(Settings(cache=tmp_path, language_model="org/big", **urls))
    states = {status.name: status.state for status in models.statuses()}
    assert [name for name, state in states.items() if state != "ready"] == ["minilm-l6", "e5-base"]
    assert "org/big" in states
    assert models.needed_bytes() < 700e6


async def test_the_live_narrator_tells_from_a_server_and_again_after_it_hung_or_broke():
    async def told():
        return [sentence async for sentence in narrator.tell([], Prompt("", "Go on.", None, opening="Off we go!"))]

    answers = in_turn(Raw(401, {}), STALL, "Off we go! The otter slid down the bank.")
    with model_service(answers) as service:
        async with served("language", service.url, language_model="big") as models:
            narrator = LocalNarrator(models.language, HouseRules())
            with pytest.raises(ModelError, match="check GOODFELLOW_LANGUAGE_KEY"):
                await told()
            with (
                impatient(await models.language(), "_timeout_s"),
                pytest.raises(ModelError, match=r"within 1\.5 seconds"),
            ):
                await told()
            assert await told() == ["Off we go!", "The otter slid down the bank."]
    path, headers, body = service.requests[-1]
    assert (path, headers["Authorization"], body["model"]) == ("/v1/chat/completions", "Bearer a-key", "big")


async def test_a_turn_is_sent_as_a_wav_file_and_noise_is_not_sent(speech):
    with speech_service(heard(" One latte,\nplease. ")) as (url, received):
        async with served("hearing", url, hearing_model="large") as models:
            listener = await models.transcriber()
            assert await listener.hear(speech, ["latte"]) == ("One latte, please.",) * 2
            assert await listener.transcribe(np.random.default_rng(0).normal(0, 0.1, 16_000).astype("f")) == ""
    (request,) = received
    assert (request.path, request.headers["Authorization"]) == ("/v1/audio/transcriptions", "Bearer a-key")
    assert (request.form["model"], request.form["language"]) == (b"large", b"en")
    with wave.open(io.BytesIO(request.form["file"])) as sent:
        assert sent.getnframes() / sent.getframerate() > 0.5


@pytest.mark.parametrize(
    ("readings", "language", "taken"),
    [
        (["One cafe lotte.", "One Cafe Latte."], "en", "One Cafe Latte."),
        (["카페라테 하나", "카페라떼 하나"], "ko", "카페라떼 하나"),
        (["Yes.", "Cafe Latte, Cafe Latte."], "en", "Yes."),
        (["ねえ", "네", "네"], "ko", "네"),
        (["Thanks for watching!"], None, ""),
    ],
)
async def test_the_menu_mends_an_orders_spelling_but_is_never_put_in_its_place(speech, readings, language, taken):
    with speech_service(*map(heard, readings)) as (url, received):
        async with served("hearing", url) as models:
            assert await (await order_transcriber(Settings(), models)).transcribe_hinted(speech, HINTS) == taken
    assert "prompt" not in received[0].form
    if language:
        assert received[-1].form["language"].decode() == language
        assert HINTS.phrases[language][0] in received[-1].form["prompt"].decode()


async def test_speech_comes_back_whole_and_in_the_callers_trace():
    with (
        speech_service(SOUND, SOUND) as (url, received),
        collector() as sink,
        traced(OTEL_EXPORTER_OTLP_ENDPOINT=sink.url),
    ):
        async with served("voice", url, voice="bella", voice_model="kokoro") as models:
            speaker = await models.speaker()
            audio = await speaker.speak("Both arms up! " * 40, pace=0.9)
            assert (await speaker.speak("...")).duration_s == 0
    assert audio.duration_s == pytest.approx(1, abs=0.01)
    assert np.abs(np.fft.rfft(audio.samples)).argmax() == pytest.approx(440, abs=2)
    assert " ".join(request.json["input"] for request in received) == ("Both arms up! " * 40).strip()
    asked = {"model": "kokoro", "voice": "bella", "response_format": "wav", "speed": 0.9}
    assert (received[0].path, received[0].json.items() >= asked.items()) == ("/v1/audio/speech", True)
    assert [request.headers["traceparent"].split("-")[2] for request in received] == [
        span.id for span in sink.named("model.speech")
    ]


@pytest.mark.parametrize("job", ["hearing", "voice"])
@pytest.mark.parametrize(("fault", "told"), FAULTS)
async def test_a_fault_gives_one_sentence_and_the_next_request_is_answered(speech, job, fault, told):
    async def use():
        return (await model.speak("Hello.")).duration_s if job == "voice" else await model.transcribe(speech)

    good = SOUND if job == "voice" else heard("Hello.")
    with speech_service(good, fault, good) as (url, _):
        async with served(job, url) as models:
            model = await (models.speaker() if job == "voice" else models.transcriber())
            before = await use()
            with impatient(model, "_deadline_s", fault.hangs), pytest.raises(ModelError, match=told) as failure:
                await use()
            assert await use() == before
    assert str(failure.value).startswith(f"The {job} server at 127.0.0.1 ")
    assert "a-key" not in str(failure.value)


async def test_a_server_that_has_died_is_named():
    with speech_service() as (url, _):
        pass
    async with served("voice", url) as models:
        with pytest.raises(ModelError, match="cannot be reached: check it and GOODFELLOW_VOICE_URL"):
            await (await models.speaker()).speak("Hello.")


def test_grown_ups_are_told_of_each_other_machine_and_of_nothing_else():
    assert sent_elsewhere(Settings(OPENAI_BASE_URL="https://unused.invalid", voice_url="http://127.0.0.1:1")) == []
    urls = {
        f"{job}_url": f"https://me:secret@{job}.invalid" for job in ("hearing", "language", "voice", "orchestrator")
    }
    told = sent_elsewhere(Settings(**urls, MODEL_NAME="big", OPENAI_BASE_URL="https://story.invalid/v1"))
    for sentence, host in zip(told, ("hearing", "language", "voice", "orchestrator", "story"), strict=True):
        assert f" {host}.invalid" in sentence
