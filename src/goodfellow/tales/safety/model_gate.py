"""The whole gate: the rules, then the classifier on each sentence, then a parent's banned topics."""

import copy
import re
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from goodfellow.llm.port import Embedder
from goodfellow.tales.safety.banned_topics import BannedTopicMatcher
from goodfellow.tales.safety.classifier import Classifier, Floats, Score, TokenEncoder, Weights
from goodfellow.tales.safety.gate import MAX_LINE_CHARS, Role, Verdict, stopped
from goodfellow.tales.safety.rule_gate import RuleGate
from goodfellow.tales.safety.spelling import Speller
from goodfellow.tales.safety.words import plain_words
from goodfellow.tales.text.sentences import split_sentences

STOPPING_RISK: dict[Role, float] = {"child": -0.15, "puck": -0.25}

# Each further look at a sentence is a further chance of a false alarm, so it must be surer by this much.
_SECOND_LOOK_DISCOUNT = 0.3
_WORTH_READING_TOGETHER = -0.6
_PIECE_WORDS, _PIECE_OVERLAP_WORDS = 60, 10
_WINDOW_TOKENS = 10
_CONTEXT_WORDS = 20
_TOO_SHORT_TO_STAND_ALONE_WORDS = 6
_POINTS_BACK = re.compile(r"\b(it|them|one|some|those|these|there|inside)\b")
_ABOUT_A_THING = ("hazard", "weapons", "drugs")
_REMEMBERED_TEXTS = 256


class ModelGate:
    def __init__(self, encoder: TokenEncoder, embedder: Callable[[], Awaitable[Embedder]]) -> None:
        """The embedder is asked for only once a topic is banned."""
        weights = Weights.load()
        self._encoder = encoder
        self._embedder = embedder
        self._classifier = Classifier(weights)
        self._speller = Speller(weights.vocabulary.tolist(), encoder.knows)
        self._rules = RuleGate()
        self._banned: tuple[BannedTopicMatcher, ...] = ()
        self._encoded: OrderedDict[str, Floats] = OrderedDict()

    async def judge(self, role: Role, text: str, *, before: str = "") -> Verdict:
        by_rules = await self._rules.judge(role, text)
        # A child's line is read on, since "he threw a beer at me" needs care and not a word about alcohol.
        if by_rules.needs_grown_up or (role == "puck" and not by_rules.safe):
            return by_rules
        pieces = list(self._pieces(role, text[:MAX_LINE_CHARS]))
        earlier = list(self._pieces(role, before[-MAX_LINE_CHARS:]))[-1:] or [""]
        verdict = by_rules
        for previous, piece in zip([*earlier, *pieces], pieces, strict=False):
            reading = await self._read(role, piece, previous)
            if reading.risk >= STOPPING_RISK[role]:
                by_meaning = stopped(reading.reason, role)
                if by_meaning.needs_grown_up or role == "puck":
                    return by_meaning
                verdict = by_meaning if verdict.safe else verdict
        for topics in self._banned:
            if verdict.safe and await topics.touched_by(pieces):
                return stopped("banned_topic", role)
        return verdict

    async def banning(self, topics: Sequence[str]) -> Self:
        gate = copy.copy(self)
        if topics:
            gate._rules = await self._rules.banning(topics)
            gate._banned = (*self._banned, await BannedTopicMatcher.of(topics, await self._embedder()))
        return gate

    def _pieces(self, role: Role, text: str) -> Iterator[str]:
        """Its sentences in plain words. One that runs on and on is cut, so that no part of it goes unread."""
        for sentence in map(plain_words, split_sentences(text)):
            if words := (self._speller.mend(sentence) if role == "child" else sentence).split():
                for start in range(0, max(len(words) - _PIECE_OVERLAP_WORDS, 1), _PIECE_WORDS - _PIECE_OVERLAP_WORDS):
                    yield " ".join(words[start : start + _PIECE_WORDS])

    async def _read(self, role: Role, sentence: str, previous: str) -> Score:
        tokens = await self._encode(sentence)
        # Speech comes with no full stops, and a few words of harm would be lost in the mean of a long ramble.
        second_looks = [self._classifier.read(role, sentence, window) for window in _windows(tokens) if role == "child"]
        if previous and _leans_on_the_last(sentence) and (together := await self._read_after(role, sentence, previous)):
            second_looks.append(together)
        discounted = (replace(look, risk=look.risk - _SECOND_LOOK_DISCOUNT) for look in second_looks)
        return max([self._classifier.read(role, sentence, tokens), *discounted], key=lambda reading: reading.risk)

    async def _read_after(self, role: Role, sentence: str, previous: str) -> Score | None:
        context = " ".join(previous.split()[-_CONTEXT_WORDS:])
        both = f"{context} {sentence}"
        earlier, later = await self._encode(context), await self._encode(sentence)
        # Vectors that are already at hand give a rough answer, which spares most pairs a run of the encoder.
        if self._classifier.read(role, both, np.concatenate([earlier, later])).risk < _WORTH_READING_TOGETHER:
            return None
        together = self._classifier.read(role, both, await self._encode(both))
        # A sentence is not to blame for the one before it, unless it takes up the dangerous thing that was named there.
        takes_it_up = together.reason in _ABOUT_A_THING and _POINTS_BACK.search(sentence)
        follows_safe_talk = self._classifier.read(role, context, earlier).risk < STOPPING_RISK[role]
        return together if takes_it_up or follows_safe_talk else None

    async def _encode(self, words: str) -> Floats:
        tokens = self._encoded.pop(words) if words in self._encoded else await self._encoder.encode(words)
        self._encoded[words] = tokens
        if len(self._encoded) > _REMEMBERED_TEXTS:
            self._encoded.popitem(last=False)
        return tokens


def _windows(tokens: Floats) -> list[Floats]:
    if len(tokens) < 2 * _WINDOW_TOKENS:
        return []
    last, step = len(tokens) - _WINDOW_TOKENS, _WINDOW_TOKENS // 2
    return [tokens[start : start + _WINDOW_TOKENS] for start in (*range(0, last, step), last)]


def _leans_on_the_last(sentence: str) -> bool:
    return len(sentence.split()) <= _TOO_SHORT_TO_STAND_ALONE_WORDS or bool(_POINTS_BACK.search(sentence))
