"""One page's socket, in typed messages and within limits."""

import asyncio
import time
from collections import deque
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError

from goodfellow.core.errors import InputError
from goodfellow.core.token_bucket import TokenBucket
from goodfellow.tales.live.events import Event, PageGoneError, TroubleMet
from goodfellow.tales.routes.mirror.messages import ClientMessage, DevicesChanged, MirrorOpened
from goodfellow.tales.routes.sockets import receive_message, size_in_bytes
from goodfellow.voice.ports import HEARING_RATE_HZ

MAX_MESSAGE_BYTES = 64 * 1024
# A page sends 25 blocks of sound and up to 30 poses a second. After a stall, what it has held back comes all at once.
MESSAGES_A_SECOND, MESSAGES_IN_A_BURST = 200, 12_000
SOUND_S_A_SECOND, SOUND_S_IN_A_BURST = 2, 200
_SEND_TIMEOUT_S = 30

_CLIENT_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)


def parse_message(sent: str | bytes) -> ClientMessage | bytes:
    """Raises InputError."""
    if size_in_bytes(sent) > MAX_MESSAGE_BYTES:
        raise InputError(f"The page sent a message of more than {MAX_MESSAGE_BYTES} bytes.")
    if isinstance(sent, bytes):
        if len(sent) % 2:
            raise InputError("The page sent audio that is not whole 16-bit samples.")
        return sent
    try:
        return _CLIENT_MESSAGE.validate_json(sent)
    except ValidationError:
        raise InputError("The page sent a message that Puck does not understand: reload the page.") from None


class PageConnection:
    """Raises PageGoneError once the page has gone, and InputError for a message that breaks the rules."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._held: deque[ClientMessage] = deque()
        self._announced_at_s = time.monotonic()
        self._messages = TokenBucket(MESSAGES_IN_A_BURST, MESSAGES_A_SECOND)
        self._sound_s = TokenBucket(SOUND_S_IN_A_BURST, SOUND_S_A_SECOND)
        self._sample_rate_hz = HEARING_RATE_HZ

    def quiet_s(self) -> float:
        """Since the page was last told anything."""
        return time.monotonic() - self._announced_at_s

    async def hold(self) -> None:
        """While a story waits its turn, keep only what it will need to begin. Ends only by raising."""
        while True:
            if isinstance(message := await self._next(), MirrorOpened | DevicesChanged):
                self._held = deque([*(held for held in self._held if held.type != message.type), message])

    async def receive(self) -> ClientMessage | bytes:
        return self._held.popleft() if self._held else await self._next()

    async def _next(self) -> ClientMessage | bytes:
        # A burst is all there already, and would otherwise hold up every other story until it had been taken in.
        await asyncio.sleep(0)
        sent = await receive_message(self._socket)
        if not self._messages.spend():
            raise InputError(f"The page sent more than {MESSAGES_A_SECOND} messages a second: reload the page.")
        message = parse_message(sent)
        if isinstance(message, MirrorOpened):
            self._sample_rate_hz = message.sample_rate_hz
        elif isinstance(message, bytes) and not self._sound_s.spend(len(message) / 2 / self._sample_rate_hz):
            raise InputError("The page sent sound much faster than a microphone makes it: reload the page.")
        return message

    async def announce(self, event: Event) -> None:
        self._announced_at_s = time.monotonic()
        try:
            async with asyncio.timeout(_SEND_TIMEOUT_S):
                await self._socket.send_text(event.model_dump_json())
        # Starlette and uvicorn raise RuntimeError for a send that follows a close.
        except (TimeoutError, WebSocketDisconnect, RuntimeError) as error:
            raise PageGoneError from error

    async def close(self, code: int, trouble: str | None = None) -> None:
        with suppress(PageGoneError, WebSocketDisconnect, RuntimeError):
            if trouble:
                await self.announce(TroubleMet(message=trouble))
            await self._socket.close(code)
