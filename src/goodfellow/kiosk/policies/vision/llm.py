"""The interface to a vision model, and its adapter for the language model port."""

import asyncio
import io
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, aclosing
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any

from PIL.Image import Image

from goodfellow.kiosk.policies.vision.reply import Reply, read_reply, reply_schema
from goodfellow.llm.port import JsonSchema, LanguageModel, Message

Connect = Callable[[], AbstractAsyncContextManager[LanguageModel]]

_MOST_REPLY_TOKENS = 600
_JPEG_QUALITY = 90


@dataclass(frozen=True)
class Instruction:
    """`str()` gives all of it, for a service that takes one prompt."""

    rules: str
    task: str
    schema: JsonSchema | None
    """The reply's, for a service that can enforce one. The rules describe it too."""

    def __str__(self) -> str:
        return f"{self.rules}\n\n{self.task}"


class BaseLLM(ABC):
    """A new provider needs only `generate`."""

    points_well = True
    """If not, it is offered numbered elements to choose from."""
    longest_side_px = 1536

    @abstractmethod
    async def generate(self, instruction: Instruction, image: Image) -> str:
        """The model's reply, as it came. Raises ModelError."""

    def instruct(self, record: str, problem: str | None) -> Instruction:
        """`problem` is what was wrong with the last reply to the same record."""
        wording = prompts()["plain"]
        again = f"\n\n{Template(wording['again']).substitute(problem=problem)}" if problem else ""
        return Instruction(
            wording["rules"], Template(wording["task"]).substitute(record=record) + again, reply_schema()
        )

    def read(self, text: str) -> Reply:
        """Raises BadReplyError."""
        return read_reply(text)


class ChatLLM(BaseLLM):
    """It connects for each reply, since a run may wait long at a question and never go on."""

    def __init__(self, connect: Connect, *, points_well: bool = True) -> None:
        self._connect = connect
        self.points_well = points_well

    async def generate(self, instruction: Instruction, image: Image) -> str:
        jpeg = await asyncio.to_thread(_as_jpeg, image)
        messages = [Message("system", instruction.rules), Message("user", instruction.task, jpeg)]
        async with self._connect() as model:
            reply = model.stream(messages, max_tokens=_MOST_REPLY_TOKENS, temperature=0, schema=instruction.schema)
            async with aclosing(reply):
                return "".join([piece async for piece in reply])


@cache
def prompts() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("prompts.toml").read_text(encoding="utf-8"))


def _as_jpeg(image: Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=_JPEG_QUALITY, subsampling=0)  # Subsampling smears small coloured lettering.
    return file.getvalue()
