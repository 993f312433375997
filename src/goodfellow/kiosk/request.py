"""What a run is asked to do."""

from pydantic import BaseModel

from goodfellow.kiosk.report import Checkout


class Request(BaseModel):
    text: str
    answers: tuple[str, ...] = ()
    """Given ahead of time, each for whichever question it answers."""
    checkout: Checkout = "ask"
    pixels_only: bool = False
    pictures: bool = False
    """Whether each step carries a screenshot."""
