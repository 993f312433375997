"""What came of each order on each device."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from typing import Literal, get_args

from goodfellow.kiosk.check.accessibility.notes import Notes
from goodfellow.kiosk.check.cases import Case
from goodfellow.kiosk.check.pictures import Picture
from goodfellow.kiosk.order.model import Line, Question

Outcome = Literal["passed", "wrong_total", "needs_answer", "not_ordered", "fault", "not_run"]
TITLES: dict[Outcome, str] = {
    "passed": "Passed",
    "wrong_total": "Wrong total",
    "needs_answer": "Needs an answer",
    "not_ordered": "Could not order",
    "fault": "Fault",
    "not_run": "Not run",
}

MOST_FRAME_BYTES = 24_000_000
_SHARE_FOR_PASSES = 0.6


@dataclass(frozen=True)
class Frame:
    """One step, and the screen that it was decided on."""

    number: int
    thought: str
    picture: Picture

    @property
    def size_bytes(self) -> int:
        return len(self.thought.encode("utf-8", "replace")) + self.picture.size_bytes


@dataclass(frozen=True)
class Result:
    case: Case
    device: str
    outcome: Outcome
    message: str
    total: Decimal | None = None
    """As the screen showed it, with the order in the cart."""
    cart: tuple[Line, ...] = ()
    question: Question | None = None
    touches: int = 0
    seconds: float = 0


@dataclass
class Results:
    """Filled in as the orders end, so that whatever stops the rest, these stand."""

    title: str
    cases: list[Case]
    devices: list[str]
    notes: Notes
    most_frame_bytes: int = MOST_FRAME_BYTES
    started_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    troubles: list[str] = field(default_factory=list)
    """What went wrong with a device or with the whole check, and not with one order."""
    _results: list[Result] = field(default_factory=list)
    _frames: dict[tuple[str, str], list[Frame]] = field(default_factory=dict)
    _frame_bytes: int = 0

    def add(self, result: Result, frames: list[Frame] | None = None) -> None:
        """Passes may fill only part of the room for steps, and a failure that does not fit keeps its last."""
        self._results.append(result)
        room = self.most_frame_bytes * (_SHARE_FOR_PASSES if result.outcome == "passed" else 1) - self._frame_bytes
        frames = frames or []
        for kept in (frames, [] if result.outcome == "passed" else frames[-1:]):
            if (size := sum(frame.size_bytes for frame in kept)) <= room:
                self._frames[result.device, result.case.name] = kept
                self._frame_bytes += size
                return

    def frames_of(self, result: Result) -> list[Frame]:
        return self._frames.get((result.device, result.case.name), [])

    def __len__(self) -> int:
        return len(self._results)

    def in_order(self) -> list[Result]:
        """By device, and then as in the sheet."""
        rows = {case.name: at for at, case in enumerate(self.cases)}
        devices = {name: at for at, name in enumerate(self.devices)}
        return sorted(self._results, key=lambda one: (devices.get(one.device, len(devices)), rows[one.case.name]))

    def counts(self) -> dict[Outcome, int]:
        tally = Counter(result.outcome for result in self._results)
        return {outcome: tally[outcome] for outcome in get_args(Outcome)}

    def summary(self) -> str:
        counts = self.counts()
        others = [f"{TITLES[outcome]}: {count}." for outcome, count in counts.items() if count and outcome != "passed"]
        return " ".join([f"{counts['passed']} of {len(self)} passed.", *others])


def amount_text(amount: Decimal) -> str:
    if amount == amount.to_integral_value():
        return f"{amount:,.0f}"
    return f"{amount:,.2f}" if amount == round(amount, 2) else f"{amount:,f}"
