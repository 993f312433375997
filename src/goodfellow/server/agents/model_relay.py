"""Serves this process's language model to the agents' processes, so that it is loaded only once."""

import json
from collections.abc import AsyncGenerator
from contextlib import aclosing

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from goodfellow.core.errors import GoodfellowError
from goodfellow.core.telemetry import continuing
from goodfellow.llm.port import LanguageModel
from goodfellow.llm.relayed import RelayedRequest
from goodfellow.tales.routes.chat_stream import JsonLines
from goodfellow.tales.story.remote.callers import BearerOnly, SecretHolders


def model_relay(model: LanguageModel, key: str) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        relayed = RelayedRequest.model_validate_json(await request.body())
        with continuing(request.headers):
            await JsonLines(_lines(model, relayed))(scope, receive, send)

    return BearerOnly(answer, [SecretHolders(key)])


async def _lines(model: LanguageModel, request: RelayedRequest) -> AsyncGenerator[str, None]:
    try:
        if not request.max_tokens:
            await model.warm(request.messages)
            return
        reply = model.stream(
            request.messages,
            max_tokens=request.max_tokens,
            temperature=request.temperature,
            schema=request.reply_schema,
        )
        async with aclosing(reply) as pieces:
            async for piece in pieces:
                yield f"{json.dumps({'piece': piece})}\n"
    except GoodfellowError as error:
        yield f"{json.dumps({'error': str(error)})}\n"
