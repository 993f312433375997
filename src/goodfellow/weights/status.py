"""A model's download status, for the page and the terminal."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

State = Literal["missing", "downloading", "converting", "ready", "failed"]


class ModelStatus(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    purpose: str
    """What it is for, in plain words."""
    state: State
    done_bytes: int
    total_bytes: int
    """The size of the download."""
    error: str | None
    """Why it failed, and what to do."""
