import socket
from contextlib import aclosing

import pytest

from goodfellow.core.errors import ModelError
from goodfellow.llm.gemini import GeminiModel
from goodfellow.llm.openai_compatible import OpenAiCompatibleModel
from goodfellow.llm.port import Message
from tests.support.services.model_services import STALL, Raw, in_turn, model_service

KEY = "key-of-the-test"
HELLO = [Message("system", "Be kind."), Message("user", "Hello")]
SCHEMA = {"type": "object", "properties": {"word": {"type": "string"}}}

both = pytest.mark.parametrize("adapter", [OpenAiCompatibleModel, GeminiModel])


async def reply_of(adapter, url, messages=HELLO, *, timeout_s=60, max_tokens=50, schema=None):
    async with aclosing(adapter("tiny", url, KEY, timeout_s)) as model:
        pieces = model.stream(messages, max_tokens=max_tokens, temperature=0.5, schema=schema)
        return "".join([piece async for piece in pieces])


def error(status, message, **more):
    return Raw(status, {"error": {"code": status, "message": message, **more}})


async def test_an_openai_compatible_server_gets_the_messages_key_and_schema():
    with model_service(in_turn('{"word": "hi"}')) as service:
        assert await reply_of(OpenAiCompatibleModel, f"{service.url}/v1", schema=SCHEMA) == '{"word": "hi"}'
    [(path, headers, body)] = service.requests
    assert (path, headers["Authorization"], body["model"]) == ("/v1/chat/completions", f"Bearer {KEY}", "tiny")
    assert body["messages"] == [{"role": "system", "content": "Be kind."}, {"role": "user", "content": "Hello"}]
    assert body["response_format"]["json_schema"]["schema"] == SCHEMA


async def test_gemini_gets_the_messages_key_and_schema_and_no_search():
    with model_service(in_turn('{"word": "hi"}')) as service:
        assert await reply_of(GeminiModel, service.url, schema=SCHEMA) == '{"word": "hi"}'
    [(path, headers, body)] = service.requests
    assert (path, headers["x-goog-api-key"]) == ("/v1beta/models/tiny:streamGenerateContent?alt=sse", KEY)
    assert body["systemInstruction"]["parts"] == [{"text": "Be kind."}]
    assert body["contents"] == [{"role": "user", "parts": [{"text": "Hello"}]}]
    assert body["generationConfig"]["responseJsonSchema"] == SCHEMA
    assert "tools" not in body


@pytest.mark.parametrize(
    ("start", "said", "rest"),
    [
        ("One day, Juno", "One day, Juno found a shell.", " found a shell."),
        ("One day, Juno", "\n**one  day, Juno** found a shell.", " found a shell."),
        ("One day, Juno ", "One day, Juno found a shell.", "found a shell."),
        ("One day, Juno", "found a shell.", " found a shell."),
        ("One day, Juno", "'s shell broke.", "'s shell broke."),
        ("Juno's mum said, \"", 'Juno’s mum said, “Come home."', 'Come home."'),
        ('Juno said, "', 'Come home."', 'Come home."'),
    ],
)
async def test_a_reply_is_continued_whether_or_not_its_start_is_said_again(start, said, rest):
    with model_service(in_turn(said)) as service:
        assert await reply_of(OpenAiCompatibleModel, service.url, [*HELLO, Message("assistant", start)]) == rest
    last = service.requests[0][2]["messages"][-1]
    assert last["role"] == "user"
    assert last["content"].startswith("Hello")
    assert last["content"].endswith(start)


@both
async def test_a_passing_fault_is_retried_and_a_lasting_one_only_so_often(adapter):
    with model_service(in_turn(error(503, "busy"), "Hi", error(500, "it broke"))) as service:
        assert await reply_of(adapter, service.url) == "Hi"
        with pytest.raises(ModelError, match=r"error 500 \(it broke\)"):
            await reply_of(adapter, service.url)
    assert len(service.requests) == 2 + 3


@both
@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (error(401, f"Incorrect API key provided: {KEY}"), r"did not accept the key: check \w+_API_KEY\.$"),
        (error(404, "not found"), "no model called tiny"),
        (Raw(200, b"<html>Sign in to the network</html>"), "not a reply"),
        (Raw(200, b"data: {not json\n\n"), "not a reply"),
    ],
)
async def test_a_refusal_is_explained_and_not_retried(adapter, answer, told):
    with model_service(in_turn(answer)) as service, pytest.raises(ModelError, match=told):
        await reply_of(adapter, service.url)
    assert len(service.requests) == 1


@both
async def test_a_service_that_never_answers_meets_a_deadline(adapter):
    with model_service(in_turn(STALL)) as service, pytest.raises(ModelError, match=r"within 0\.2 seconds"):
        await reply_of(adapter, service.url, timeout_s=0.2)


@both
async def test_a_service_that_failed_is_used_again_when_it_is_back(adapter):
    with model_service(in_turn(*[error(503, "down")] * 3, "Back.")) as service:
        async with aclosing(adapter("tiny", service.url, KEY)) as model:
            with pytest.raises(ModelError, match="error 503"):
                await anext(model.stream(HELLO, max_tokens=9, temperature=0))
            assert [piece async for piece in model.stream(HELLO, max_tokens=9, temperature=0)] == ["Back."]


@both
async def test_a_server_that_is_off_is_named(adapter):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        with pytest.raises(ModelError, match=r"127\.0\.0\.1 is not answering"):
            await reply_of(adapter, f"http://127.0.0.1:{unanswered.getsockname()[1]}")


@pytest.mark.parametrize(
    ("adapter", "event"),
    [
        (GeminiModel, {"promptFeedback": {"blockReason": "SAFETY"}}),
        (GeminiModel, {"candidates": [{"finishReason": "SAFETY"}]}),
        (OpenAiCompatibleModel, {"choices": [{"delta": {}, "finish_reason": "content_filter"}]}),
    ],
)
async def test_a_blocked_reply_is_an_error_and_not_an_empty_one(adapter, event):
    with model_service(in_turn(Raw(200, [event]))) as service, pytest.raises(ModelError, match="filter"):
        await reply_of(adapter, service.url)


async def test_a_reply_that_runs_on_is_cut():
    with model_service(in_turn("la " * 200)) as service:
        assert 0 < len(await reply_of(OpenAiCompatibleModel, service.url, max_tokens=5)) <= 30


async def test_fields_that_a_reasoning_model_refuses_are_left_out():
    def answer(body):
        refused = next((name for name in ("max_tokens", "temperature") if name in body), None)
        return error(400, "Unsupported", param=refused) if refused else "Hi"

    with model_service(answer) as service:
        assert await reply_of(OpenAiCompatibleModel, service.url) == "Hi"
    assert "max_completion_tokens" in service.requests[-1][2]
