"""What a run tells the outside: each step as it happens, and how it stands."""

from decimal import Decimal
from typing import Annotated, Literal

from PIL.Image import Image
from pydantic import BaseModel, ConfigDict, PlainSerializer

from goodfellow.kiosk.order.model import Line, Question

Status = Literal["running", "finished", "needs_human", "aborted", "failed"]
Checkout = Literal["ask", "stop", "press"]
ActionName = Literal["CLICK", "LONG_CLICK", "SWIPE", "INPUT", "BACK", "HOME", "WAIT", "INTERRUPT", "FINISH", "FAIL"]


def _number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)


class Report(BaseModel):
    status: Status
    cart: tuple[Line, ...]
    """As last read from the screen, with anything put in since."""
    total: Annotated[Decimal, PlainSerializer(_number, when_used="json")] | None
    question: Question | None
    message: str
    """One sentence for the person, in their language."""
    steps: int
    seconds: float


class Step(BaseModel):
    """One decision, told just before it is carried out."""

    model_config = ConfigDict(arbitrary_types_allowed=True)

    iteration: int
    thought: str
    action: ActionName
    box_2d: tuple[int, int, int, int] | None
    """Where the touch lands: [ymin, xmin, ymax, xmax] on 0 to 1000."""
    plan: tuple[str, ...]
    cart: tuple[Line, ...]
    screenshot: Image | None
    """The screen that the decision was made on, if the request asked for pictures."""
