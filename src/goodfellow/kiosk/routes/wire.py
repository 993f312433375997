"""The JSON that the kiosk routes take and give."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from goodfellow.kiosk.order.model import Line, Question, Topic
from goodfellow.kiosk.report import ActionName, Checkout, Status

MAX_RESPONSE_CHARACTERS = 500
MAX_THREAD_ID_CHARACTERS = 128

Reason = Literal["AMBIGUOUS_CHOICE", "MISSING_INFO", "CONFIRMATION_REQUIRED"]
_REASONS: dict[Topic, Reason] = {
    "absent": "AMBIGUOUS_CHOICE",
    "ambiguous": "AMBIGUOUS_CHOICE",
    "option_absent": "AMBIGUOUS_CHOICE",
    "sold_out": "AMBIGUOUS_CHOICE",
    "checkout": "CONFIRMATION_REQUIRED",
    "leftover_cart": "CONFIRMATION_REQUIRED",
}


def _fits_in_a_path(thread_id: str) -> str:
    if "/" in thread_id or thread_id in (".", "..") or not thread_id.isprintable():
        raise ValueError("it must be usable as one part of a URL's path")
    return thread_id


_Text = Annotated[str, StringConstraints(strip_whitespace=True)]
_NewThreadId = Annotated[str, Field(max_length=MAX_THREAD_ID_CHARACTERS), AfterValidator(_fits_in_a_path)]


class StartBody(BaseModel):
    instruction: _Text
    thread_id: _NewThreadId | None = None
    checkout: Checkout = "ask"


class RespondBody(BaseModel):
    thread_id: str
    response: Annotated[_Text, Field(max_length=MAX_RESPONSE_CHARACTERS)]


class InterruptBody(BaseModel):
    thread_id: str


class Session(BaseModel):
    thread_id: str
    waiting_human: bool
    iteration: int
    status: Status


class Interrupt(BaseModel):
    reason: Reason
    question: str
    options: tuple[str, ...]

    @classmethod
    def asking(cls, question: Question) -> "Interrupt":
        return cls(
            reason=_REASONS.get(question.topic, "MISSING_INFO"), question=question.text, options=question.options
        )


class WaitingHuman(Interrupt):
    """The value of the custom event `waiting_human`."""

    thread_id: str


class Snapshot(BaseModel):
    """One step, told just before it is carried out."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    status: Status
    iteration: int
    thought: str
    action: ActionName
    box_2d: tuple[int, int, int, int] | None
    """Where the touch lands: [ymin, xmin, ymax, xmax] on 0 to 1000."""
    interrupt: Interrupt | None
    plan: tuple[str, ...]
    cart: tuple[Line, ...]
    total: int | float | None
    screenshot_url: str | None


class Result(BaseModel):
    """How a run ended."""

    status: Status
    message: str
    cart: tuple[Line, ...]
    total: int | float | None
    interrupt: Interrupt | None
