"""The JSON that the /agent routes take and give."""

from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from goodfellow.kiosk.order.model import Line, Reason, Topic
from goodfellow.kiosk.report import ActionName, Checkout, Report, Status

MAX_RESPONSE_CHARACTERS = 500
MAX_ID_CHARACTERS = 128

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


Text = Annotated[str, StringConstraints(strip_whitespace=True)]
Id = Annotated[str, Field(max_length=MAX_ID_CHARACTERS)]
ThreadId = Annotated[Id, AfterValidator(_fits_in_a_path)]


class Described(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Choices(Described):
    device: Id | None = None
    """One of the operator's devices. By default, the practice kiosk."""
    model: Id | None = None
    """One of the configured vision models. It is ignored if there are none."""
    checkout: Checkout = "ask"
    """What to do at a button that may commit the order."""


class StartBody(Choices):
    instruction: Text
    """The order, in Korean or English."""
    thread_id: ThreadId | None = None
    """By default a new id, which RUN_STARTED tells."""


class RespondBody(Described):
    thread_id: ThreadId
    response: Annotated[Text, Field(max_length=MAX_RESPONSE_CHARACTERS)]
    """An answer, a change of mind, or a question about the menu."""
    interrupt_id: Id | None = None
    """The question that this answers. If another is open by now, or none, the answer is refused."""


class InterruptBody(Described):
    thread_id: ThreadId
    empty_cart: bool = False
    """First take the order out of the cart. Without this, no further touch is made."""


class Session(Described):
    thread_id: str
    waiting_human: bool
    iteration: int
    status: Status


class Interrupt(Described):
    """A question for the person."""

    interrupt_id: str
    reason: Reason
    question: str
    options: tuple[str, ...]

    @classmethod
    def open_in(cls, report: Report) -> Self | None:
        if not (report.question and report.question_id):
            return None
        return cls(
            interrupt_id=report.question_id,
            reason=_REASONS.get(report.question.topic, "MISSING_INFO"),
            question=report.question.text,
            options=report.question.options,
        )


class WaitingHuman(Interrupt):
    """The value of the custom event `waiting_human`."""

    thread_id: str


class _Standing(Described):
    status: Status
    interrupt: Interrupt | None
    cart: tuple[Line, ...]
    """As last read from the screen."""
    total: int | float | None
    total_text: str | None
    """The total as this kiosk writes it."""


class Snapshot(_Standing):
    """One step, told just before it is carried out."""

    iteration: int
    thought: str
    action: ActionName
    box_2d: tuple[int, int, int, int] | None
    """Where the touch lands: [ymin, xmin, ymax, xmax] on 0 to 1000."""
    plan: tuple[str, ...]
    screenshot_url: str | None
    """The screen that the step was decided on."""


class Result(_Standing):
    """How a run ended."""

    message: str


class Notes(Described):
    """An event's `metadata`, for a client that watches an order which another is placing."""

    heard: str | None
    """What the person has said since the last event."""
    device: str | None
    """Only on an order's first event."""
