"""The Guardian of Balance: findings in, a pass or a fail out. Code checks first, and a model can only add a fail."""

import logging
from collections.abc import Awaitable, Callable
from typing import Literal

from google.adk.models.base_llm import BaseLlm
from pydantic import BaseModel

from goodfellow.core.errors import GoodfellowError
from goodfellow.tales.moves.catalogue import MOVES, allowed_moves
from goodfellow.tales.safety.gate import Gate
from goodfellow.tales.story.agents.messages import GuardianRequest, Ruling
from goodfellow.tales.story.agents.model_question import ModelQuestion
from goodfellow.tales.story.agents.typed_agent import TypedAgent, read_answer
from goodfellow.tales.story.checks import challenges_needed, is_safe

_PASS = Ruling(status="pass", feedback="There is plenty of moving, and it is all fine for indoors.")
_DOUBT = Ruling(status="fail", feedback="I could not make sure of this plan, so I cannot pass it.")
_MAX_FEEDBACK_CHARS = 300

logger = logging.getLogger(__name__)


class _Verdict(BaseModel):
    status: Literal["pass", "fail"]
    feedback: str


def guardian_agent(model: BaseLlm | None, gate: Callable[[], Awaitable[Gate]]) -> TypedAgent:
    """With no model to judge them, play ideas pass only in the catalogue's own words, which are known to be safe."""
    return TypedAgent(
        name="guardian",
        description="The Guardian of Balance passes or fails findings: they must get a child moving, and safely.",
        takes=GuardianRequest,
        work=_Guardian(model, gate).rule,
    )


class _Guardian:
    def __init__(self, model: BaseLlm | None, gate: Callable[[], Awaitable[Gate]]) -> None:
        self._gate = gate
        self._question = ModelQuestion("verdict", model, _Verdict) if model else None

    async def rule(self, request: GuardianRequest) -> Ruling:
        try:
            if failed := _check_moves(request) or await self._check_words(request):
                return failed
            return await _ask_model(self._question, request) if self._question else _check_against_catalogue(request)
        except GoodfellowError as error:
            logger.warning("The Guardian could not judge. %s", error)
            return _DOUBT

    async def _check_words(self, request: GuardianRequest) -> Ruling | None:
        wish, findings = request.wish, request.findings
        gate = await (await self._gate()).banning(wish.banned_topics)
        if not (await gate.judge("child", wish.topic)).safe:
            return Ruling(status="fail", feedback="This topic is not one for a story.")
        unfit = [fact.text for fact in findings.facts if not await is_safe(f"{fact.question or ''} {fact.text}", gate)]
        unfit += [play.idea for play in findings.play_ideas if not await is_safe(play.idea, gate)]
        if unfit:
            return Ruling(
                status="fail", feedback="Some of this does not suit our story. Find more.", unfit=tuple(unfit)
            )
        return None


async def _ask_model(question: ModelQuestion, request: GuardianRequest) -> Ruling:
    ideas = tuple(play.idea for play in request.findings.play_ideas)
    facts = tuple(fact.text for fact in request.findings.facts)
    reply = await question.ask(topic=request.wish.topic, facts=" ".join(facts), ideas=" ".join(ideas))
    if not (verdict := read_answer(_Verdict, reply)):
        return _DOUBT
    feedback = verdict.feedback.strip()[:_MAX_FEEDBACK_CHARS] or _DOUBT.feedback
    return _PASS if verdict.status == "pass" else Ruling(status="fail", feedback=feedback, unfit=facts + ideas)


def _check_against_catalogue(request: GuardianRequest) -> Ruling:
    if unknown := tuple(play.idea for play in request.findings.play_ideas if play.idea != MOVES[play.move].ask):
        return Ruling(status="fail", feedback="I am not sure about these moves. Find others.", unfit=unknown)
    return _PASS


def _check_moves(request: GuardianRequest) -> Ruling | None:
    wish, ideas = request.wish, request.findings.play_ideas
    allowed = allowed_moves(wish.focus, wish.ways, bedtime=wish.bedtime)
    if unfit := tuple(play.idea for play in ideas if play.move not in allowed):
        return Ruling(status="fail", feedback="Some of these moves do not suit our player. Find others.", unfit=unfit)
    if len({play.move for play in ideas}) < challenges_needed(wish):
        return Ruling(status="fail", feedback="There is too little moving. Find more different moves.")
    return None
