"""A short-lived cache from a secret's digest to its caller, so that not every request asks the store."""

import asyncio
import time
from collections import OrderedDict
from contextlib import suppress

from goodfellow.access.caller import Caller
from goodfellow.access.keyring import Keyring
from goodfellow.core.errors import StorageError

TRUSTED_FOR_S = 5

_MOST_KNOWN = 10_000


class CallerCache:
    def __init__(self, keyring: Keyring, trusted_for_s: float = TRUSTED_FOR_S) -> None:
        self._keyring = keyring
        self._trusted_for_s = trusted_for_s
        self._known: OrderedDict[str, tuple[Caller, float]] = OrderedDict()

    def has_met(self, digest: str) -> bool:
        return digest in self._known

    async def find(self, digest: str) -> Caller | None:
        now = time.monotonic()
        if (known := self._known.get(digest)) and now - known[1] < self._trusted_for_s:
            return known[0]
        caller = await asyncio.to_thread(self._keyring.caller_with, digest)
        self._known.pop(digest, None)
        if caller:
            self._known[digest] = (caller, now)
            if len(self._known) > _MOST_KNOWN:
                self._known.popitem(last=False)
        return caller

    def forget(self, key_id: str) -> None:
        for digest in [digest for digest, (caller, _) in self._known.items() if caller.key_id == key_id]:
            del self._known[digest]

    async def until_revoked(self, digest: str) -> None:
        while True:
            await asyncio.sleep(self._trusted_for_s)
            # A store that fails for a moment should not end every story.
            with suppress(StorageError):
                if not await self.find(digest):
                    return
