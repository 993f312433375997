"""The `auto` policy: the reader, which is quick and free, and a vision model while the reader is stuck."""

from collections.abc import Hashable
from dataclasses import replace

from goodfellow.core.errors import ModelError
from goodfellow.kiosk.actions import Action, Ask, Fail, Tap
from goodfellow.kiosk.guard import guard
from goodfellow.kiosk.order.model import Question
from goodfellow.kiosk.policies.reader import attempt, reader_policy
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.policies.vision.policy import VisionPolicy

_WITHIN_A_MODELS_REACH = ("lost", "wrong_cart", "wrong_total", "unread_cart")
_MOST_STEPS_WITHOUT_PROGRESS = 25


class FallbackPolicy:
    """For one run."""

    def __init__(self, model: VisionPolicy) -> None:
        self._model: VisionPolicy | None = model
        self._stuck: tuple[Hashable, str] | None = None
        """While the model leads: how far the order had come when the reader handed over, and why it did."""
        self._checked: set[str] = set()
        """What the model has been sent to look for."""
        self._progress: Hashable = None
        self._idle_steps = 0

    async def __call__(self, now: Situation) -> Action:
        if not self._model or now.visit.is_at_payment(now.screen):
            return await reader_policy(now)
        self._model.catch_up(now)
        # Handing back in the middle of a move would have the reader undo it.
        is_midway = now.visit.building or now.visit.is_typing or now.visit.progress.has_blind_touch
        if self._stuck and self._stuck[0] != _milestone(now) and not is_midway:
            self._stuck = None
        if not self._stuck:
            action = attempt(now)
            if not (why := self._why_stuck(now, action)):
                assert action
                return action
            self._stuck, self._idle_steps = (_milestone(now), why), 0
        try:
            action = await self._model.decide(now, self._stuck[1])
        except ModelError as error:
            return await self._go_on_alone(now, str(error))
        is_giving_up = isinstance(action, Fail) and action.trouble in _WITHIN_A_MODELS_REACH
        return await self._go_on_alone(now, action.thought) if is_giving_up else action

    def _why_stuck(self, now: Situation, action: Action | None) -> str | None:
        visit = now.visit
        progress = (_milestone(now), len(visit.menu.items), len(visit.search.swept))
        self._idle_steps, self._progress = self._idle_steps + 1 if progress == self._progress else 0, progress
        if action is None or self._idle_steps > _MOST_STEPS_WITHOUT_PROGRESS:
            return "The way on was not found."
        verdict = guard(action, now.screen, visit, now.checkout)
        if isinstance(verdict, Fail) and verdict.trouble in _WITHIN_A_MODELS_REACH:
            return verdict.thought
        if isinstance(action, Ask) and self._may_be_overlooked(action.question):
            return f"“{action.question.about}” was not found. It may be somewhere that was missed."
        return "This item's sheet was not understood." if _gives_up_a_sheet(now, action) else None

    def _may_be_overlooked(self, question: Question) -> bool:
        is_new = question.topic == "absent" and question.about not in self._checked
        self._checked |= {question.about} if is_new else set()
        return is_new

    async def _go_on_alone(self, now: Situation, why: str) -> Action:
        self._model = None
        action = await reader_policy(now)
        return replace(action, thought=f"{why} Going on without the model. {action.thought}")


def _milestone(now: Situation) -> Hashable:
    visit = now.visit
    cart = (tuple(visit.basket.rows), visit.basket.total)
    found = tuple(wish.item.name for wish in visit.order.wishes if wish.item)
    return visit.has_seen_menu, found, cart, visit.progress.is_checking_out, visit.has_chosen_dining, len(visit.talk)


def _gives_up_a_sheet(now: Situation, action: Action) -> bool:
    building = now.visit.building
    wish = building.wish_in(now.visit.order) if building and not (building.was_added or building.is_leaving) else None
    return isinstance(action, Tap) and action.intent == "leave_sheet" and wish is not None and not wish.question
