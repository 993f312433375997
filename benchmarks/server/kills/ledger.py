"""What the clients were told and what they then found, and the count of moments that decides when to kill."""

import asyncio
import sys
from collections import Counter

FAULTS = (
    "rewards_lost",
    "rewards_doubled",
    "books_lost",
    "pages_lost",
    "pages_doubled",
    "answers_lost",
    "orders_lost",
    "events_lost_or_changed",
    "carts_doubled",
    "orders_not_right",
    "errors_shown",
)


class Ledger:
    def __init__(self) -> None:
        self.told: Counter[str] = Counter()
        self.faults: set[tuple[str, str]] = set()
        self.extra_questions: dict[str, set[str]] = {"after_a_press_in_doubt": set(), "needless": set()}
        self._counted, self._left, self._due = "", 0, asyncio.Event()

    def expect(self, holds: object, fault: str, where: str) -> None:
        """The same fault in the same place counts once, however often it is seen."""
        assert fault in FAULTS
        if not holds and (fault, where) not in self.faults:
            self.faults.add((fault, where))
            print(f"{fault}: {where}", file=sys.stderr)

    def moment(self, app: str) -> None:
        """A client has sent or heard something, or a kiosk has been touched."""
        self._left -= app == self._counted
        if self._left <= 0:
            self._due.set()

    async def moments(self, app: str, count: int) -> None:
        self._counted, self._left = app, count
        self._due.clear()
        await self._due.wait()

    def figures(self) -> dict:
        found = Counter(fault for fault, _ in self.faults)
        return {
            "acknowledged": dict(sorted(self.told.items())),
            "faults": {fault: found[fault] for fault in FAULTS},
            "extra_questions": {kind: len(asked) for kind, asked in self.extra_questions.items()},
        }
