"""The gate that goes only by the patterns in rules.toml."""

import copy
import re
from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import BaseModel, ConfigDict

from goodfellow.tales.data_files import read_toml
from goodfellow.tales.safety.gate import MAX_LINE_CHARS, Role, Verdict, stopped
from goodfellow.tales.safety.words import plain_words, singulars, topic_names

_A_FEW_WORDS = r" (?:\S+ ){0,4}"


class _Rule(BaseModel):
    model_config = ConfigDict(extra="forbid")

    reason: str
    roles: tuple[Role, ...] = ("child", "puck")
    patterns: tuple[str, ...]


class _Rulebook(BaseModel):
    words: dict[str, str]
    rules: tuple[_Rule, ...]


class RuleGate:
    """Needs no model, and misses most of what is unsafe. The first rule that matches decides."""

    def __init__(self) -> None:
        book = _Rulebook.model_validate(read_toml(__package__, "rules.toml"))
        self._rules = [(rule, _compile(rule.patterns, book.words)) for rule in book.rules]
        self._banned: tuple[str, ...] = ()

    async def judge(self, role: Role, text: str, *, before: str = "") -> Verdict:
        words = plain_words(text[:MAX_LINE_CHARS])
        for rule, pattern in self._rules:
            if role in rule.roles and pattern.search(words):
                return stopped(rule.reason, role)
        if len(text) > MAX_LINE_CHARS or not words.isascii():
            return stopped("unreadable", role)
        said = f" {' '.join(singulars(words))} "
        return stopped("banned_topic", role) if any(f" {topic} " in said for topic in self._banned) else Verdict()

    async def banning(self, topics: Sequence[str]) -> Self:
        gate = copy.copy(self)
        names = (" ".join(singulars(name)) for topic in topics for name in topic_names(topic))
        gate._banned = (*self._banned, *names)
        return gate


def _compile(patterns: Sequence[str], word_lists: Mapping[str, str]) -> re.Pattern[str]:
    either = "|".join(patterns).replace(" ... ", _A_FEW_WORDS)
    filled = re.sub(r"<(\w+)>", lambda name: f"(?:{'|'.join(word_lists[name[1]].splitlines())})", either)
    return re.compile(rf"(?<!\S)(?:{filled})(?!\S)")
