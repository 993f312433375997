"""The result of one check."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    name: str
    state: Literal["ok", "note", "problem"]
    """A note is something missing that Goodfellow can fetch by itself, or that only some commands need."""
    detail: str
