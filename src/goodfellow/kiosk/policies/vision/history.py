"""What a model has proposed in this run and what came of it, which also shows when it goes round in circles."""

from collections import Counter, deque
from collections.abc import Hashable
from dataclasses import dataclass

from PIL.Image import Image

from goodfellow.kiosk.actions import NAMES, Action, Ask, Enter, Press, Swipe, Touch, Wait, name_of
from goodfellow.kiosk.policies.situation import Situation

_ENTRIES_SHOWN = 12
_ROUNDS = 2
_PATIENT_LOOKS = 4
_CELLS = 12
_FEWEST_TELLING_TEXTS = 3


@dataclass
class _Entry:
    action: str
    thought: str
    outcome: str


class History:
    def __init__(self) -> None:
        self._entries: deque[_Entry] = deque(maxlen=_ENTRIES_SHOWN)
        self._made: Counter[Hashable] = Counter()
        self._pending: tuple[Action, Hashable] | None = None

    @property
    def entries(self) -> list[dict[str, str]]:
        return [vars(entry) for entry in self._entries]

    def refused(self, action: Action, reason: str) -> None:
        self._entries.append(_Entry(described(action), action.thought, f"refused: {reason}"))

    def proposed(self, action: Action, move: Hashable) -> None:
        self._pending = action, move

    def would_circle(self, action: Action, move: Hashable) -> bool:
        return self._made[move] >= (_PATIENT_LOOKS if isinstance(action, Wait) else _ROUNDS)

    def catch_up(self, now: Situation) -> Action | None:
        """Notes what came of the last proposal, and returns it if it was carried out."""
        if not self._pending:
            return None
        (action, move), self._pending = self._pending, None
        past = next((past for past in now.past if past.action is action), None)
        if isinstance(action, Ask):
            outcome = "asked: see the answers"
        elif isinstance(action, Wait):
            outcome = "waited"
        elif not past:
            outcome = "not carried out, since the customer was asked first or the screen had moved on"
        else:
            outcome = "the screen changed" if past.changed else "no change was seen"
        if past or isinstance(action, Wait):
            self._made[move] += move is not None
            outcome += "; this is the second time here, so try something else" * (self._made[move] == _ROUNDS)
        self._entries.append(_Entry(described(action), action.thought, outcome))
        return action if past else None


def move_of(now: Situation, action: Action, screenshot: Image) -> Hashable:
    """Equal for the same thing done on the same screen with no progress between, however the box was drawn."""
    screen, visit = now.screen, now.visit
    texts = screen.root.texts
    numbers = tuple(text.phrase.count for text in texts if not text.phrase.words)
    look = screenshot.resize((_CELLS, _CELLS)).tobytes() if len(texts) < _FEWEST_TELLING_TEXTS else None
    picked = frozenset(visit.building.picked) if visit.building else None
    state = (screen.stretch, numbers, look, tuple(visit.basket.rows), picked, len(visit.talk), visit.order)
    if not isinstance(action, Touch):
        return state, NAMES[type(action)]
    if isinstance(action, Swipe):
        return state, action.intent, action.target.towards
    is_bare = action.target.part is screen.root
    x, y = (action.target if is_bare else action.target.part).box.centre
    cell = (round(x * _CELLS / screen.box.width), round(y * _CELLS / screen.box.height)) if is_bare else (x, y)
    return state, NAMES[type(action)], cell


def described(action: Action) -> str:
    verb = NAMES[type(action)]
    if isinstance(action, Swipe):
        return f"{verb} to see further {action.target.towards}"
    if isinstance(action, Ask):
        return f"{verb} {action.question.text}"
    if isinstance(action, Enter) and action.intent != "detail":
        return f"{verb} {action.text}"
    return f"{verb} {name_of(action.target)}".strip() if isinstance(action, Press) else verb
