"""One story's use of the safety gate, and what is still allowed when the gate cannot judge."""

from collections.abc import Collection, Sequence

from goodfellow.core.errors import ModelError
from goodfellow.tales.family.transcript import Transcript
from goodfellow.tales.live.stage import Stage
from goodfellow.tales.live.supply import Supply
from goodfellow.tales.live.tasks import deadline
from goodfellow.tales.safety.gate import Gate, Role, Verdict
from goodfellow.tales.text.sentences import split_sentences


class GateDownError(ModelError):
    """The gate cannot judge a sentence, and no person wrote it."""


class Gatekeeper:
    def __init__(
        self,
        gate: Supply[Gate],
        rules: Gate,
        library: Collection[str],
        banned_topics: Sequence[str],
        stage: Stage,
        transcript: Transcript,
    ) -> None:
        """`rules` needs no model, and `library` holds every sentence of the written stories."""
        self._supply = gate
        self._rules = rules
        self._library = library
        self._banned_topics = banned_topics
        self._stage = stage
        self._gate: Gate | None = None
        self._has_hung = False
        self._transcript = transcript
        self.last_passed = ""
        """The last of the child's words that were judged, and found safe."""

    async def works(self) -> bool:
        return await self._judge("puck", "Hello!", before="") is not None

    async def on_child(self, text: str, *, before: str) -> Verdict | None:
        """None if the words could not be judged, and so must go nowhere."""
        if verdict := await self._judge("child", text, before=before):
            self.last_passed = text if verdict.safe else self.last_passed
            return verdict
        # The rules alone clear nothing, but they may still notice a child who needs help.
        by_rules = await self._rules.judge("child", text, before=before)
        return None if by_rules.safe else by_rules

    async def allows(self, sentence: str, *, before: str = "", sounding_out: bool = False) -> bool:
        """Whether Puck may say or show it. A stop goes in the transcript, unless it was only being sounded out.

        Raises GateDownError.
        """
        if verdict := await self._judge("puck", sentence, before=before):
            if not (verdict.safe or sounding_out):
                self._transcript.stopped("puck", sentence, verdict)
            return verdict.safe
        if sentence in self._library:
            return True
        raise GateDownError("The safety gate is not working, so Puck tells only stories from the library.")

    async def cleared(self, text: str, *, before: str = "", sounding_out: bool = False) -> list[str]:
        """The sentences that Puck may say. Raises GateDownError."""
        allowed = []
        for sentence in split_sentences(text):
            if await self.allows(sentence, before=before, sounding_out=sounding_out):
                allowed.append(sentence)
            before = sentence
        return allowed

    async def clears(self, text: str, *, before: str = "", sounding_out: bool = False) -> bool:
        """Whether Puck may say every sentence. Raises GateDownError."""
        return await self.cleared(text, before=before, sounding_out=sounding_out) == split_sentences(text)

    async def _judge(self, role: Role, text: str, *, before: str) -> Verdict | None:
        # Waiting out the deadline for every sentence would stop the story altogether.
        if self._has_hung:
            return None
        too_slow = ModelError("The safety gate took too long: is this computer busy?")
        try:
            async with deadline(self._stage.timeouts.model_s, too_slow):
                self._gate = self._gate or await (await self._supply()).banning(self._banned_topics)
                return await self._gate.judge(role, text, before=before)
        except ModelError as error:
            self._has_hung |= error is too_slow
            await self._stage.report(error)
            return None
