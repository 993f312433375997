"""Google identity tokens, against a loopback metadata server and key list, and a gcloud that records its calls."""

import json
import sys
import time
from functools import cache, partial
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google.auth import crypt, jwt

from goodfellow.core.errors import SetupError
from goodfellow.core.settings import Settings
from goodfellow.tales.story.remote.callers import GoogleAccounts
from goodfellow.tales.story.remote.tokens import IdentityAuth, token_from_metadata
from goodfellow.wiring.tales.remote_agents import auth_for
from tests.support.models import loopback_server

AGENT = "https://seeker.example"
CALLER = "app@project.example"


@cache
def key_of(_owner):
    return rsa.generate_private_key(65537, 2048)


def token(signed_by="google", **changes):
    now = int(time.time())
    claims = {"iss": "https://accounts.google.com", "aud": AGENT, "email": CALLER, "email_verified": True}
    signer = crypt.RSASigner(key_of(signed_by), "first")
    return jwt.encode(signer, claims | {"iat": now - 7200, "exp": now + 3600} | changes).decode()


def answering(text, requests, status=200):
    def answer(request):
        requests.append(request)
        request.send_response(status)
        request.end_headers()
        request.wfile.write(text.encode())

    return loopback_server(answer)


async def headers_sent(auth, *statuses):
    sent, waiting = [], list(statuses)

    def agent(request):
        sent.append(request.headers)
        return httpx.Response(waiting.pop(0))

    async with httpx.AsyncClient(auth=auth, transport=httpx.MockTransport(agent)) as client:
        for _ in statuses:
            await client.post(AGENT)
    return sent


async def test_a_token_must_be_googles_and_fresh_and_for_this_agent_and_from_a_listed_account():
    public = key_of("google").public_key()
    pem = public.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo).decode()
    good = [token(), token(email=CALLER.upper()), token(aud="32555940559.apps.googleusercontent.com")]
    bad = [
        token(signed_by="someone else"),
        token(exp=int(time.time()) - 600),
        token(aud="https://another.example"),
        token(iss="https://elsewhere.example"),
        token(email="stranger@project.example"),
        token(email_verified=False),
        f"{token().rpartition('.')[0]}.",
        "W10.W10.W10",
        "é",
        "",
    ]
    with answering(json.dumps({"first": pem}), requests := []) as url:
        callers = GoogleAccounts([CALLER], AGENT, url)
        assert [await callers.admit(each) for each in good + bad] == [True] * len(good) + [False] * len(bad)
    assert len(requests) == 1


async def test_without_googles_keys_nobody_is_let_in():
    with answering("", [], status=503) as url:
        assert not await GoogleAccounts([CALLER], AGENT, url).admit(token())


async def test_on_cloud_run_a_token_is_fetched_for_the_agent_and_kept_until_refused(monkeypatch):
    with answering(issued := token(), requests := []) as url:
        monkeypatch.setenv("K_SERVICE", "goodfellow")
        monkeypatch.setenv("GCE_METADATA_HOST", urlsplit(url).netloc)
        sent = await headers_sent(auth_for(AGENT, Settings()), 200, 401, 200)
    assert {(each["Authorization"], each["X-Serverless-Authorization"]) for each in sent} == {(f"Bearer {issued}",) * 2}
    assert len(requests) == 2
    asked = urlsplit(requests[0].path)
    assert asked.path == "/computeMetadata/v1/instance/service-accounts/default/identity"
    assert (parse_qs(asked.query)["audience"], requests[0].headers["Metadata-Flavor"]) == ([AGENT], "Google")


async def test_a_token_about_to_expire_is_not_kept():
    with answering(token(exp=int(time.time()) + 60), requests := []) as url:
        await headers_sent(IdentityAuth(partial(token_from_metadata, urlsplit(url).netloc, AGENT)), 200, 200)
    assert len(requests) == 2


@pytest.fixture
def gcloud(tmp_path, monkeypatch):
    """Makes the only gcloud on the path, and gives the file in which it records its arguments."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("K_SERVICE", raising=False)

    def install(printed, exit_code=0):
        calls, windows = tmp_path / "calls", sys.platform == "win32"
        program = tmp_path / ("gcloud.cmd" if windows else "gcloud")
        start = f'@echo off\necho %* >> "{calls}"' if windows else f'#!/bin/sh\necho "$@" >> "{calls}"'
        program.write_text(f"{start}\necho {printed}\nexit {exit_code}\n", encoding="utf-8")
        program.chmod(0o700)
        return calls

    return install


async def test_on_a_laptop_gcloud_is_asked_once_unless_there_is_a_secret(gcloud):
    calls = gcloud(issued := token())
    [with_secret] = await headers_sent(auth_for(AGENT, Settings(agent_secret="a-secret-of-this-test")), 200)
    assert (with_secret["Authorization"], calls.exists()) == ("Bearer a-secret-of-this-test", False)

    sent = await headers_sent(auth_for(AGENT, Settings()), 200, 200)
    assert [each["Authorization"] for each in sent] == [f"Bearer {issued}"] * 2
    assert calls.read_text(encoding="utf-8").split() == ["auth", "print-identity-token"]


@pytest.mark.parametrize(
    ("answer", "told"), [(None, "set GOODFELLOW_AGENT_SECRET"), (("no", 1), "gcloud auth login"), (("no",), "not one")]
)
async def test_with_no_token_nothing_is_sent(gcloud, answer, told):
    if answer:
        gcloud(*answer)
    with pytest.raises(SetupError, match=told):
        await headers_sent(auth_for(AGENT, Settings()), 200)
