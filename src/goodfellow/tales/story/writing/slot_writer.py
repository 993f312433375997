"""Filling a plot's slots with a small model's words. Code begins each sentence, and the model ends it."""

import asyncio
import logging
import re
from collections.abc import Sequence
from contextlib import aclosing

from goodfellow.llm.port import LanguageModel, Message
from goodfellow.tales.safety.gate import Gate
from goodfellow.tales.story.writing.casting import Slots
from goodfellow.tales.story.writing.prose_checks import ProseChecker
from goodfellow.tales.story.writing.stock import Step, stock
from goodfellow.tales.story.writing.template import TemplateFiller

logger = logging.getLogger(__name__)

_TRIES = 3
_TEMPERATURE = 0.65
_MAX_TOKENS = 32
# A second try is made only while each step still to come has this long for its first.
_STEP_S = 5
_SENTENCE_END = re.compile(r"(?<=[.!?])|\n")
_ENDS = {
    None: _SENTENCE_END,
    "thing": re.compile(
        r"[.!:\n]| (?:that|which|in|on|with|from|for|to|around|under|wherever|called|named|and|s?he)\b"
    ),
    "action": re.compile(r"[.!,\n]| (?:and|so|but|just|when|where|that|who)\b"),
}
_MOST_WORDS = {"thing": 3, "action": 10}
_HERO_END = re.compile(r" (?:named|called|who|with|in)\b|[.,\n]")
_HERO = re.compile(r"(?!.*\b(?:creature|hero|one|bit|thing|character|person|guy|fellow)\b)[a-z-]+(?: [a-z-]+)?")


class SlotWriter:
    """Each sentence joins the notes that the next is written from. Only a model that fails raises, with ModelError."""

    def __init__(
        self, model: LanguageModel, gate: Gate, templates: TemplateFiller, topic: str, deadline: float
    ) -> None:
        self._model = model
        self._gate = gate
        self._templates = templates
        self._topic = topic
        self._deadline = deadline
        self._prompts = stock().prompts
        self._notes = ""

    async def find_hero(self) -> str | None:
        """What kind of hero suits the topic."""
        kind = await self._continue(self._templates.fill(self._prompts.find_hero, {"topic": self._topic}), _HERO_END)
        if kind and _HERO.fullmatch(kind) and (await self._gate.judge("puck", f"The hero is a little {kind}.")).safe:
            return kind
        return None

    async def fill(self, steps: Sequence[Step], slots: Slots) -> Slots:
        """The slots, with one more for each step: the model's words where they are fit, and written ones elsewhere."""
        slots = dict(slots)
        checker = ProseChecker(self._topic, slots["hero"], slots["he"], self._templates.age)
        self._notes = self._templates.fill(
            self._prompts.hero_with_passion if "passion" in slots else self._prompts.hero, slots
        )
        for done, step in enumerate(steps, start=1):
            words = await self._write_slot(
                step, slots | {"topic": self._topic}, checker, spare_s=_STEP_S * (len(steps) - done)
            )
            slots[step.name] = words or slots.get(step.name) or self._templates.fill(step.otherwise, slots)
        return slots

    async def _write_slot(self, step: Step, slots: Slots, checker: ProseChecker, spare_s: float) -> str | None:
        start = self._templates.fill(step.start, slots)
        lead = " ".join(filter(None, (self._notes, self._templates.fill(step.note, slots), start)))
        for tried in range(_TRIES):
            if (words := await self._continue(lead, _ENDS[step.phrase], spare_s if tried else 0)) is not None:
                words = words.replace(",", "") if step.phrase else words
                sentence = f"{start} {words}{'.' if step.phrase else ''}"
                if step.phrase:
                    flaw = checker.phrase_flaw(words, _MOST_WORDS[step.phrase], step.shun)
                else:
                    flaw = checker.sentence_flaw(words, lead, step.shun)
                if not (flaw := flaw or (await self._gate.judge("puck", sentence)).reason):
                    self._notes = lead.removesuffix(start) + sentence
                    return words if step.phrase else sentence
                logger.debug("A try at the step %s was turned down: %s.", step.name, flaw)
        return None

    async def _continue(self, text: str, end: re.Pattern[str], spare_s: float = 0) -> str | None:
        """The words that come next, up to the end; None if they do not reach it, or would not leave `spare_s`."""
        request = self._templates.fill(self._prompts.request, {"topic": self._topic})
        messages = [Message("system", self._prompts.system), Message("user", request), Message("assistant", text)]
        # A model that is cut off reads on for a while, and so takes the cores from whatever comes next.
        if asyncio.get_running_loop().time() + _STEP_S + spare_s > self._deadline:
            return None
        written = ""
        try:
            async with (
                asyncio.timeout_at(self._deadline),
                aclosing(self._model.stream(messages, max_tokens=_MAX_TOKENS, temperature=_TEMPERATURE)) as pieces,
            ):
                async for piece in pieces:
                    written += piece
                    # A word is known to be whole only once something follows it.
                    if (found := end.search(written)) and (found.end() < len(written) or not written[-1].isalpha()):
                        return written[: found.start()].strip()
        except TimeoutError:
            logger.debug("The model ran out of time.")
        return None
