import asyncio
from contextlib import aclosing, asynccontextmanager

import pytest

from goodfellow.core.errors import ModelError
from goodfellow.llm.port import Message
from goodfellow.llm.relayed import RelayedModel
from goodfellow.server.agents.model_relay import model_relay
from goodfellow.server.runtime.background import in_background
from goodfellow.server.runtime.ports import address_of, take_port

MESSAGES = [Message("user", "Tell"), Message("assistant", "Once")]


class Recording:
    def __init__(self):
        self.calls = []
        self.stopped = asyncio.Event()

    async def stream(self, messages, *, max_tokens, temperature, schema=None):
        self.calls.append((messages, max_tokens, temperature, schema))
        try:
            yield " upon\n\u2028"
            if not schema:
                await asyncio.Event().wait()
            raise ModelError("Out of memory.")
        finally:
            self.stopped.set()

    async def warm(self, messages):
        self.calls.append(messages)


@asynccontextmanager
async def relayed(model, key="right"):
    with take_port("127.0.0.1", 0) as listener:
        async with (
            in_background(model_relay(model, "right"), listener, lifespan=False),
            aclosing(RelayedModel(address_of(listener), key)) as borrowed,
        ):
            yield borrowed


async def test_requests_pieces_and_errors_cross_unchanged():
    async with relayed(model := Recording()) as borrowed:
        await borrowed.warm(MESSAGES)
        pieces = borrowed.stream(MESSAGES, max_tokens=9, temperature=0.5, schema={"type": "string"})
        assert await anext(pieces) == " upon\n\u2028"
        with pytest.raises(ModelError, match="Out of memory"):
            await anext(pieces)
    assert model.calls == [MESSAGES, (MESSAGES, 9, 0.5, {"type": "string"})]


async def test_closing_a_reply_stops_the_model():
    async with relayed(model := Recording()) as borrowed:
        async with aclosing(borrowed.stream(MESSAGES, max_tokens=9, temperature=0)) as pieces:
            await anext(pieces)
        await model.stopped.wait()


async def test_it_answers_only_to_its_key():
    async with relayed(model := Recording(), key="wrong") as borrowed:
        with pytest.raises(ModelError):
            await borrowed.warm(MESSAGES)
    assert model.calls == []
