"""The narrator finds words for one beat. It keeps no state, and is never told whether the child moved."""

import re
import tomllib
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from importlib.resources import files
from string import Template
from typing import Protocol

from goodfellow.llm.port import LanguageModel, Message
from goodfellow.tales.live.script import Beat
from goodfellow.tales.live.sentences import stream_sentences

# Counted in words, because "Oh, no!" is a sentence too.
_ENOUGH_WORDS = 18
_MAX_TOKENS = 90
_TEMPERATURE = 0.6
# Words and the punctuation of prose: no markup, list, label or emoji.
_PROSE = re.compile(r"""["“]?[^\W\d_][\w ,.!?;'"“”‘’…–—-]*""")


@dataclass(frozen=True)
class Passage:
    """A beat as it was really told."""

    beat: Beat
    idea: str | None
    told: str


class Narrator(Protocol):
    async def prepare(self, so_far: Sequence[Passage], beat: Beat) -> None:
        """Get ready to tell this beat, while the child is still listening, answering or moving."""

    def tell(self, so_far: Sequence[Passage], beat: Beat, idea: str | None) -> AsyncGenerator[str, None]:
        """The beat, a sentence at a time."""


class LocalNarrator:
    """Reading is a local model's main cost, so each prompt extends the last, and the child's words come at its end."""

    def __init__(self, model: LanguageModel) -> None:
        self._model = model
        self._prompts = tomllib.loads(files(__package__).joinpath("prompts.toml").read_text(encoding="utf-8"))

    async def prepare(self, so_far: Sequence[Passage], beat: Beat) -> None:
        await self._model.warm(self._messages(so_far, beat, None))

    async def tell(self, so_far: Sequence[Passage], beat: Beat, idea: str | None) -> AsyncGenerator[str, None]:
        told = ""
        pieces = self._model.stream(
            self._messages(so_far, beat, idea), max_tokens=_MAX_TOKENS, temperature=_TEMPERATURE
        )
        async with aclosing(pieces), aclosing(stream_sentences(pieces)) as sentences:
            async for sentence in sentences:
                # A question would leave the child answering while nobody listens.
                if not _PROSE.fullmatch(sentence) or sentence.endswith("?"):
                    continue
                yield sentence
                told += f" {sentence}"
                in_mid_quotation = sum(map(told.count, '"“”')) % 2
                if len(told.split()) >= _ENOUGH_WORDS and not in_mid_quotation:
                    return

    def _messages(self, so_far: Sequence[Passage], beat: Beat, idea: str | None) -> list[Message]:
        messages = [Message("system", self._prompts["system"])]
        for passage in so_far:
            messages += [self._cue(passage.beat, passage.idea), Message("assistant", passage.told)]
        return [*messages, self._cue(beat, idea)]

    def _cue(self, beat: Beat, idea: str | None) -> Message:
        text = Template(self._prompts["cue"]).substitute(lead=beat.lead, direction=beat.direction)
        if idea:
            text += "\n" + Template(self._prompts["idea"]).substitute(idea=idea)
        return Message("user", text)
