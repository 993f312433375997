"""The idea in a child's answer: by rule if the answer names it, and otherwise with the language model's help."""

import asyncio
import re
from contextlib import aclosing, suppress
from string import Template

from goodfellow.core.errors import ModelError
from goodfellow.llm.port import LanguageModel, Message
from goodfellow.tales.data_files import read_toml
from goodfellow.tales.live.ideas.idea import Idea, idea_in
from goodfellow.tales.live.ideas.phrases import Wanted, as_phrase
from goodfellow.tales.live.supply import Supply
from goodfellow.tales.text.english import with_article

_MAX_TOKENS = 10
_WHOLE_PHRASE = re.compile(r"""\s*["“]?([^\W\d_][\w ,'-]*)[.!\n]""")
# The model may give an article of its own after the "a" that it was handed, with or without a space.
_ARTICLES = re.compile(r"^(?:a?(?:an?|the)(?:[ ,]+|$))+", re.IGNORECASE)


class IdeaFinder:
    """Takes "It has lots of legs" for "a spider". A few words cost the model far less time than a sentence does."""

    def __init__(self, model: Supply[LanguageModel]) -> None:
        self._model = model

    async def prepare(self, wanted: Wanted) -> None:
        """Raises ModelError."""
        await (await self._model()).warm(_messages("", wanted))

    async def find(self, answer: str, wanted: Wanted, timeout_s: float) -> Idea:
        """The answer must have passed the gate, and the idea has yet to."""
        idea = idea_in(answer, wanted)
        if idea.is_vague:
            with suppress(ModelError, TimeoutError):
                async with asyncio.timeout(timeout_s):
                    if phrase := as_phrase(await self._guess(answer, wanted), wanted):
                        return Idea(phrase, is_whole=False)
        return idea

    async def _guess(self, answer: str, wanted: Wanted) -> str:
        """Empty unless it comes to a stop, since a phrase that was cut off makes no sense."""
        model, messages = await self._model(), _messages(answer, wanted)
        # Left to begin as it likes, a small model often says the answer over again.
        start = [] if wanted == "stuff" else [Message("assistant", "a")]
        # What follows may go on with the same word, as in "an owl" or "alien".
        text = start[0].text if start else ""
        async with aclosing(model.stream([*messages, *start], max_tokens=_MAX_TOKENS, temperature=0)) as pieces:
            async for piece in pieces:
                text += piece
                if whole := _WHOLE_PHRASE.match(text):
                    words = _ARTICLES.sub("", whole[1].strip())
                    return with_article(words) if start and words else words
        return ""


def _messages(answer: str, wanted: Wanted) -> list[Message]:
    wording = read_toml(__package__, "prompts.toml")
    messages = [Message("system", Template(wording["system"]).substitute(kind=wording[wanted]["kind"]))]
    for said, meant in wording[wanted]["examples"]:
        messages += [Message("user", said), Message("assistant", meant)]
    return [*messages, Message("user", answer)]
