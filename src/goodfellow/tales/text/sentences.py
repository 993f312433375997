"""Cutting text into the sentences that are judged, voiced and captioned one at a time."""

import re
from collections.abc import AsyncGenerator, AsyncIterable

# A stop ends a sentence unless it follows a title, or a small letter comes next, as in: "Help!" she cried.
_BOUNDARY = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)[.!?…]+[\"”’')]*\s+(?=[^a-z\s])|\n+")
_FINISHED = re.compile(r"[.!?…][\"”’')]*$")


def split_sentences(text: str) -> list[str]:
    whole, rest = _cut(text)
    return [*whole, rest.strip()] if rest.strip() else whole


async def stream_sentences(pieces: AsyncIterable[str]) -> AsyncGenerator[str, None]:
    """Each sentence as soon as it is whole. One that was broken off is dropped."""
    rest = ""
    async for piece in pieces:
        whole, rest = _cut(rest + piece)
        for sentence in whole:
            if _FINISHED.search(sentence):
                yield sentence
    if _FINISHED.search(last := rest.strip()):
        yield last


def _cut(text: str) -> tuple[list[str], str]:
    whole, start = [], 0
    for boundary in _BOUNDARY.finditer(text):
        if sentence := text[start : boundary.end()].strip():
            whole.append(sentence)
        start = boundary.end()
    return whole, text[start:]
