"""Something for Puck to say, which remembers how much of it was really played."""

import asyncio
from collections.abc import AsyncGenerator, Iterable


class Lines:
    """Sentences that are cleared for speaking. If they are not `whole`, more are being written."""

    def __init__(self, sentences: Iterable[str] = (), *, whole: bool = True) -> None:
        self._sentences = list(sentences)
        self._whole = whole
        self._changed = asyncio.Event()
        self._played = 0
        self._dry = asyncio.Event()

    @property
    def played(self) -> list[str]:
        """A sentence that was cut off does not count."""
        return self._sentences[: self._played]

    def add(self, sentence: str) -> None:
        self._sentences.append(sentence)
        self._dry.clear()
        self._changed.set()

    def end(self) -> None:
        self._whole = True
        self._changed.set()

    def note_played(self) -> None:
        self._played += 1
        if self._played == len(self._sentences):
            self._dry.set()

    async def run_dry(self, for_s: float) -> None:
        """Wait until all that there is has been played, and nothing more has come for this long."""
        while True:
            await self._dry.wait()
            count = len(self._sentences)
            await asyncio.sleep(for_s)
            if len(self._sentences) == count:
                return

    async def unplayed(self) -> AsyncGenerator[str, None]:
        at = self._played
        while at < len(self._sentences) or not self._whole:
            if at < len(self._sentences):
                yield self._sentences[at]
                at += 1
            else:
                self._changed.clear()
                await self._changed.wait()
