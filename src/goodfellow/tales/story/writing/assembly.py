"""Putting a plot, its slots, the moves and the fact together as a blueprint."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from goodfellow.tales.moves.catalogue import MoveName
from goodfellow.tales.safety.gate import Gate
from goodfellow.tales.story.blueprint import Beat, Blueprint, Option
from goodfellow.tales.story.checks import is_safe
from goodfellow.tales.story.findings import Fact
from goodfellow.tales.story.writing.casting import Slots
from goodfellow.tales.story.writing.stock import Plot, PlotBeat, stock
from goodfellow.tales.story.writing.template import TemplateFiller
from goodfellow.tales.text.english import as_title, with_article
from goodfellow.tales.text.sentences import split_sentences

_WORDINGS_TRIED = 6


@dataclass(frozen=True)
class Assembler:
    """Words a plot's beats. Where the gate stops a passage, another wording of it is tried."""

    plot: Plot
    slots: Slots
    fact: Fact | None
    moves: Sequence[MoveName]
    templates: TemplateFiller
    gate: Gate

    async def blueprint(self) -> Blueprint:
        beats: list[Beat] = []
        challenges = enumerate(self.moves)
        result = ""
        for planned in self.plot.beats:
            number, move = next(challenges) if planned.challenge else (0, None)
            beats.append(await self._beat(planned, result, number, move, beats[-1].endings() if beats else [""]))
            result = stock().challenges[move].works if move and planned.challenge == "obstacle" else ""
        return Blueprint(
            title=await self._passing(lambda: as_title(self._fill(self.plot.title)), [""]),
            hero=f"{self.slots['hero']}, {with_article(self.slots['kind'])}",
            fact=self.fact and self.fact.text,
            beats=tuple(beats),
        )

    async def _beat(self, planned: PlotBeat, result: str, number: int, move: MoveName | None, after: list[str]) -> Beat:
        parts, word = [result, planned.text], None
        if move:
            challenge, lines = stock().challenges[move], stock().lines
            word = self.templates.pick(challenge.words)
            call = lines.calls[number]
            parts += [challenge.trouble, call] if planned.challenge == "obstacle" else [call, challenge.spell]
            parts.append(lines.ask.replace("{do}", challenge.do).replace("{word}", word))
        text = ""
        for part in filter(None, parts):
            text = f"{text} {await self._passing(partial(self._fill, part), [text] if text else after)}".strip()
        options = [
            Option(label=self._fill(o.label), outcome=await self._passing(partial(self._fill, o.outcome), [text]))
            for o in planned.options
        ]
        scene = planned.scene and self._fill(planned.scene)
        if scene and not await is_safe(scene, self.gate):
            scene = None
        return Beat(text=text, move=move, magic_word=word, options=tuple(options), scene=scene)

    def _fill(self, template: str) -> str:
        lines = stock().lines
        true_thing = lines.answer if self.fact and self.fact.question else lines.remark
        template = lines.with_opening(template).replace("{true_thing}", true_thing)
        told = {"fact": self.fact.text, "question": self.fact.question or ""} if self.fact else {}
        return self.templates.fill(template, self.slots | told)

    async def _passing(self, word_it: Callable[[], str], after: Sequence[str]) -> str:
        for _ in range(_WORDINGS_TRIED):
            sentences = split_sentences(word_it())
            if len(kept := await self._cleared(sentences, after)) == len(sentences):
                break
        # A passage can spare one sentence, but not its last, which may ask the child something, nor half a speech.
        left = " ".join(kept)
        spared = len(sentences) - len(kept) == 1 and kept[-1:] == sentences[-1:] and left.count("“") == left.count("”")
        return left if spared else " ".join(sentences)

    async def _cleared(self, sentences: Sequence[str], after: Sequence[str]) -> list[str]:
        kept: list[str] = []
        for sentence in sentences:
            if all([await is_safe(sentence, self.gate, after=earlier) for earlier in kept[-1:] or after]):
                kept.append(sentence)
        return kept
