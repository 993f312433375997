"""Moving through something that is longer than the screen, without going round in circles."""

from collections.abc import Callable, Hashable, Sequence

from goodfellow.kiosk.screen.navigation import Move, Scroll, Way


class Sweep:
    def __init__(self, *ways: Way) -> None:
        """Goes each way in turn, as far as it leads."""
        self._ways = list(ways)
        self._spent: set[str] = set()
        self._views: set[tuple[Way, Hashable]] = set()

    @property
    def has_moved(self) -> bool:
        return bool(self._views)

    def next_move(self, moves: Callable[[Way], Sequence[Move]], first: Way | None = None) -> tuple[Move, Way] | None:
        ways = sorted(self._ways, key=lambda way: way != first)
        return next(((move, way) for way in ways for move in moves(way) if move.key not in self._spent), None)

    def record(self, move: Move, way: Way, before: Hashable, after: Hashable, *, one_pass: bool = True) -> None:
        if one_pass and way in self._ways[1:] and way != self._ways[0]:
            del self._ways[: self._ways.index(way)]
            self._views.clear()
        self._views.add((way, before))
        # Pages may wrap round to the first. A list that scrolls down does not, though the kiosk may jerk it back.
        may_wrap = not isinstance(move, Scroll) or move.is_sideways
        if after == before or (may_wrap and (way, after) in self._views):
            self._spent.add(move.key)
        else:
            self._spent.clear()
