"""The Orchestrator: an ADK workflow that takes a wish through the other three agents."""

import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass

from google.adk.agents.base_agent import BaseAgent
from google.adk.agents.context import Context
from google.adk.events.event import Event
from google.adk.workflow import BaseNode, FunctionNode, Workflow

from goodfellow.core.errors import GoodfellowError, ModelError
from goodfellow.tales.safety.gate import Gate
from goodfellow.tales.story.agents.messages import (
    GuardianRequest,
    OrchestratorRequest,
    Outcome,
    ReportProgress,
    Ruling,
    SeekerRequest,
    StorysmithRequest,
)
from goodfellow.tales.story.agents.typed_agent import ask, message_event, read_answer, read_request, replies
from goodfellow.tales.story.blueprint import Blueprint
from goodfellow.tales.story.checks import is_safe, objections
from goodfellow.tales.story.engine import AgentName, Progress
from goodfellow.tales.story.findings import Findings
from goodfellow.tales.story.wish import Wish

MAX_ROUNDS = 3

_Events = AsyncGenerator[Event, None]
_ON, _AGAIN, _STOP = "on", "again", "stop"


@dataclass(frozen=True)
class Team:
    """The three agents that the Orchestrator calls. Each may be in this process, or an A2A client of a server."""

    seeker: BaseAgent
    guardian: BaseAgent
    storysmith: BaseAgent


def orchestrator_agent(team: Team, gate: Callable[[], Awaitable[Gate]]) -> Workflow:
    steps = _Steps(team, gate)
    admit, seek, judge, escalate, write, check = map(
        _node, (steps.admit, steps.seek, steps.judge, _escalation_check, steps.write, steps.check)
    )
    deliver, give_up = FunctionNode(name="deliver", func=_deliver), FunctionNode(name="give_up", func=_give_up)
    return Workflow(
        name="orchestrator",
        description="The Orchestrator has the Seeker, the Guardian and the Storysmith make a story for a child's wish.",
        edges=[
            ("START", admit),
            (admit, {_ON: seek, _STOP: give_up}),
            (seek, {_ON: judge, _STOP: give_up}),
            (judge, {_ON: escalate, _STOP: give_up}),
            # The only edge that leads to the Storysmith.
            (escalate, {_ON: write, _AGAIN: seek, _STOP: give_up}),
            (write, {_ON: check, _STOP: give_up}),
            (check, {_ON: deliver, _STOP: give_up}),
        ],
    )


async def ask_orchestrator(orchestrator: BaseNode, request: OrchestratorRequest, report: ReportProgress) -> Outcome:
    last = ""
    async with aclosing(replies(orchestrator, request.model_dump_json())) as texts:
        async for last in texts:
            if progress := read_answer(Progress, last):
                await report(progress)
    if outcome := read_answer(Outcome, last):
        return outcome
    raise ModelError("The orchestrator agent's answer was not in the form agreed.")


class _Steps:
    """The session's state holds wish, due_at, findings, feedback (every ruling so far), blueprint and why_not."""

    def __init__(self, team: Team, gate: Callable[[], Awaitable[Gate]]) -> None:
        self._team = team
        self._gate = gate

    async def admit(self, ctx: Context) -> _Events:
        request = read_request(OrchestratorRequest, ctx.user_content)
        wish = request.wish
        ctx.state.update({"wish": wish.model_dump(), "due_at": time.monotonic() + request.budget_s, "feedback": []})
        gate = await self._gate_for(wish)
        earlier = f"{wish.so_far.hero}\n{wish.so_far.last_told}" if wish.so_far else ""
        if not (await gate.judge("child", wish.topic)).safe or not await is_safe(earlier, gate):
            raise ModelError("The gate stopped the wish.")
        yield _progress("orchestrator", "A new wish! Adventure Seeker, what can you find?")
        yield Event(route=_ON)

    async def seek(self, ctx: Context) -> _Events:
        began = time.monotonic()
        request = SeekerRequest(wish=ctx.state["wish"], feedback=ctx.state["feedback"])
        findings = await ask(self._team.seeker, request, Findings)
        ctx.state["findings"] = findings.model_dump()
        warning = None if request.feedback else findings.warning
        if warning and await is_safe(warning, await self._gate_for(request.wish)):
            yield _progress("seeker", warning)
        moves = ", ".join(play.move.replace("_", " ") for play in findings.play_ideas) or "none"
        yield _progress("seeker", f"I found something true to learn, and these moves: {moves}.", began)
        yield Event(route=_ON)

    async def judge(self, ctx: Context) -> _Events:
        began = time.monotonic()
        request = GuardianRequest(wish=ctx.state["wish"], findings=ctx.state["findings"])
        ruling = await ask(self._team.guardian, request, Ruling)
        ctx.state["feedback"] = [*ctx.state["feedback"], ruling.model_dump()]
        said = "Pass!" if ruling.status == "pass" else "Not yet."
        # A large model words its own feedback.
        if await is_safe(ruling.feedback, await self._gate_for(request.wish)):
            said = f"{said} {ruling.feedback[:500]}"
        yield _progress("guardian", said, began)
        yield Event(route=_ON)

    async def write(self, ctx: Context) -> _Events:
        yield _progress("orchestrator", "Storysmith, it is your turn to write.")
        began = time.monotonic()
        request = StorysmithRequest(
            wish=ctx.state["wish"], findings=ctx.state["findings"], budget_s=max(ctx.state["due_at"] - began, 0)
        )
        ctx.state["blueprint"] = (await ask(self._team.storysmith, request, Blueprint)).model_dump()
        yield _progress("storysmith", "I have written it!", began)
        yield Event(route=_ON)

    async def check(self, ctx: Context) -> _Events:
        began = time.monotonic()
        wish, blueprint = Wish.model_validate(ctx.state["wish"]), Blueprint.model_validate(ctx.state["blueprint"])
        if found := await objections(blueprint, wish, await self._gate_for(wish)):
            raise ModelError(f"The Storysmith's story was turned down. {' '.join(found)}")
        yield _progress("orchestrator", "I have read every line, and it is ready to tell.", began)
        yield Event(route=_ON)

    async def _gate_for(self, wish: Wish) -> Gate:
        return await (await self._gate()).banning(wish.banned_topics)


async def _escalation_check(ctx: Context) -> _Events:
    """A workflow's cycle does not end by itself, so the rounds are counted."""
    rulings = ctx.state["feedback"]
    if Ruling.model_validate(rulings[-1]).status == "pass":
        yield Event(route=_ON)
    elif len(rulings) < MAX_ROUNDS:
        yield _progress("orchestrator", "Adventure Seeker, please have another look.")
        yield Event(route=_AGAIN)
    else:
        raise ModelError(f"The Guardian failed the findings {MAX_ROUNDS} times.")


async def _deliver(ctx: Context) -> _Events:
    yield message_event(Outcome(blueprint=ctx.state["blueprint"]))


async def _give_up(ctx: Context) -> _Events:
    yield _progress("orchestrator", "This one did not work out. Let us try the library.")
    yield message_event(Outcome(blueprint=None, why_not=ctx.state["why_not"]))


def _node(step: Callable[[Context], _Events]) -> FunctionNode:
    """A step that fails leads to the end, with its reason."""

    async def run(ctx: Context) -> _Events:
        try:
            async with aclosing(step(ctx)) as events:
                async for event in events:
                    yield event
        except GoodfellowError as error:
            ctx.state["why_not"] = str(error)
            yield Event(route=_STOP)

    return FunctionNode(name=step.__name__.lstrip("_"), func=run)


def _progress(agent: AgentName, said: str, began: float | None = None) -> Event:
    return message_event(Progress(agent=agent, said=said, seconds=round(time.monotonic() - began, 2) if began else 0))
