"""Writing with a large model, which is given a plot's outline and asked for the whole story at once."""

import asyncio
import logging
from contextlib import aclosing, suppress
from dataclasses import dataclass
from random import Random

from pydantic import ValidationError

from goodfellow.core.errors import ModelError
from goodfellow.llm.port import LanguageModel, Message
from goodfellow.tales.moves.catalogue import MOVES
from goodfellow.tales.safety.gate import Gate
from goodfellow.tales.story.blueprint import Beat, Blueprint
from goodfellow.tales.story.checks import objections
from goodfellow.tales.story.findings import Findings
from goodfellow.tales.story.wish import Wish
from goodfellow.tales.story.writing.casting import choose_plot
from goodfellow.tales.story.writing.port import Writer
from goodfellow.tales.story.writing.premise import premise_of
from goodfellow.tales.story.writing.prose_checks import repeats_itself, tells_child_to_move
from goodfellow.tales.story.writing.stock import stock
from goodfellow.tales.story.writing.template import TemplateFiller

logger = logging.getLogger(__name__)

_DRAFTS = 2
_MAX_TOKENS = 2500
_TEMPERATURE = 0.8
_SHARE_OF_BUDGET = 0.75


@dataclass(frozen=True)
class WholeStoryWriter:
    model: LanguageModel
    gate: Gate
    chance: Random
    fallback: Writer
    """Takes over when the model cannot give a whole story, and raises the error if the model is down."""

    async def write(self, wish: Wish, findings: Findings, *, budget_s: float) -> Blueprint:
        clock = asyncio.get_running_loop().time
        deadline = clock() + budget_s
        with suppress(TimeoutError, ModelError):
            async with asyncio.timeout(budget_s * _SHARE_OF_BUDGET):
                if blueprint := await self._draft_and_mend(wish, findings):
                    return blueprint
        logger.warning("The Storysmith's model gave no whole story that would do, so one is written in steps.")
        return await self.fallback.write(wish, findings, budget_s=deadline - clock())

    async def _draft_and_mend(self, wish: Wish, findings: Findings) -> Blueprint | None:
        prompts, templates = stock().prompts.whole, TemplateFiller(self.chance.choice, wish.age)
        gate = await self.gate.banning(wish.banned_topics)
        messages = [Message("system", prompts["system"]), Message("user", self._request(wish, findings, templates))]
        for _ in range(_DRAFTS):
            draft = await self._reply(messages)
            try:
                # Some models put a code fence around their JSON.
                blueprint = Blueprint.model_validate_json(draft[draft.find("{") : draft.rfind("}") + 1])
            except ValidationError as error:
                faults = [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in error.errors()[:5]]
            else:
                faults = _faults_of_craft(blueprint, wish, findings)
                blueprint = blueprint.model_copy(update={"beats": tuple(map(_with_request, blueprint.beats))})
                if not (faults := faults or await objections(blueprint, wish, gate)):
                    return blueprint
            mend = templates.fill(prompts["mend"], {"faults": " ".join(faults)})
            messages += [Message("assistant", draft), Message("user", mend)]
        return None

    def _request(self, wish: Wish, findings: Findings, templates: TemplateFiller) -> str:
        prompts, fact = stock().prompts.whole, findings.facts[0]
        slots = {
            "topic": wish.topic,
            "age": str(wish.age),
            "outline": choose_plot(premise_of(wish.topic), wish, templates, can_answer=bool(fact.question)).outline,
            "fact": fact.text,
            "moves": " ".join(f"{idea.move}: {MOVES[idea.move].ask}" for idea in findings.play_ideas),
            "banned": ", ".join(wish.banned_topics) or "none",
            **(wish.so_far.model_dump() if wish.so_far else {}),
        }
        return templates.fill(prompts["chapter" if wish.so_far else "story"], slots)

    async def _reply(self, messages: list[Message]) -> str:
        schema = Blueprint.model_json_schema(mode="serialization")
        pieces = self.model.stream(messages, max_tokens=_MAX_TOKENS, temperature=_TEMPERATURE, schema=schema)
        async with aclosing(pieces):
            return "".join([piece async for piece in pieces])


def _with_request(beat: Beat) -> Beat:
    """The move is asked for in the catalogue's words, so a model cannot slip in a headstand."""
    if not beat.move:
        return beat
    return beat.model_copy(update={"text": f"{beat.text} {MOVES[beat.move].ask} Then say “{beat.magic_word}”!"})


def _faults_of_craft(blueprint: Blueprint, wish: Wish, findings: Findings) -> list[str]:
    faults = {
        # A fact of the model's own might not be true.
        "Its fact is not the one given, word for word.": blueprint.fact
        != (None if wish.so_far else findings.facts[0].text),
        "It tells the child to move.": any(map(tells_child_to_move, _spoken(blueprint))),
        "It repeats itself.": repeats_itself(" ".join(beat.text for beat in blueprint.beats)),
    }
    return [fault for fault, found in faults.items() if found]


def _spoken(blueprint: Blueprint) -> list[str]:
    return [text for beat in blueprint.beats for text in (beat.text, *(option.outcome for option in beat.options))]
