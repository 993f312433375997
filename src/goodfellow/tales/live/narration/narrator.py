"""The narrator only finds words. It keeps no state, and is never told whether the child moved."""

import asyncio
import re
import tomllib
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass
from importlib.resources import files
from string import Template
from typing import Protocol

from goodfellow.llm.port import LanguageModel, Message
from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.live.supply import Supply
from goodfellow.tales.text.sentences import split_sentences, stream_sentences

# Counted in words, because "Oh, no!" is a sentence too.
_ENOUGH_FOR_A_STEP, _ENOUGH_FOR_A_REPLY = 12, 6
_MAX_TOKENS = 90
_TEMPERATURE = 0.6
_CHECK_S = 0.2
# Words and the punctuation of prose: no markup, list, label or emoji.
_PROSE = re.compile(r"""["“]?[^\W\d_][\w ,.!?;'"“”‘’…–—-]*""")


@dataclass(frozen=True)
class Prompt:
    story: str
    """What Puck has just told in other words than the narrator's."""
    direction: str | None
    """What the next bit of story is to answer. Without it, the child's words are to be replied to."""
    child_said: str | None
    opening: str = ""
    """Written words that the next bit of story may begin with."""
    opening_holds_answer: bool = False
    """Whether they say all that the child said."""


@dataclass(frozen=True)
class Passage:
    prompt: Prompt
    told: str
    """As far as it was really played."""


class Narrator(Protocol):
    """Each method raises ModelError."""

    async def check(self) -> None:
        """Fail at once if there is nothing to find words with. What only has to load is not waited for."""

    async def prepare(self, so_far: Sequence[Passage], prompt: Prompt) -> None:
        """Get ready for a prompt like this one, while the child is still thinking of their part of it."""

    def tell(self, so_far: Sequence[Passage], prompt: Prompt) -> AsyncGenerator[str, None]:
        """A sentence at a time."""


class LocalNarrator:
    """Reading is a local model's main cost, so each prompt extends the last, and the child's words come at its end."""

    def __init__(self, model: Supply[LanguageModel], rules: HouseRules) -> None:
        self._model = model
        self._wording = tomllib.loads(files(__package__).joinpath("prompts.toml").read_text(encoding="utf-8"))
        manner = self._wording["bedtime_manner" if rules.bedtime else "manner"]
        self._system = Message("system", self._worded("system", age=str(rules.age), manner=manner))

    async def check(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_CHECK_S):
                await self._model()

    async def prepare(self, so_far: Sequence[Passage], prompt: Prompt) -> None:
        await (await self._model()).warm(self._messages(so_far, prompt))

    async def tell(self, so_far: Sequence[Passage], prompt: Prompt) -> AsyncGenerator[str, None]:
        enough_words = _ENOUGH_FOR_A_STEP if prompt.direction else _ENOUGH_FOR_A_REPLY
        earlier = " ".join([*(passage.told for passage in so_far), prompt.story, prompt.opening])
        told = ""
        for sentence in split_sentences(prompt.opening):
            yield sentence
        model = await self._model()
        pieces = model.stream(self._messages(so_far, prompt), max_tokens=_MAX_TOKENS, temperature=_TEMPERATURE)
        async with aclosing(pieces), aclosing(stream_sentences(pieces)) as sentences:
            async for sentence in sentences:
                # A question would leave the child answering while the story goes on.
                if not _PROSE.fullmatch(sentence) or sentence.endswith("?"):
                    continue
                if sentence in f"{earlier} {told}":
                    continue
                yield sentence
                told += f" {sentence}"
                in_mid_quotation = sum(map(told.count, '"“”')) % 2
                if len(told.split()) >= enough_words and not in_mid_quotation:
                    return

    def _messages(self, so_far: Sequence[Passage], prompt: Prompt) -> list[Message]:
        messages = [self._system]
        for passage in so_far:
            messages += [self._asking(passage.prompt), Message("assistant", passage.told)]
        return [*messages, self._asking(prompt), *([Message("assistant", prompt.opening)] if prompt.opening else [])]

    def _asking(self, prompt: Prompt) -> Message:
        parts = [self._worded("story", story=prompt.story)] if prompt.story else []
        if not prompt.direction:
            parts.append(self._worded("remark", remark=prompt.child_said or ""))
        else:
            parts.append(self._worded("direction", direction=prompt.direction))
            if prompt.child_said and not prompt.opening_holds_answer:
                parts.append(self._worded("idea", idea=prompt.child_said))
        return Message("user", "\n".join(parts).rstrip())

    def _worded(self, name: str, /, **values: str) -> str:
        return Template(self._wording[name]).substitute(values)
