"""Writing with a small model, which cannot hold a plot: code carries the story, and the model adds what is its own."""

import asyncio
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from goodfellow.llm.port import Embedder, LanguageModel
from goodfellow.tales.moves.catalogue import MOVES, MoveName, allowed_moves
from goodfellow.tales.safety.gate import Gate
from goodfellow.tales.story.blueprint import Blueprint
from goodfellow.tales.story.checks import objections
from goodfellow.tales.story.findings import Findings
from goodfellow.tales.story.wish import Wish
from goodfellow.tales.story.writing.assembly import Assembler
from goodfellow.tales.story.writing.casting import cast_slots, choose_fact, choose_plot, fact_answers_topic, worlds_for
from goodfellow.tales.story.writing.premise import Premise, premise_of
from goodfellow.tales.story.writing.remembering_gate import RememberingGate
from goodfellow.tales.story.writing.slot_writer import SlotWriter
from goodfellow.tales.story.writing.stock import Plot, Step, stock
from goodfellow.tales.story.writing.template import TemplateFiller, slots_in
from goodfellow.tales.story.writing.wording_history import WordingHistory

# Assembling and checking a story puts about this many sentences through the gate.
_SENTENCES_TO_CHECK = 180
_ASSEMBLIES = 3


@dataclass(frozen=True)
class StepwiseWriter:
    model: LanguageModel
    embedder: Embedder
    gate: Gate
    chance: Random
    history_file: Path | None = None
    """Where to note the wordings that each story used."""

    async def write(self, wish: Wish, findings: Findings, *, budget_s: float) -> Blueprint:
        deadline = asyncio.get_running_loop().time() + budget_s
        gate = await RememberingGate(self.gate).banning(wish.banned_topics)
        history = await asyncio.to_thread(WordingHistory, self.chance, self.history_file)
        templates, premise = TemplateFiller(history.pick, wish.age), premise_of(wish.topic)
        fact = await choose_fact(findings.facts, premise, self.embedder)
        slot_writer = SlotWriter(self.model, gate, templates, premise.topic, deadline - await self._checking_s(gate))
        can_answer = await fact_answers_topic(fact, premise, self.embedder)
        plot = choose_plot(premise, wish, templates, can_answer=can_answer)
        worlds = await worlds_for(premise, self.embedder, self.chance)
        if not (premise.kind or premise.is_open or wish.so_far or plot.calm):
            premise = replace(premise, kind=await slot_writer.find_hero())
        for world in worlds:
            slots = cast_slots(premise, wish, world, plot, templates)
            if not wish.banned_topics or await _none_banned([slots[name] for name in world.slots], gate):
                break
        slots["echo"] = templates.fill(_echo(premise, can_answer), slots)
        slots = await slot_writer.fill(_steps(plot, premise), slots)
        assembler = Assembler(plot, slots, None if wish.so_far else fact, _moves(wish, findings, plot), templates, gate)
        for _ in range(_ASSEMBLIES):
            blueprint = await assembler.blueprint()
            if not await objections(blueprint, wish, gate):
                break
        await asyncio.to_thread(history.remember)
        return blueprint

    async def _checking_s(self, gate: Gate) -> float:
        """Measured afresh, because on a busy machine it takes many times as long as on a quiet one."""
        clock, names = asyncio.get_running_loop().time, stock().lines.names
        # The gate remembers what it has judged, so these must be new to it.
        samples = [
            f"{hero} and {self.chance.choice(names['friend'])} went along the path together."
            for hero in self.chance.sample(names["she"], 5)
        ]
        began = clock()
        for sample in samples:
            await gate.judge("puck", sample)
        return (clock() - began) / len(samples) * _SENTENCES_TO_CHECK


async def _none_banned(phrases: list[str], gate: Gate) -> bool:
    for phrase in phrases:
        if (await gate.judge("puck", phrase)).reason == "banned_topic":
            return False
    return True


def _steps(plot: Plot, premise: Premise) -> list[Step]:
    """Those that the plot uses, less what the topic has settled."""
    used = slots_in(stock().lines.with_opening(" ".join(beat.text for beat in plot.beats)))
    settled = {"dream": premise.dream, "treasure": premise.lost}
    return [step for step in stock().prompts.steps if step.name in used and not settled.get(step.name)]


def _echo(premise: Premise, can_answer: bool) -> str:
    lines = stock().lines
    if premise.is_open:
        return lines.surprise_me
    return lines.dodge if premise.is_question and not can_answer else lines.echo


def _moves(wish: Wish, findings: Findings, plot: Plot) -> list[MoveName]:
    allowed = allowed_moves(wish.focus, wish.ways, bedtime=wish.bedtime)
    moves = dict.fromkeys([*(idea.move for idea in findings.play_ideas if idea.move in allowed), *allowed])
    return sorted(moves, key=lambda move: plot.calm and MOVES[move].lively)
