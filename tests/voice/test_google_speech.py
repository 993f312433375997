import base64
import json

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from goodfellow.core.errors import ModelError, SetupError
from goodfellow.voice.audio import samples_to_pcm16
from goodfellow.voice.google_speech import GoogleTranscriber, credentials_from
from goodfellow.voice.ports import Hints
from tests.support.services.speech_services import Reply, google_heard, speech_service, tone

SOUND = tone(0.5, 16_000)
HINTS = Hints({"en": ["latte", "x" * 101], "ko": ["라떼"]}, "ko")


async def hear(url, deadline_s=30, key_file=None):
    return await GoogleTranscriber(url, credentials_from(key_file, "a-key"), deadline_s).transcribe_hinted(SOUND, HINTS)


async def test_it_sends_the_sound_both_languages_and_the_menus_words():
    with speech_service(google_heard("라떼 두 잔", " 포장이요")) as (url, received):
        assert await hear(url) == "라떼 두 잔 포장이요"
    (request,) = received
    assert request.path.partition("?")[0] == "/v1/speech:recognize"
    assert request.headers["x-goog-api-key"] == "a-key"
    assert base64.b64decode(request.json["audio"]["content"]) == samples_to_pcm16(SOUND)
    config = request.json["config"]
    assert (config["encoding"], config["sampleRateHertz"]) == (1, 16_000)
    assert (config["languageCode"], config["alternativeLanguageCodes"]) == ("ko-KR", ["en-US"])
    assert config["speechContexts"][0]["phrases"] == ["라떼", "latte"]


async def test_a_service_account_signs_for_itself(tmp_path):
    pem = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    with speech_service(google_heard("네")) as (url, received):
        account = {"client_email": "kiosk@example.test", "private_key": pem.decode(), "token_uri": f"{url}/token"}
        (tmp_path / "key.json").write_text(json.dumps(account), encoding="utf-8")
        assert await hear(url, key_file=tmp_path / "key.json") == "네"
    claims = received[0].headers["Authorization"].split(".")[1]
    assert json.loads(base64.urlsafe_b64decode(f"{claims}=="))["iss"] == "kiosk@example.test"


@pytest.mark.parametrize("body", [{}, {"results": [{"resultEndTime": "1s"}]}])
async def test_no_result_is_no_words(body):
    with speech_service(Reply(body)) as (url, _):
        assert await hear(url) == ""


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply({"error": {"code": 403, "message": "a-key is blocked"}}, 403), "refused the credentials"),
        (Reply({"error": {"code": 429, "message": "Quota"}}, 429), "quota"),
        (Reply(b"<html>", 503), "error 503"),
        (Reply(b"<html>"), "cannot be read"),
        (Reply(b"\xff\xfe"), "cannot be read"),
        (Reply(b"{", cut_off=True), "cannot be reached"),
        (Reply(hangs=True), "in time"),
    ],
)
async def test_a_failure_is_one_sentence_after_one_try(reply, cause):
    with speech_service(reply) as (url, received), pytest.raises(ModelError, match=cause) as failure:
        await hear(url, deadline_s=0.05 if reply.hangs else 30)
    assert len(received) <= 1
    assert "a-key" not in str(failure.value)


@pytest.mark.parametrize("content", [None, "", "[]", '{"type": "authorized_user"}'])
def test_a_wrong_key_file_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "key.json").write_text(content, encoding="utf-8")
    with pytest.raises(SetupError, match="GOOGLE_APPLICATION_CREDENTIALS must name a service account"):
        credentials_from(tmp_path / "key.json", "a-key")


def test_no_credentials_are_looked_for():
    with pytest.raises(SetupError, match="GOOGLE_API_KEY"):
        credentials_from(None, None)
