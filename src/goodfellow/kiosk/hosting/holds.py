"""This server's holds in one shop: it renews them, and carries letters to and from the servers that have others."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from uuid import uuid4

from goodfellow.core.errors import StorageError
from goodfellow.store.database import Store
from goodfellow.store.kiosk.letters import Letter

HOLD_S = 10.0
"""How long a server may be silent before it is taken for dead."""
POLL_S = 0.25
"""How often a server looks for what another has done."""
_REPLY_WITHIN_S = 20

_log = logging.getLogger(__name__)


class HeldElsewhereError(Exception):
    """Another server has the hold."""


class NoReplyError(StorageError):
    """The letter may or may not have been acted on."""


@dataclass
class Hold:
    """A lock in the store, by which one server alone may change a thread. It lapses unless it is renewed."""

    holder: str = field(default_factory=lambda: uuid4().hex)
    lost: asyncio.Event = field(default_factory=asyncio.Event)
    on_letter: Callable[[str], Awaitable[str]] | None = None
    """Gives the reply. Until there is one, letters are left in the store."""


class HoldKeeper:
    """Takes, renews and releases holds. A letter is a request to the server that has one, passed through the store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._holds: dict[str, Hold] = {}
        self._keeping: asyncio.Task[None] | None = None
        self._replying: set[asyncio.Task[None]] = set()

    async def take(self, name: str) -> Hold:
        """Raises HeldElsewhereError."""
        hold = Hold()
        if not await asyncio.to_thread(self._store.holds.take, name, hold.holder, for_s=HOLD_S):
            raise HeldElsewhereError
        self._holds[hold.holder] = hold
        if not self._keeping or self._keeping.done():
            self._keeping = asyncio.create_task(self._renew_and_collect())
        return hold

    async def release(self, hold: Hold) -> None:
        self._holds.pop(hold.holder, None)
        with suppress(StorageError):  # It lapses by itself.
            await asyncio.to_thread(self._store.holds.release, hold.holder)

    @asynccontextmanager
    async def holding(self, name: str) -> AsyncIterator[None]:
        """Waits for its turn, so this is for what is only ever held briefly, or by one."""
        hold = None
        while not hold:
            try:
                hold = await self.take(name)
            except HeldElsewhereError:
                await asyncio.sleep(POLL_S)
        try:
            yield
        finally:
            await self.release(hold)

    async def holder_of(self, name: str) -> str | None:
        return await asyncio.to_thread(self._store.holds.holder_of, name)

    async def send(self, name: str, holder: str, document: str, *, may_repeat: bool) -> str | None:
        """The reply, or None if the holder has let go or died, and it is safe to send again. Raises NoReplyError."""
        letters, clock = self._store.letters, asyncio.get_running_loop().time
        letter_id, deadline = await asyncio.to_thread(letters.post, holder, document), clock() + _REPLY_WITHIN_S
        try:
            while clock() < deadline:
                await asyncio.sleep(POLL_S / 2)
                if (reply := await asyncio.to_thread(letters.reply_to, letter_id)) is not None:
                    return reply
                is_gone = await self.holder_of(name) != holder
                if is_gone and (may_repeat or await asyncio.to_thread(letters.withdraw, letter_id)):
                    return None
            raise NoReplyError("The server that has this order did not answer: see how it stands before trying again.")
        finally:
            with suppress(StorageError):  # It is addressed to one holder, so it can never reach a later one.
                await asyncio.to_thread(letters.discard, letter_id)

    async def close(self) -> None:
        if self._keeping:
            self._keeping.cancel()
            await asyncio.wait([self._keeping])
        if self._replying:
            await asyncio.wait(self._replying)

    async def _renew_and_collect(self) -> None:
        loop, holds, letters = asyncio.get_running_loop(), self._store.holds, self._store.letters
        # In the shared threads' queue, behind many screenshots, a live server could be taken for dead.
        own_thread, renewed_at = ThreadPoolExecutor(1, "holds"), loop.time()
        try:
            while self._holds:
                await asyncio.sleep(POLL_S)
                holders = set(self._holds)
                readers = {holder: hold.on_letter for holder, hold in self._holds.items() if hold.on_letter}
                with suppress(StorageError):  # Whoever needs the store next tells of it.
                    if loop.time() - renewed_at > HOLD_S / 4:
                        kept = await loop.run_in_executor(own_thread, partial(holds.renew, holders, for_s=HOLD_S))
                        renewed_at = loop.time()
                        self._lose(holders - kept)
                with suppress(StorageError):
                    for letter in await loop.run_in_executor(own_thread, letters.collect, set(readers)):
                        replying = asyncio.create_task(self._reply(letter, readers[letter.holder]))
                        self._replying.add(replying)
                        replying.add_done_callback(self._replying.discard)
        finally:
            own_thread.shutdown(wait=False)

    def _lose(self, holders: set[str]) -> None:
        for holder in holders:
            if hold := self._holds.pop(holder, None):
                hold.lost.set()

    async def _reply(self, letter: Letter, read: Callable[[str], Awaitable[str]]) -> None:
        reply = await read(letter.document)
        try:
            await asyncio.to_thread(self._store.letters.reply, letter.id, reply)
        except StorageError as error:
            _log.warning("Another server could not be answered. %s", error)
