"""How far a story has got. It is saved after every step, and is all that a story needs to resume."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from goodfellow.tales.live.narration.port import Passage
from goodfellow.tales.live.plot.steps import Step

Mode = Literal["live", "agent"]


class Tale(BaseModel):
    model_config = ConfigDict(extra="forbid")

    steps: list[Step] = []
    """What is still to be played, the present step first."""
    drafted: bool = False
    """Whether the steps come from a blueprint."""
    title: str = ""
    hero: str = ""
    arc: str = ""
    """Which one an improvised story follows."""
    scene: str = ""
    idea: str | None = None
    """The child's last answer, until a step has used it."""
    passages: list[Passage] = []
    """What the narrator has been asked, and what was really played of its answers."""
    chapters: int = 0
    in_book: int | None = None
    """How many passages its book held when this was saved. Without it, nothing is cut from the book."""
