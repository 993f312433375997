"""A limit on a rate that still allows bursts."""

import time
from collections.abc import Callable


class TokenBucket:
    """Starts full, and refills evenly."""

    def __init__(self, capacity: float, per_s: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._capacity = self._left = capacity
        self._per_s = per_s
        self._clock = clock
        self._counted_at_s = clock()

    def left(self) -> float:
        return min(self._left + (self._clock() - self._counted_at_s) * self._per_s, self._capacity)

    def spend(self, amount: float = 1) -> bool:
        """False, with nothing spent, if there is not that much left."""
        self._left, self._counted_at_s = self.left(), self._clock()
        if is_enough := amount <= self._left:
            self._left -= amount
        return is_enough
