"""What a story's socket and the proxy's share."""

import asyncio
from collections.abc import Awaitable

from fastapi import WebSocket

from goodfellow.tales.live.events import PageGoneError


async def receive_message(socket: WebSocket) -> str | bytes:
    """Raises PageGoneError once the client has gone."""
    packet = await socket.receive()
    if packet["type"] == "websocket.disconnect":
        raise PageGoneError
    message: str | bytes = packet["bytes"] if packet.get("text") is None else packet["text"]
    return message


def size_in_bytes(message: str | bytes) -> int:
    return len(message.encode() if isinstance(message, str) else message)


async def until_one_ends(*works: Awaitable[None]) -> None:
    tasks = [asyncio.ensure_future(work) for work in works]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
