"""Reading lines of talk as JSON Lines."""

import codecs
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from pydantic import BaseModel, ValidationError

from goodfellow.tales.safety.gate import Role

MAX_LINE_BYTES = 1024 * 1024


class Line(BaseModel):
    role: Role
    text: str


def read_lines(source: BinaryIO) -> Iterator[tuple[int, Line | None]]:
    """Each line that is not blank, with its number; None for one that is malformed or too long."""
    read_line = partial(source.readline, MAX_LINE_BYTES)
    for number, raw in enumerate(iter(read_line, b""), start=1):
        rest = raw
        while len(rest) == MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = read_line()
        if not (raw := raw.removeprefix(codecs.BOM_UTF8).strip()):
            continue
        try:
            yield number, Line.model_validate_json(raw)
        except ValidationError:
            yield number, None
