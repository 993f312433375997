"""The narrator on a language model: it passes on only new, whole prose, and only a little."""

import asyncio
import re
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress

from goodfellow.llm.port import LanguageModel
from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.live.narration.messages import messages_for
from goodfellow.tales.live.narration.port import Passage, Prompt
from goodfellow.tales.live.supply import Supply
from goodfellow.tales.text.sentences import split_sentences, stream_sentences

# Counted in words, because "Oh, no!" is a sentence too.
_ENOUGH_FOR_A_STEP, _ENOUGH_FOR_A_REPLY = 12, 6
_MAX_TOKENS = 90
_TEMPERATURE = 0.6
_CHECK_S = 0.2
# Words and the punctuation of prose: no markup, list, label or emoji.
_PROSE = re.compile(r"""["“]?[^\W\d_][\w ,.!?;'"“”‘’…–—-]*""")


class LocalNarrator:
    def __init__(self, model: Supply[LanguageModel], rules: HouseRules) -> None:
        self._model = model
        self._rules = rules

    async def check(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_CHECK_S):
                await self._model()

    async def prepare(self, so_far: Sequence[Passage], prompt: Prompt) -> None:
        await (await self._model()).warm(messages_for(so_far, prompt, self._rules))

    async def tell(self, so_far: Sequence[Passage], prompt: Prompt) -> AsyncGenerator[str, None]:
        enough_words = _ENOUGH_FOR_A_STEP if prompt.direction else _ENOUGH_FOR_A_REPLY
        earlier = " ".join([*(passage.told for passage in so_far), prompt.story, prompt.opening])
        told = ""
        for sentence in split_sentences(prompt.opening):
            yield sentence
        model = await self._model()
        messages = messages_for(so_far, prompt, self._rules)
        pieces = model.stream(messages, max_tokens=_MAX_TOKENS, temperature=_TEMPERATURE)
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
