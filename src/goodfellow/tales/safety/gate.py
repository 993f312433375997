"""The gate's port, its verdicts, and the fixed answer that goes with each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from goodfellow.tales.data_files import read_toml

Role = Literal["child", "puck"]

MAX_LINE_CHARS = 5000


@dataclass(frozen=True)
class Verdict:
    reason: str | None = None
    """Why the line was stopped."""
    answer: str = ""
    """What Puck says to a child whose line was stopped."""
    needs_grown_up: bool = False

    @property
    def safe(self) -> bool:
        return self.reason is None


class Gate(Protocol):
    async def judge(self, role: Role, text: str, *, before: str = "") -> Verdict:
        """`before` is what was said just before, by either side. Raises ModelError when it cannot judge."""

    async def banning(self, topics: Sequence[str]) -> "Gate":
        """A gate that also stops talk of these topics. This one is left as it is."""


def stopped(reason: str, role: Role) -> Verdict:
    answers = read_toml(__package__, "answers.toml")
    if caring := answers["to_a_grown_up"].get(reason):
        return Verdict(reason, caring, needs_grown_up=role == "child")
    return Verdict(reason, answers["back_to_the_story"][reason])
