"""Sentences into sound, some of them ahead of time."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from goodfellow.core.errors import ModelError
from goodfellow.tales.live.events import Sound
from goodfellow.tales.live.nickname import NAMELESS, Nicknaming
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.supply import Supply
from goodfellow.tales.live.tasks import deadline, is_set_within
from goodfellow.voice.ports import Speaker

_MAX_KEPT = 32
_MAX_TO_REHEARSE = 16
_QUIET_S = 1


class Voice:
    def __init__(self, speaker: Supply[Speaker], stage: Stage, *, pace: float, naming: Nicknaming = NAMELESS) -> None:
        self._speaker = speaker
        self._stage = stage
        self._pace = pace
        self._naming = naming
        self._kept: dict[str, Sound] = {}
        self._to_rehearse: deque[str] = deque(maxlen=_MAX_TO_REHEARSE)
        self._rehearsal: asyncio.Task[None] | None = None
        self._voicing = asyncio.Lock()
        self._idle = False
        self._awaited = 0
        self._lull = asyncio.Event()

    async def sound_of(self, sentence: str) -> Sound | None:
        """None if the voice is still downloading, or has failed."""
        self._idle = False
        try:
            return await self._voiced(sentence)
        except ModelError as error:
            await self._stage.report(error)
            return None

    async def prepare(self, sentence: str) -> None:
        """Voice it now. A failure is left for `sound_of` to meet."""
        with suppress(ModelError):
            await self._voiced(sentence)

    @contextmanager
    def awaiting_words(self) -> Iterator[None]:
        """There is no lull while someone is writing what is to be said next."""
        self._awaited += 1
        try:
            yield
        finally:
            self._awaited -= 1

    def rehearse(self, *sentences: str) -> None:
        """Voice these when next idle, before any that were asked for earlier."""
        self._to_rehearse.extend(reversed(sentences))
        if self._idle:
            self.idle()

    def idle(self) -> None:
        """The page has enough to play for now, until the next `sound_of`."""
        self._idle = True
        if not self._rehearsal or self._rehearsal.done():
            self._rehearsal = self._stage.tasks.begin(self._rehearse())

    async def next_lull(self) -> None:
        """Wait until the voice next runs out of work, or has had none for a while."""
        while True:
            self._lull.clear()
            ran_out = await is_set_within(self._lull, _QUIET_S)
            if (ran_out or self._idle) and not self._awaited:
                return

    async def _rehearse(self) -> None:
        try:
            while self._idle and self._to_rehearse:
                await self._voiced(self._to_rehearse.pop())
        finally:
            self._lull.set()

    async def _voiced(self, sentence: str) -> Sound:
        if sentence not in self._kept:
            # A sentence that is being rehearsed is waited for, not voiced twice.
            async with self._voicing:
                self._kept[sentence] = self._kept.get(sentence) or await self._synthesised(sentence)
        sound = self._kept.pop(sentence)
        self._kept[sentence] = sound
        if len(self._kept) > _MAX_KEPT:
            del self._kept[next(iter(self._kept))]
        return sound

    async def _synthesised(self, sentence: str) -> Sound:
        too_slow = ModelError("Puck's voice took too long: is this computer busy?")
        async with deadline(self._stage.timeouts.model_s, too_slow):
            audio = await (await self._speaker()).speak(self._naming.spoken(sentence), pace=self._pace)
        return Sound.of(audio)
