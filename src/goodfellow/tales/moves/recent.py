"""A sliding window of timed values, and statistics over one."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable
from itertools import islice
from operator import itemgetter
from typing import Generic, TypeVar

Value = TypeVar("Value")

# Frames that all claim the same instant must not pile up.
_MOST_A_SECOND = 60


class Recent(Generic[Value]):
    def __init__(self, span_s: float) -> None:
        self._span_s = span_s
        self.timed: deque[tuple[float, Value]] = deque(maxlen=round(span_s * _MOST_A_SECOND))

    def add(self, t: float, value: Value) -> None:
        self.timed.append((t, value))
        while t - self.timed[0][0] > self._span_s:
            self.timed.popleft()

    def values(self, since_t: float = float("-inf")) -> list[Value]:
        first = bisect_left(self.timed, since_t, key=itemgetter(0))
        return list(map(itemgetter(1), islice(self.timed, first, None)))


def quantile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[int(share * len(ordered))]


def spread(values: list[float]) -> float:
    """From low to high, leaving out the few wildest."""
    return quantile(values, 0.9) - quantile(values, 0.1) if values else 0
