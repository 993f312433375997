"""The real agents and engine, around a scripted model and writer."""

import asyncio
import json
import random
from functools import cache, partial

from goodfellow.llm.adk import PortLlm
from goodfellow.tales.safety.rule_gate import RuleGate
from goodfellow.tales.story.agent_engine import AgentEngine
from goodfellow.tales.story.agents.guardian import guardian_agent
from goodfellow.tales.story.agents.orchestrator import Team, ask_orchestrator, orchestrator_agent
from goodfellow.tales.story.agents.seeker import seeker_agent
from goodfellow.tales.story.agents.storysmith import storysmith_agent
from goodfellow.tales.story.findings import Fact
from goodfellow.tales.story.lore.search import Found
from tests.support.tales.story_samples import FACT, LIBRARY_STORY, story_with

PASS, FAIL = (json.dumps({"status": status, "feedback": "So I say."}) for status in ("pass", "fail"))

rules = cache(RuleGate)


def given(thing):
    async def get():
        return thing

    return get


class ScriptedModel:
    """Gives each reply in turn, and the last for ever. A reply that is an error is raised."""

    def __init__(self, *replies):
        self._replies = replies
        self.prompts = []
        self.schemas = []

    async def stream(self, messages, *, max_tokens, temperature, schema=None):
        reply = self._replies[min(len(self.prompts), len(self._replies) - 1)]
        self.prompts.append("\n".join(message.text for message in messages))
        self.schemas.append(schema)
        if isinstance(reply, Exception):
            raise reply
        yield reply

    def as_llm(self, name="local"):
        return PortLlm(model=name, load=given(self))


class ShelfOfFacts:
    """Lore in which a fact is near a topic that names its subject."""

    warning = None

    def __init__(self, **facts):
        self._facts = facts or {"otters": FACT} | {f"cat {number}": f"Cat {number} purrs." for number in range(9)}

    async def search(self, topic, age, limit):
        hits = [Found(Fact(text=text), subject, float(subject in topic)) for subject, text in self._facts.items()]
        return sorted(hits, key=lambda hit: -hit.nearness)[:limit]


class ScriptedWriter:
    def __init__(self, change=lambda blueprint: blueprint, *, stalls=False):
        self._change = change
        self._stalls = stalls
        self.assignments = []
        self.began = asyncio.Event()
        self.stopped = asyncio.Event()

    async def write(self, wish, findings, *, budget_s):
        self.assignments.append((wish, findings, budget_s))
        self.began.set()
        try:
            if self._stalls:
                await asyncio.Event().wait()
            moves = [play.move for play in findings.play_ideas]
            return self._change(story_with(moves, findings.facts[0].text, chapter=wish.so_far is not None))
        finally:
            self.stopped.set()


def team_of(model, writer, *, lore=None):
    return Team(
        seeker_agent(model.as_llm(), given(lore or ShelfOfFacts()), random.Random(0), searches_web=False),
        guardian_agent(model.as_llm(), given(rules())),
        storysmith_agent(given(writer)),
    )


def orchestrator_of(team):
    return orchestrator_agent(team, given(rules()))


class ScriptedParts:
    def __init__(self, orchestrator, *, gate=None, downloaded=True):
        self.orchestrator = given(orchestrator if callable(orchestrator) else partial(ask_orchestrator, orchestrator))
        self.gate = given(gate or rules())
        self.prepare = given(downloaded)
        self.rules = rules
        self.library_wishes = []

    async def from_library(self, wish, *, by_meaning):
        self.library_wishes.append((wish.topic, by_meaning))
        return LIBRARY_STORY


def engine_of(parts, *, story_s=600, at_once=2, remote=False):
    return AgentEngine(parts, story_s=story_s, at_once=at_once, agents_are_remote=remote)


async def drafted_by(engine, wish):
    """The progress, and the last message."""
    *progress, drafted = [message async for message in engine.draft(wish)]
    return progress, drafted
