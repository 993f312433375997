"""What the Storysmith needs of a writer."""

from typing import Protocol

from goodfellow.tales.story.blueprint import Blueprint
from goodfellow.tales.story.findings import Findings
from goodfellow.tales.story.wish import Wish


class Writer(Protocol):
    async def write(self, wish: Wish, findings: Findings, *, budget_s: float) -> Blueprint:
        """A story or a chapter, whose moves are those of the play ideas. Raises ModelError."""
