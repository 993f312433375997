"""Written lines in Gemini's voice. They have a session of their own, since many are rehearsed and never played."""

import asyncio

from rapidfuzz import fuzz

from goodfellow.core.errors import ModelError
from goodfellow.tales.live.gemini.port import LiveSession
from goodfellow.tales.live.gemini.prompts import quoted
from goodfellow.tales.live.talk.answers import words_of
from goodfellow.tales.live.talk.gatekeeper import Gatekeeper
from goodfellow.voice.ports import Audio

_TRIES = 2
_MAX_MISREAD_IN_A_ROW = 3
# A name may be spelt another way in the transcript.
_ALIKE = 85


class ReadAloud:
    def __init__(self, session: LiveSession, gate: Gatekeeper) -> None:
        self._session = session
        self._gate = gate
        self._reading = asyncio.Lock()
        self._misread = 0

    async def read(self, sentence: str) -> Audio | None:
        """None if the model would not say just that. Raises ModelError."""
        async with self._reading:
            for _ in range(_TRIES):
                turn = await self._session.ask(quoted(sentence))
                if (audio := await turn.sound()) and await self._is_faithful(turn.words.strip(), sentence):
                    self._misread = 0
                    return audio
            self._misread += 1
            if self._misread >= _MAX_MISREAD_IN_A_ROW:
                raise ModelError("it would not read Puck's lines as they are written.")
            return None

    async def _is_faithful(self, said: str, sentence: str) -> bool:
        likeness = fuzz.ratio(" ".join(words_of(said)), " ".join(words_of(sentence)))
        return likeness == 100 or (likeness >= _ALIKE and await self._gate.allows(said))
