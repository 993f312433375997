"""How a run stands: under way, waiting for an answer, or over."""

import time
from dataclasses import dataclass, field
from uuid import uuid4

from goodfellow.kiosk.order.model import Question
from goodfellow.kiosk.report import Status


@dataclass
class RunState:
    message: str
    status: Status = "running"
    question: Question | None = None
    question_id: str | None = None
    is_fault: bool = False
    decisions: int = 0
    touches: int = 0
    earlier_s: float = 0.0
    """The time that the run had taken before it was restored."""
    _started_s: float = field(default_factory=time.monotonic)
    _paused_s: float | None = None

    @property
    def is_over(self) -> bool:
        return self.status not in ("running", "needs_human")

    @property
    def seconds(self) -> float:
        return round(self.earlier_s + (self._paused_s or time.monotonic()) - self._started_s, 2)

    def ask(self, question: Question, question_id: str | None = None) -> None:
        self.end("needs_human", question.text)
        self.question, self.question_id = question, question_id or uuid4().hex

    def go_on(self, message: str) -> None:
        self.end("running", message)
        self._paused_s = None

    def end(self, status: Status, message: str, *, is_fault: bool = False) -> None:
        self.status, self.message, self.is_fault = status, message, is_fault
        self.question, self.question_id, self._paused_s = None, None, time.monotonic()
