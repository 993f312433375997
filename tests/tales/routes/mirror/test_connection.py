import json

import pytest

from goodfellow.core.errors import InputError
from goodfellow.tales.routes.mirror import connection
from goodfellow.tales.routes.mirror.connection import PageConnection

POSE = json.dumps({"type": "poses_seen", "challenge_id": "x", "poses": [{"t": 0, "aspect": 1, "landmarks": {}}]})


class Socket:
    def __init__(self, messages):
        self._messages = iter(messages)

    async def receive(self):
        message = next(self._messages)
        return {"type": "websocket.receive", "text" if isinstance(message, str) else "bytes": message}


async def take_in(rate_hz, messages):
    page = PageConnection(Socket([json.dumps({"type": "mirror_opened", "sample_rate_hz": rate_hz}), *messages]))
    return [await page.receive() for _ in range(len(messages) + 1)][1:]


async def test_all_that_a_page_held_back_for_three_minutes_is_taken():
    held_back = ([bytes(2 * 48_000 // 25)] * 25 + [POSE] * 30) * 180

    assert len(await take_in(48_000, held_back)) == len(held_back)


async def test_a_flood_of_messages_is_refused(monkeypatch):
    monkeypatch.setattr(connection, "MESSAGES_IN_A_BURST", 10)

    with pytest.raises(InputError, match="more than 200 messages a second"):
        await take_in(16_000, [POSE] * 5000)


async def test_sound_is_counted_in_seconds_at_the_pages_own_rate():
    blocks = [bytes(connection.MAX_MESSAGE_BYTES)] * 500

    await take_in(96_000, blocks)
    with pytest.raises(InputError, match="faster than a microphone"):
        await take_in(8_000, blocks)
