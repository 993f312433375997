import asyncio
import io
from contextlib import aclosing, asynccontextmanager

import pytest

from goodfellow.core.settings import Settings
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.routes.speech import MAX_UPLOAD_BYTES, MAX_WAITING
from goodfellow.voice.audio import decode_audio, samples_to_pcm16, wav_bytes, write_wav
from goodfellow.voice.ports import Audio
from goodfellow.wiring.kiosk.routes import open_kiosk_routes
from goodfellow.wiring.models import Models
from tests.support.kiosk.order_menus import shelf
from tests.support.models import silence, until
from tests.support.server.serving import app_of, in_process
from tests.support.services.speech_services import (
    BROWSER_FORMATS,
    Reply,
    google_heard,
    recorded_by,
    speech_service,
    tone,
)
from tests.support.store.local import open_database

TONE = wav_bytes(Audio(tone(3, 16_000), 16_000))


@asynccontextmanager
async def served(**changes):
    settings = Settings(**changes)
    with open_database(settings.home) as database:
        async with (
            aclosing(Models(settings)) as models,
            open_kiosk_routes(settings, database, models) as console,
            in_process(app_of(*console.routers, database=database)) as client,
        ):
            yield client


@pytest.fixture(autouse=True)
def known_menu(monkeypatch):
    menu = Menu(items=shelf("", "Fizzwick Soda, Lemonade"))
    monkeypatch.setattr(Menus, "known", lambda _menus, device: menu if device == "known" else Menu())


@pytest.fixture
def hears_with(monkeypatch):
    return lambda make: monkeypatch.setattr("goodfellow.wiring.kiosk.speech.order_transcriber", lambda *_: make())


async def transcribe(client, content, **form):
    return await client.post("/stt/transcribe", files={"file": ("blob", content)}, data=form)


async def synthesize(client, text, language):
    return (await client.post("/tts/synthesize", json={"text": text, "language": language})).json()


async def test_what_it_says_is_heard_back_from_every_browser_and_the_menu_spells_the_name():
    async with served() as client:
        assert (await client.post("/stt/prepare")).status_code == 204
        announced = await synthesize(client, "I would like a fizz wick soda for $4.", "en")
        reply = await client.get(announced["audio_url"])
        assert reply.headers["content-type"] == "audio/wav"
        audio = decode_audio(io.BytesIO(reply.content), "it", 60)
        for browser in BROWSER_FORMATS:
            heard = (await transcribe(client, recorded_by(browser, audio), device="known")).json()["text"].lower()
            assert "fizzwick soda" in heard, browser
            assert "four dollars" in heard, browser
        assert "fizzwick" not in (await transcribe(client, reply.content)).json()["text"].lower()
        for nothing in (wav_bytes(Audio(silence(2), 16_000)), TONE):
            refusal = await transcribe(client, nothing)
            assert refusal.status_code == 422
            assert refusal.json()["detail"].startswith("No speech was heard")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not audio"),
        (b"hello", "not audio"),
        (TONE[:30], "not audio"),
        (recorded_by("safari", Audio(tone(1, 16_000), 16_000))[:300], "not audio|holds no sound"),
        (wav_bytes(Audio(silence(4), 1000)), "longer than 60 seconds"),
    ],
    ids=["empty", "text", "half a header", "cut short", "too long"],
)
async def test_a_bad_file_is_refused_before_any_model_is_needed(content, cause, hears_with):
    hears_with(pytest.fail)
    async with served() as client:
        refusal = await transcribe(client, content)
    assert refusal.status_code == 422
    assert any(one in refusal.json()["detail"] for one in cause.split("|"))


async def test_a_bad_request_is_refused(hears_with):
    hears_with(pytest.fail)
    async with served() as client:
        assert (await transcribe(client, bytes(MAX_UPLOAD_BYTES + 1))).status_code == 413
        assert "language" in (await transcribe(client, TONE, language="fr")).json()["detail"]
        assert (await client.post("/stt/transcribe")).json() == {"detail": "The field file is missing."}


async def test_only_so_many_recordings_wait(hears_with):
    waiting, go = [], asyncio.Event()

    class Slow:
        async def transcribe_hinted(self, samples, hints):
            waiting.append(hints)
            await go.wait()
            return "yes"

    hears_with(lambda: asyncio.sleep(0, Slow()))
    async with served() as client:
        replies = asyncio.as_completed([transcribe(client, TONE) for _ in range(MAX_WAITING + 1)])
        assert (await next(replies)).status_code == 429
        await until(lambda: waiting)
        go.set()
        assert [(await reply).json() for reply in replies] == [{"text": "yes"}] * MAX_WAITING


async def test_google_hears_when_it_is_chosen():
    with speech_service(google_heard("포장이요")) as (url, received):
        async with served(kiosk_hearing="Google", google_speech_url=url, GOOGLE_API_KEY="a-key") as client:
            reply = await transcribe(client, TONE, device="known", language="ko", choices=["매장", "포장"])
    assert reply.json() == {"text": "포장이요"}
    phrases = received[0].json["config"]["speechContexts"][0]["phrases"]
    assert phrases[:2] == ["매장", "포장"]
    assert "Fizzwick Soda" in phrases


async def test_korean_is_left_to_the_browser_with_its_numbers_in_words():
    async with served() as client:
        announced = await synthesize(client, "7,500원", "ko")
    assert announced == {"text": "7,500원", "language": "ko", "spoken": "칠천오백 원", "audio_url": None}
    async with served(kiosk_voice="browser") as client:
        assert (await synthesize(client, "Hello", "en"))["audio_url"] is None


async def test_cosyvoice_says_a_sentence_once_and_tries_again_after_a_failure(tmp_path):
    write_wav(tmp_path / "voice.wav", Audio(tone(1, 16_000), 16_000))
    with speech_service(Reply(b""), Reply(samples_to_pcm16(tone(1, 24_000)))) as (url, received):
        async with served(
            kiosk_voice="cosyvoice", cosyvoice_url=url, cosyvoice_sample=tmp_path / "voice.wav"
        ) as client:
            audio_url = (await synthesize(client, "라떼 2개", "ko"))["audio_url"]
            assert not received
            assert (await client.get(audio_url)).status_code == 503
            first, again = await asyncio.gather(client.get(audio_url), client.get(audio_url))
            assert first.content == again.content
            assert decode_audio(io.BytesIO(first.content), "it", 60).duration_s > 1.1
            assert (await client.get("/tts/audio/unknown.wav")).status_code == 404
    assert [request.form["tts_text"].decode()[-6:] for request in received] == ["라떼 두 잔"] * 2


async def test_a_missing_setting_is_named():
    async with served(kiosk_voice="cosyvoice", kiosk_hearing="google") as client:
        spoken = await client.get((await synthesize(client, "네", "ko"))["audio_url"])
        assert (spoken.status_code, "GOODFELLOW_COSYVOICE_SAMPLE" in spoken.text) == (503, True)
        assert "GOOGLE_API_KEY" in (await client.post("/stt/prepare")).json()["detail"]
