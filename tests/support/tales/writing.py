"""A writer's collaborators, scripted."""

import asyncio
from random import Random

import numpy as np

from goodfellow.tales.moves.catalogue import MOVES, allowed_moves
from goodfellow.tales.safety.gate import Verdict
from goodfellow.tales.story.findings import Fact, Findings, PlayIdea
from goodfellow.tales.story.wish import Wish
from goodfellow.tales.story.writing.stepwise import StepwiseWriter

FACT = Fact(text="Otters hold paws while they sleep.", question="How do otters stay together?")


class Finisher:
    """Goes on from the start of a sentence with the next reply that is scripted for its ending, or with nothing."""

    def __init__(self, replies=None, *, stalls=False):
        self.replies = {ending: list(words) for ending, words in (replies or {}).items()}
        self.stalls = stalls
        self.prompts = []

    async def stream(self, messages, **_):
        self.prompts.append(messages)
        if self.stalls:
            await asyncio.Event().wait()
        waiting = next((words for ending, words in self.replies.items() if messages[-1].text.endswith(ending)), [])
        for letter in waiting.pop(0) if waiting else "":
            yield letter


class WordGate:
    """Stops any line that holds one of its words."""

    def __init__(self, *words, reason="hazard"):
        self.reasons = dict.fromkeys(words, reason)

    async def judge(self, role, text, *, before=""):
        return Verdict(next((reason for word, reason in self.reasons.items() if word in text.lower()), None))

    async def banning(self, topics):
        gate = WordGate(*topics, reason="banned_topic")
        gate.reasons |= self.reasons
        return gate


class NothingIsNear:
    async def embed(self, texts):
        return np.eye(len(texts), dtype=np.float32)


def findings_for(wish, seed=0, fact=FACT):
    moves = Random(seed).sample(allowed_moves(wish.focus, wish.ways, bedtime=wish.bedtime), 3)
    return Findings(facts=(fact,), play_ideas=tuple(PlayIdea(move=move, idea=MOVES[move].ask) for move in moves))


def stepwise(model=None, gate=None, seed=0, memory=None):
    return StepwiseWriter(model or Finisher(), NothingIsNear(), gate or WordGate(), Random(seed), memory)


async def written(topic, *, model=None, gate=None, seed=0, fact=FACT, budget_s=600, memory=None, **wished):
    wish = Wish(topic=topic, **wished)
    return await stepwise(model, gate, seed, memory).write(wish, findings_for(wish, seed, fact), budget_s=budget_s)


def told(blueprint):
    return " ".join(beat.text for beat in blueprint.beats)
